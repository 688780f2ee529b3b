import {allSections} from '../../formats/search/sections.js';
import type {Term} from '../../formats/search/terms.js';
import {wordsOf} from '../../formats/search/tokens.js';
import type {Database} from '../disk/database.js';
import type {Bounds} from './bounds.js';
import {allOf, anyOf, anyPhrase, exactly, inAnyForm, loosely, without, word} from './expressions.js';
import {hasMatch, type Pattern} from './matches.js';
import {punctuationTags, sectionTag} from './tags.js';

// A tier is one degree of matching. Each function gives its tiers from the closest down.

const hasPunctuation = (text: string) => /[!-/:-@[-`{-~]/.test(text);

const marksIn = (text: string) => punctuationTags(text).split(' ').slice(1).map(word);

/** The items that hold the whole query just as it was typed. */
export function literalTiers(literal: string): Pattern[] {
	const words = wordsOf(literal);
	const needed = [...(words.length > 0 ? [exactly(words)] : []), ...marksIn(literal)];
	const isProse = !hasPunctuation(literal);
	if (needed.length === 0 || (isProse && !literal.includes(' '))) return [];
	return [{words: allOf(needed), literals: [literal], isProse}];
}

/** The items that hold every term. */
export function* termTiers(db: Database, terms: Term[], bounds: Bounds): Generator<Pattern> {
	const loose = allOf(terms.map(term => loosely(db, term)));
	// A long query is often a question, which no tier will match.
	if (terms.length > 2 && !hasMatch(db, loose, bounds)) return;
	const exact = allOf(terms.map(({words}) => exactly(words)));
	const literals = terms.map(({typed}) => typed).filter(hasPunctuation);
	if (literals.length > 0) yield {words: allOf([exact, ...literals.flatMap(marksIn)]), literals};
	yield {words: exact};
	const inflected = allOf(terms.map(term => inAnyForm(db, term)));
	yield {words: inflected};
	if (loose === inflected) return;
	if (terms.length > 1 && terms.at(-1)?.isUnfinished)
		yield {words: anyPhrase(db, [{words: terms.flatMap(({words}) => words), isPrefix: true}]), isProse: true};
	yield {words: loose};
}

export const everything = (): Pattern[] => [{words: anyOf(allSections.map(sectionTag).map(word))}];

export const excluding = (db: Database, tier: Pattern, excluded: Term[]): Pattern => ({
	...tier,
	words: without(
		tier.words,
		excluded.map(term => inAnyForm(db, term)),
	),
});
