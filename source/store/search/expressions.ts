import type {Database} from '../../system/database.js';
import {remembered} from './cache.js';
import {looseSpellings, type Phrase, spellings, type Term} from './query/terms.js';
import {tagMark} from './tags.js';
import {knownAmong, wordsStarting} from './vocabulary.js';

// FTS5's query syntax. Only folded words get here, and they hold no quotes.

const joined = (operator: string) => (parts: readonly string[]) =>
	parts.length === 1 ? (parts[0] as string) : `(${[...new Set(parts)].join(operator)})`;
export const allOf = joined(' AND ');
export const anyOf = joined(' OR ');
export function without(wanted: string, unwanted: readonly string[]): string {
	const known = unwanted.filter(part => part !== nothing);
	return known.length > 0 ? `(${wanted} NOT ${anyOf(known)})` : wanted;
}

const mostRepeats = 4;

/** FTS5 reads a word's matches anew each time that it stands in a phrase, so `a a a a a…` is cut short. */
export function phrase({words, isPrefix, isWhole}: Phrase): string {
	if (isWhole) return exactly(words);
	const uses = new Map<string, number>();
	const end = words.findIndex(own => {
		const earlier = uses.get(own) ?? 0;
		uses.set(own, earlier + 1);
		return earlier >= mostRepeats;
	});
	return end === -1 ? `"${words.join(' ')}"${isPrefix ? '*' : ''}` : `"${words.slice(0, end).join(' ')}"`;
}

export const word = (text: string): string => phrase({words: [text]});

/** As whole words of the text, not as parts of an identifier. */
export const exactly = (words: string[]): string => `text:${phrase({words})}`;

/** An expression that no item matches, nor any that it is part of. */
export const nothing = `"${tagMark}"`;

export const longestIndexedPrefix = 2;
const mostCompletions = 2000;

const fewWords = 3;

/** Whole words and prefixes that together cover these sorted words, which start alike. */
function branches(words: string[], depth = 0): Phrase[] {
	if (words.length <= fewWords) return words.map(known => ({words: [known]}));
	const [first, last] = [[...(words[0] as string)], [...(words.at(-1) as string)]];
	const parting = first.findIndex((letter, index) => letter !== last[index]);
	const start = (parting === -1 ? first : first.slice(0, parting)).join('');
	// A word that others grow from is likely to be a common one.
	if (depth > (start === words[0] ? 2 : 0)) return [{words: [start], isPrefix: true}];
	const groups = new Map<number | undefined, string[]>();
	for (const known of words) {
		const next = known.codePointAt(start.length);
		const group = groups.get(next) ?? [];
		groups.set(next, group);
		group.push(known);
	}
	return [...groups.values()].flatMap(group => branches(group, depth + 1));
}

/**
 * FTS5 reads every match of a prefix before it yields the first, but those of a word only as far as needed. So `tes*`
 * becomes `test OR tests OR teste*`, which takes the commonest words out of the prefix.
 */
function completed(db: Database, wanted: Phrase): Phrase[] {
	const typed = wanted.words.at(-1) as string;
	// Among passages, so short a start is not indexed, and begins too many words.
	const isOfNotes = remembered(db, ['is of notes'], () =>
		db.value("SELECT 1 FROM sqlite_schema WHERE name = 'item_words'"),
	);
	if (typed.length <= longestIndexedPrefix) return [isOfNotes ? wanted : {words: wanted.words}];
	const completions = wordsStarting(db, typed, mostCompletions);
	const ends = branches(completions);
	// Each branch of a phrase reads its other words again.
	const isWorthIt =
		completions.length < mostCompletions && ends.length <= (wanted.words.length === 1 ? 100 : isOfNotes ? 2 : 12);
	return isWorthIt ? ends.map(end => ({...end, words: [...wanted.words.slice(0, -1), ...end.words]})) : [wanted];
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
	return possible.length > 0 ? anyOf(possible.map(phrase).sort()) : nothing;
}

export const inAnyForm = (db: Database, term: Term): string =>
	remembered(db, ['forms', term.typed, term.isQuoted, term.alsoAs], () => anyPhrase(db, spellings(term)));

export const loosely = (db: Database, term: Term): string =>
	remembered(db, ['loosely', term], () => anyPhrase(db, looseSpellings(term)));
