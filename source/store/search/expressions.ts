import {looseSpellings, type Phrase, spellings, type Term} from '../../formats/search/terms.js';
import type {Database} from '../disk/database.js';
import {wordsStarting} from './vocabulary.js';

// FTS5's query syntax. Only folded words get here, and they hold no quotes.

const joined = (operator: string) => (parts: readonly string[]) => `(${[...new Set(parts)].join(operator)})`;
export const allOf = joined(' AND ');
export const anyOf = joined(' OR ');
export const without = (wanted: string, unwanted: readonly string[]): string =>
	unwanted.length > 0 ? `(${wanted} NOT ${anyOf(unwanted)})` : wanted;

export const phrase = ({words, isPrefix}: Phrase): string => `"${words.join(' ')}"${isPrefix ? '*' : ''}`;

/** As whole words of the text, not as parts of an identifier. */
export const exactly = (words: string[]): string => `text:${phrase({words})}`;

const longestIndexedPrefix = 2;
const mostCompletions = 48;

/** FTS5 reads every match of a prefix before it yields the first, while a list of words is read only as far as needed. */
export function spelledOut(db: Database, wanted: Phrase): string {
	const start = wanted.words.at(-1) as string;
	if (!wanted.isPrefix || start.length <= longestIndexedPrefix) return phrase(wanted);
	const most = wanted.words.length === 1 ? mostCompletions : 2;
	const completions = wordsStarting(db, start, most + 1);
	if (completions.length > most) return phrase(wanted);
	return anyOf(
		(completions.length > 0 ? completions : [start]).map(last => phrase({words: wanted.words.with(-1, last)})),
	);
}

export const inAnyForm = (term: Term): string => anyOf(spellings(term).map(phrase));

export const loosely = (db: Database, term: Term): string =>
	anyOf(looseSpellings(term).map(wanted => spelledOut(db, wanted)));
