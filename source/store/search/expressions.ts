import {looseSpellings, type Phrase, spellings, type Term} from '../../formats/search/terms.js';
import type {Database} from '../disk/database.js';
import {tagMark} from './tags.js';
import {knownAmong, wordsStarting} from './vocabulary.js';

// FTS5's query syntax. Only folded words get here, and they hold no quotes.

const joined = (operator: string) => (parts: readonly string[]) => `(${[...new Set(parts)].join(operator)})`;
export const allOf = joined(' AND ');
export const anyOf = joined(' OR ');
export const without = (wanted: string, unwanted: readonly string[]): string =>
	unwanted.length > 0 ? `(${wanted} NOT ${anyOf(unwanted)})` : wanted;

export const phrase = ({words, isPrefix}: Phrase): string => `"${words.join(' ')}"${isPrefix ? '*' : ''}`;

export const word = (text: string): string => phrase({words: [text]});

/** As whole words of the text, not as parts of an identifier. */
export const exactly = (words: string[]): string => `text:${phrase({words})}`;

/** An expression that no item matches. */
export const nothing = `"${tagMark}"`;

export const longestIndexedPrefix = 2;
const mostCompletions = 2000;

/**
 * FTS5 reads every match of a prefix before it yields the first, but those of a word only as far as needed. So `tes*`
 * becomes `test OR tests OR teste*`, which takes the commonest words out of the prefix.
 */
function completed(db: Database, wanted: Phrase): Phrase[] {
	const typed = wanted.words.at(-1) as string;
	if (typed.length <= longestIndexedPrefix) return [wanted];
	const completions = wordsStarting(db, typed, mostCompletions);
	const [first = '', last = ''] = [completions[0], completions.at(-1)];
	let shared = typed.length;
	while (shared < first.length && first[shared] === last[shared]) shared++;
	const branches = new Map<string, Phrase>();
	for (const known of completions) {
		const start = known.slice(0, shared + 1).replace(/[\ud800-\udbff]$/, '');
		const isPrefix = branches.has(start);
		branches.set(start, {words: wanted.words.with(-1, isPrefix ? start : known), isPrefix});
	}
	// Each branch of a phrase reads its other words again.
	const isWorthIt = completions.length < mostCompletions && branches.size <= (wanted.words.length === 1 ? 40 : 2);
	return isWorthIt ? [...branches.values()] : [wanted];
}

/** Without those that end in an unknown word, or that a prefix among them covers. */
export function knownPhrases(db: Database, phrases: Phrase[]): Phrase[] {
	const textOf = ({words}: Phrase) => words.join(' ');
	const lastOf = ({words}: Phrase) => words.at(-1) as string;
	const prefixes = phrases.filter(({isPrefix}) => isPrefix);
	const whole = phrases.filter(own => !prefixes.some(prefix => textOf(own).startsWith(textOf(prefix))));
	const known = knownAmong(db, whole.map(lastOf));
	return [...whole.filter(own => known.includes(lastOf(own))), ...prefixes];
}

/** Any of these, in as few lookups as the vocabulary allows. */
export function anyPhrase(db: Database, phrases: Phrase[]): string {
	const possible = knownPhrases(db, phrases).flatMap(own => (own.isPrefix ? completed(db, own) : own));
	return possible.length > 0 ? anyOf(possible.map(phrase)) : nothing;
}

export const inAnyForm = (db: Database, term: Term): string => anyPhrase(db, spellings(term));
export const loosely = (db: Database, term: Term): string => anyPhrase(db, looseSpellings(term));
