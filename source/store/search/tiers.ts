import type {Term} from '../../formats/search/terms.js';
import {wordsOf} from '../../formats/search/tokens.js';
import type {Database} from '../disk/database.js';
import {allOf, exactly, inAnyForm, loosely, spelledOut, without} from './expressions.js';
import type {Pattern} from './matches.js';

/** One degree of matching. `isProse` leaves out file paths, whose words follow one another by accident. */
export type Tier = Pattern & {isProse?: boolean};

const hasPunctuation = (text: string) => /[!-/:-@[-`{-~]/.test(text);

/** The items that hold the whole query just as it was typed. */
export function literalTiers(literal: string): Tier[] {
	const words = wordsOf(literal);
	// One mark alone is the start of `.env` or `@types`, not a search for every full stop.
	if (words.length === 0) return literal.length > 1 ? [{literals: [literal]}] : [];
	if (hasPunctuation(literal)) return [{words: exactly(words), literals: [literal]}];
	return literal.includes(' ') ? [{words: exactly(words), literals: [literal], isProse: true}] : [];
}

/** The items that hold every term and nothing excluded, from the closest match to the loosest. */
export function* termTiers(db: Database, terms: Term[], excluded: Term[]): Generator<Tier> {
	const unwanted = excluded.map(inAnyForm);
	const every = (expressions: string[]) => without(allOf(expressions), unwanted);
	const exact = every(terms.map(({words}) => exactly(words)));
	const literals = terms.map(({typed}) => typed).filter(hasPunctuation);
	if (literals.length > 0 && terms.length + excluded.length > 1) yield {words: exact, literals};
	yield {words: exact};
	const inflected = every(terms.map(inAnyForm));
	yield {words: inflected};
	if (terms.length > 1 && terms.at(-1)?.isUnfinished)
		yield {words: every([spelledOut(db, {words: terms.flatMap(({words}) => words), isPrefix: true})]), isProse: true};
	if (terms.some(term => term.isUnfinished)) yield {words: every(terms.map(term => loosely(db, term)))};
}
