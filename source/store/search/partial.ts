import {wordFamily} from '../../formats/search/inflections.js';
import {type Keyword, keywordsIn} from '../../formats/search/questions.js';
import {spellings, type Term, termOf} from '../../formats/search/terms.js';
import {isUnspaced} from '../../formats/search/tokens.js';
import type {Database} from '../disk/database.js';
import type {Bounds} from './bounds.js';
import {allOf, anyPhrase, inAnyForm, phrase} from './expressions.js';
import {countMatches, hasMatch, type Pattern} from './matches.js';
import {knownAmong, wordsStarting} from './vocabulary.js';

const mostKeywords = 5;
const mostCompletions = 8;
const shortestCompleted = 4;
/** A word in this many items is as common as can be. */
const common = 500;
/** A corrected word may have been right, and only missing from the notes. */
const guessWeight = 0.5;

/** Text without spaces, cut into the longest stretches that some item holds. */
function knownStretches(db: Database, {words}: Term, bounds: Bounds): Term[] {
	const stretches: Term[] = [];
	const isKnown = (start: number, end: number) => hasMatch(db, phrase({words: words.slice(start, end)}), bounds);
	for (let start = 0, end = 1; start < words.length; end = start + 1) {
		while (end < words.length && isKnown(start, end + 1)) end++;
		if (end - start > 1 || words.length === 1) stretches.push(termOf(words.slice(start, end).join('')));
		start = end;
	}
	return stretches;
}

/** `/srv/app/src/auth.ts:42` as `src/auth.ts`, or as much of its end as some item holds. */
function knownEnd(db: Database, {typed}: Term, bounds: Bounds): Term | undefined {
	const path = typed.replace(/(?<=\.[a-z]+)(?::\d+|#L\d+).*/i, '');
	const parts = path.split(/[/\\]/).slice(-mostCompletions);
	const ends = parts.map((_, start) => parts.slice(start).join('/')).filter(end => /\w[./]\w/.test(end));
	return ends.map(end => termOf(end)).find(end => hasMatch(db, inAnyForm(db, end), bounds));
}

/** Free to be any word of its family, or one of its first completions. Whole words are far cheaper to look up than a prefix. */
function loosened(db: Database, term: Term): Term {
	const last = term.words.at(-1) as string;
	const completions = last.length >= shortestCompleted ? wordsStarting(db, last, mostCompletions) : [];
	return {...term, isUnfinished: false, alsoAs: [...knownAmong(db, wordFamily(last)), ...completions]};
}

function findable(db: Database, term: Term, bounds: Bounds): Term[] {
	if (term.isQuoted) return [term];
	if (term.words.some(isUnspaced)) return knownStretches(db, term, bounds);
	const loose = loosened(db, term);
	if (term.words.length === 1 || hasMatch(db, inAnyForm(db, loose), bounds)) return [loose];
	const end = knownEnd(db, term, bounds);
	if (end) return [end];
	// `retry-webhook` may stand as two words, but one of them alone says too little. A version has no other order.
	const apart = /\d/.test(term.typed) ? [] : term.words.map(word => termOf(word));
	return apart.length > 0 && hasMatch(db, allOf(apart.map(own => inAnyForm(db, own))), bounds) ? apart : [];
}

/** What a question is about, in the words of the notes. `meant` is the terms with their typos corrected. */
export function keywordsOf(db: Database, terms: Term[], meant: Term[], bounds: Bounds): Keyword[] {
	return keywordsIn(terms).flatMap(({term, weight}) => {
		const own = findable(db, term, bounds);
		const guess = meant[terms.indexOf(term)] ?? term;
		return guess === term || own.some(one => hasMatch(db, inAnyForm(db, one), bounds))
			? own.map(one => ({term: one, weight}))
			: [{term: loosened(db, guess), weight: weight * guessWeight}];
	});
}

/** Among the items that hold the same keywords, those that hold them side by side are closer. */
function* tiersOf(db: Database, terms: Term[], words: string, bounds: Bounds): Generator<Pattern> {
	if (terms.length > 1) {
		if (!hasMatch(db, words, bounds)) return;
		const start = terms.slice(0, -1).flatMap(term => term.words);
		const ends = spellings({...(terms.at(-1) as Term), alsoAs: []});
		yield {
			words: anyPhrase(
				db,
				ends.map(end => ({words: [...start, ...end.words]})),
			),
			isProse: true,
		};
	}
	const asAsked = allOf(terms.map(term => inAnyForm(db, {...term, alsoAs: []})));
	if (asAsked !== words) yield {words: asAsked};
	yield {words};
}

/** The sets of keywords that an item may hold, from the most telling down. Each has all the quoted ones. */
export function keywordSets(
	db: Database,
	keywords: Keyword[],
	bounds: Bounds,
): Array<{terms: Term[]; tiers: Iterable<Pattern>}> {
	const distinct = new Map(keywords.map(keyword => [keyword.term.words.join(' '), keyword]));
	const counted = [...distinct.values()].map(({term, weight}) => {
		const words = inAnyForm(db, term);
		const uses = countMatches(db, words, bounds, common);
		return {term, words, uses, worth: weight * Math.log((10 * common) / (uses || 1))};
	});
	const best = counted
		.filter(({term, uses}) => !term.isQuoted && uses > 0)
		.sort((one, other) => other.worth - one.worth)
		.slice(0, mostKeywords);
	let sets = [counted.filter(({term}) => term.isQuoted)];
	for (const keyword of counted) if (best.includes(keyword)) sets = [...sets, ...sets.map(set => [...set, keyword])];
	const worthOf = (set: typeof counted) => set.reduce((sum, {worth}) => sum + worth, 0);
	return sets
		.filter(set => set.length > 0)
		.sort((one, other) => worthOf(other) - worthOf(one))
		.map(set => {
			const terms = set.map(({term}) => term);
			return {terms, tiers: tiersOf(db, terms, allOf(set.map(({words}) => words)), bounds)};
		});
}
