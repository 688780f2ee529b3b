import type {Database} from '../../system/database.js';
import {remembered} from './cache.js';
import {allOf, inAnyForm, loosely} from './expressions.js';
import type {Corpus} from './matches.js';
import {numberForms} from './query/inflections.js';
import {isFiller} from './query/questions.js';
import {type Term, termOf} from './query/terms.js';
import {knownAmong, nearWords, wordsHolding} from './vocabulary.js';

const mostTypos = 6;
const mostCandidates = 24;
const enoughUses = 200;

/** A number or a version that is nearly right is simply another one. */
const mayBeTypo = (word: string) => /^\D{3,40}\d{0,3}$/.test(word) && !isFiller(word);

const digitsOf = (word: string) => word.replace(/\D/g, '');
const lettersOf = (word: string) => [...word].sort().join('');

/** In a short word any slip but a swap makes another word, as `aws` and `jws` are. */
const mayStandFor = (word: string, known: string) =>
	word.replace(/\d/g, '').length > 3 ? digitsOf(word) === digitsOf(known) : lettersOf(word) === lettersOf(known);

/** `ratelimit` as `rate limit`. */
function splits(db: Database, word: string): string[] {
	const starts = Array.from({length: word.length - 2}, (_, index) => word.slice(0, index + 2));
	return knownAmong(db, starts).map(start => `${start} ${word.slice(start.length)}`);
}

/** What a term may have been meant as, in groups from the likeliest on. The dearer ones are worked out only if asked for. */
function* candidates(items: Corpus, term: Term, isLast: boolean): Generator<Term[]> {
	const {db} = items;
	const suspects = term.words.filter(word => mayBeTypo(word) && !items.has(inAnyForm(db, termOf(word))));
	// With two typos in one path or phrase, mending either would not be enough.
	if (suspects.length !== 1) return;
	const word = suspects[0] as string;
	const replaced = (meant: string) => {
		const typed = term.typed.toLowerCase();
		return termOf(
			typed.includes(word) ? typed.replace(word, meant) : term.words.map(own => (own === word ? meant : own)).join(' '),
		);
	};
	const some = (group: string[]) => group.slice(0, mostCandidates).map(replaced);
	if (word.length > 3) yield some(splits(db, word));
	// `webhoks` is one slip from a form of `webhook`.
	for (const form of /.{4}s$/.test(word) ? [word, word.slice(0, -1)] : [word]) {
		for (const group of nearWords(db, form, isLast && word === term.words.at(-1)))
			yield some(group.filter(known => mayStandFor(form, known)));
	}
	if (word.length > 4 && term.words.length === 1)
		yield some(remembered(db, ['holding', word], () => wordsHolding(db, word)));
}

/** The candidate that stands beside the other terms most often, or else the commonest. */
function correctionOf(items: Corpus, term: Term, isLast: boolean, others: string[]): Term | undefined {
	const commonest = (group: Term[], beside: string[]) =>
		group
			.map(meant => ({meant, uses: items.count(allOf([inAnyForm(items.db, meant), ...beside]), enoughUses)}))
			.filter(({uses}) => uses > 0)
			.sort((one, other) => other.uses - one.uses)
			.map(({meant}) => meant);
	for (const group of candidates(items, term, isLast)) {
		const known = commonest(group, []);
		const [best] = known.length > 1 && others.length > 0 ? [...commonest(known, others), ...known] : known;
		if (best) return best;
	}
	return undefined;
}

/** The whole word is tried first, since a prefix is dear to open. */
export const isKnown = (items: Corpus, term: Term): boolean =>
	[inAnyForm, loosely].some(form => items.has(form(items.db, term)));

/** The terms, with each of the unknown ones replaced by its likeliest correction, if it has one. */
export function corrected(items: Corpus, terms: Term[], unknown: Term[]): Term[] {
	const others = terms
		.filter(term => !unknown.includes(term) && !term.words.every(isFiller))
		.map(term => inAnyForm(items.db, term));
	const typos = unknown.filter(term => !term.isQuoted).slice(0, mostTypos);
	return terms.map(term => (typos.includes(term) && correctionOf(items, term, term === terms.at(-1), others)) || term);
}

/** The terms with two neighbours as one word, `web hook` as `webhook`, if the notes have such a word. */
export function joined(db: Database, terms: Term[]): Term[] {
	const pairs = terms.slice(1).map((term, index) => [terms[index] as Term, term]);
	const joints = pairs.map(pair =>
		pair.some(({isQuoted, isWhole}) => isQuoted || isWhole) ? '' : pair.flatMap(({words}) => words).join(''),
	);
	const known = knownAmong(db, joints.flatMap(numberForms));
	const at = joints.findIndex(joint => numberForms(joint).some(form => known.includes(form)));
	return at === -1 ? terms : terms.toSpliced(at, 2, termOf(joints[at] as string));
}
