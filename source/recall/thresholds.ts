import type {Found} from '../store/search/hits.js';
import {wordFamily} from '../store/search/query/inflections.js';
import {looseSpellings, type Term} from '../store/search/query/terms.js';
import {searchedWords} from '../store/search/query/tokens.js';
import type {Likeness, UsedKeyword} from '../store/search/snapshot.js';
import {isRoutine, type Prompt, telling} from './prompt-keywords.js';

// A search always has a best hit. This judges whether one clearly bears on a prompt: a few sentences of it must hold much of what
// the prompt is about. All measures are shares, so they mean the same in a store of any size.

/** Where a text is cut: [start, end). */
export type Span = [number, number];

export type Candidate = {
	hit: Found;
	/** The sentences that hold the most of the prompt. */
	core: Span;
	/** From 0 to 1: how much of the prompt they hold, words that few sessions use counting for more. */
	share: number;
	/** How many of its telling words they hold, and how rare those are together: 1 for each that only one session uses. */
	words: number;
	rarity: number;
	/** The rarity of the rarest name among them: an identifier, a file, a ticket. */
	name: number;
	/** The share and the search's score together. That also weighs the order of the words, and the rest of the conversation. */
	fit: number;
	/** Whether it is of one of the project's latest sessions, and there are enough for a name to be rare among them. */
	isRecent: boolean;
	/** It does not bear clearly, and is only told after one of its session that does. */
	isAside?: true;
};

const longestCore = 350;
const routineWeight = 0.2;
const heaviest = 1.5;
/** Few sessions count as if there were some more, so that a word is not common for being in two of five; many count as a sample. */
const sample = {unseen: 4, fewest: 12, most: 300};

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** 1 for a word of one session or none, and near 0 for one of all. */
function rarityOf({sessions}: UsedKeyword, all: number): number {
	const total = Math.min(all, sample.most) + sample.unseen;
	return 1 - Math.log(Math.max(sessions * Math.min(1, sample.most / all), 1)) / Math.log(total);
}

/** Lines and sentences; a very long one in pieces. */
export const sentencesOf = (text: string): Span[] =>
	Array.from(
		text.matchAll(/\S.{0,300}?(?:[.!?](?=\s+[A-ZÀ-ÞΑ-ΩЀ-Я])|[。！？]|$)|\S.{0,300}(?=\s)|\S{1,300}/gmu),
		({index, 0: found}) => [index, index + found.length],
	);

const intent =
	/^(?:(?:now|first|next|then|agora),? )?(?:let me|let['’]s|I['’]ll|I will|I need to|vou|deixa eu|deixe-me)\b|^(?:now|next|agora)\b.*:$/i;
/** "Let me be clear: …", "I will not…", "I'll keep it, since…". */
const substance = /: \S|n['’]t\b|\b(?:not|never|must|because|since|instead|não|nunca|porque|pois)\b/i;

/** An agent that only says what it is about to do has found nothing yet. */
export const isAnnouncement = (sentence: string): boolean => intent.test(sentence) && !substance.test(sentence);

/** Blocks of code or output, and single lines that are plainly such. */
const listing = /^ *```[\s\S]*?(?:^ *```|(?![\s\S]))|^.*(?:[{};(\\]$| := |\w=\S+ \w+=|\.\w+:\d+:).*$/gm;

const isAsked = ({kind}: Prompt) => kind === 'past' || kind === 'question';

/** Those that may tell something. Code and output may answer a question, but share words with other prompts by chance. */
function statementsOf({text, said}: Found, prompt: Prompt): Span[] {
	// The same request or paste, made before, says nothing of what came of it.
	if (said?.kind === 'prompt' && (!isAsked(prompt) || prompt.hasError)) return [];
	const listings = isAsked(prompt) ? [] : [...text.matchAll(listing)];
	return sentencesOf(text).filter(
		([start, end]) =>
			!listings.some(({index, 0: {length}}) => start >= index && start < index + length) &&
			!(said?.kind === 'reply' && isAnnouncement(text.slice(start, end))),
	);
}

const isIdentifier = ({typed}: Term) => /[A-Za-z][_./-][A-Za-z\d]|[a-z][A-Z]|#\d/.test(typed);

/** As they stand in a text of words between single spaces. */
function spellingsOf(term: Term): string[] {
	const alsoAs = [...(term.alsoAs ?? []), ...wordFamily(term.words.at(-1) as string)];
	return [...new Set(looseSpellings({...term, alsoAs}).map(({words}) => ` ${words.join(' ')} `))];
}

export function candidatesOf(prompt: Prompt, {sessions, keywords, hits}: Likeness): Candidate[] {
	const cues = keywords.map(keyword => {
		const rarity = rarityOf(keyword, sessions);
		const weight = isRoutine(keyword.term) ? routineWeight : Math.min(keyword.weight, heaviest);
		const words = telling(keyword);
		const name = words > 0 && isIdentifier(keyword.term) ? rarity : 0;
		return {rarity, name, worth: weight * Math.sqrt(rarity), words, spellings: spellingsOf(keyword.term)};
	});
	const whole = sum(cues.map(({worth}) => worth));
	return hits.map(({score, isRecent: isAmongLatest, ...hit}) => {
		const isRecent = isAmongLatest && sessions >= sample.fewest;
		const allWords = searchedWords(hit.text);
		const used = cues.map(({spellings}) => spellings.filter(spelling => allWords.includes(spelling)));
		const sentences = statementsOf(hit, prompt).flatMap(([start, end]) => {
			const words = searchedWords(hit.text.slice(start, end));
			const held = cues.filter((_, cue) => used[cue]?.some(spelling => words.includes(spelling)));
			return held.length > 0 ? {start, end, held} : [];
		});
		let best: Candidate = {hit, core: [0, 0], share: 0, words: 0, rarity: 0, name: 0, fit: 0, isRecent};
		for (const [position, {start}] of sentences.entries()) {
			const held = new Set<(typeof cues)[number]>();
			for (const {end, held: more} of sentences.slice(position).filter(({end}) => end - start <= longestCore)) {
				for (const cue of more) held.add(cue);
				const share = sum(cues.map(cue => (held.has(cue) ? cue.worth : 0))) / whole;
				if (share < best.share || (share === best.share && end - start >= best.core[1] - best.core[0])) continue;
				const [words, rarity] = [
					sum([...held].map(cue => cue.words)),
					sum([...held].map(cue => (cue.words ? cue.rarity : 0))),
				];
				const name = Math.max(...[...held].map(cue => cue.name));
				best = {hit, core: [start, end], share, words, rarity, name, fit: share + score, isRecent};
			}
		}
		return best;
	});
}

type Bar = Partial<Pick<Candidate, 'share' | 'words' | 'rarity' | 'name' | 'fit'>>;

const answering: Bar[] = [
	{fit: 2.35, words: 3, rarity: 0.65},
	{fit: 2.55, rarity: 0.8},
	{fit: 2.9, words: 3, rarity: 0.45},
];
/** So many rare words do not meet by chance, however much else the prompt says. */
const unmistakable: Bar[] = [
	{rarity: 3, fit: 2},
	{rarity: 3.3, fit: 1.5, share: 0.4},
];
/** Work goes on from one session to the next, so a name that hardly any but one of the latest has used is the same thing. */
const continuing: Bar[] = [{name: 0.85, rarity: 2}, {rarity: 2.2, fit: 1.9}, {rarity: 3}];

/** A hit must clear one of its bars. A note was worth writing down and is short, so less is asked of it than of talk. */
const bars: Record<Prompt['kind'], Record<'note' | 'passage', Bar[]>> = {
	past: {
		note: [
			{share: 0.55, rarity: 0.9},
			{share: 0.7, words: 1, rarity: 0.6},
		],
		passage: answering,
	},
	question: {note: [{share: 0.55, rarity: 1.1}], passage: answering},
	order: {
		note: [
			{share: 0.5, rarity: 1.3},
			{share: 0.8, name: 0.8},
		],
		passage: [],
	},
	lookup: {note: [{share: 0.7, rarity: 1.1}], passage: []},
	'follow-up': {note: [{share: 0.7, words: 3, rarity: 1.5}], passage: []},
};

/** Talk that holds this much of an order is where the order came from. A question over a paste is no order. */
const echoing = 0.7;

function clears(prompt: Prompt, candidate: Candidate): boolean {
	const {hit, share, isRecent} = candidate;
	// Where a session stopped may answer a question. For new work it is the briefing's to tell.
	if (hit.section === 'other' && !isAsked(prompt)) return false;
	const isNews = !hit.said || isAsked(prompt) || prompt.hasError || share < echoing || /^.*\?\n/.test(prompt.text);
	const anyKind = isNews ? [...unmistakable, ...(isRecent && prompt.isOpening ? continuing : [])] : [];
	return [...bars[prompt.kind][hit.said ? 'passage' : 'note'], ...anyKind].some(bar =>
		Object.entries({words: 2, ...bar}).every(([measure, least]) => candidate[measure as keyof Bar] >= least),
	);
}

/** Beside the best answer to a question, one that fits nearly as well may be the right one. */
const nearly = 0.3;

/** Those that clearly bear on the prompt, the best first; and then what else the best one's session says of it. */
export function bearingOn(prompt: Prompt, candidates: Candidate[]): Candidate[] {
	const all = candidates.toSorted((one, other) => other.fit - one.fit);
	const best = all.find(candidate => clears(prompt, candidate));
	if (!best) return [];
	const isNear = ({fit, words}: Candidate) => isAsked(prompt) && words > 1 && fit >= best.fit - nearly;
	const clear = all.filter(one => clears(prompt, one) || isNear(one));
	const rest = all.filter(one => !clear.includes(one) && one.hit.session === best.hit.session && one.words > 1);
	return [...clear, ...rest.map(one => ({...one, isAside: true as const}))];
}
