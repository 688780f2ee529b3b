import {isFiller} from '../../formats/search/fillers.js';
import {verbForms} from '../../formats/search/inflections.js';
import {type Term, termOf} from '../../formats/search/terms.js';
import {isUnspaced} from '../../formats/search/tokens.js';
import type {Database} from '../disk/database.js';
import type {Bounds} from './bounds.js';
import {allOf, loosely, phrase} from './expressions.js';
import {countMatches, hasMatch} from './matches.js';
import {knownAmong} from './vocabulary.js';

const mostKeywords = 5;
/** A word in this many items is as common as can be. */
const common = 1000;

const isHiragana = (word: string) => /^[\u3040-\u309f]$/.test(word);

/** A sentence without spaces, cut into the longest stretches that some item holds. */
function knownStretches(db: Database, {words}: Term, bounds: Bounds): Term[] {
	const stretches: Term[] = [];
	const isKnown = (start: number, end: number) => hasMatch(db, phrase({words: words.slice(start, end)}), bounds);
	for (let start = 0, end = 1; start < words.length; end = start + 1) {
		while (end < words.length && isKnown(start, end + 1)) end++;
		const stretch = words.slice(start, end);
		const isTelling = stretch.every(isUnspaced) ? stretch.length > 1 && !stretch.every(isHiragana) : true;
		if (isTelling)
			stretches.push(
				termOf(
					stretch
						.map(word => (isUnspaced(word) ? word : ` ${word} `))
						.join('')
						.trim(),
				),
			);
		start = end;
	}
	return stretches;
}

/** The terms that say what a question is about, each free to take another form. */
export function keywordsOf(db: Database, terms: Term[], bounds: Bounds): Term[] {
	return terms.flatMap(term => {
		if (term.isQuoted) return term;
		if (term.words.every(isFiller)) return [];
		if (term.words.some(isUnspaced)) return knownStretches(db, term, bounds);
		// `Terraform's` asks about Terraform.
		const own = /'s$/i.test(term.typed) ? termOf(term.typed.slice(0, -2)) : term;
		return {...own, alsoAs: knownAmong(db, verbForms(own.words.at(-1) as string))};
	});
}

/** The sets of keywords that an item may hold, from the most telling down. Each has all the quoted ones. */
export function keywordSets(db: Database, keywords: Term[], bounds: Bounds): Array<{terms: Term[]; words: string}> {
	const distinct = new Map(keywords.map(term => [term.words.join(' '), term]));
	const counted = [...distinct.values()].map(term => {
		const words = loosely(db, term);
		return {term, words, uses: countMatches(db, words, bounds, common)};
	});
	const rarest = counted
		.filter(({term, uses}) => !term.isQuoted && uses > 0)
		.sort((one, other) => one.uses - other.uses)
		.slice(0, mostKeywords);
	let sets = [counted.filter(({term}) => term.isQuoted)];
	for (const keyword of rarest) sets = [...sets, ...sets.map(set => [...set, keyword])];
	const weightOf = (set: typeof counted) => set.reduce((sum, {uses}) => sum + Math.log((10 * common) / (uses || 1)), 0);
	return sets
		.filter(set => set.length > 0)
		.sort((one, other) => weightOf(other) - weightOf(one))
		.map(set => ({terms: set.map(({term}) => term), words: allOf(set.map(({words}) => words))}));
}
