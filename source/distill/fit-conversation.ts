import {type Part, type PartKind, speakerOf, type Turn} from '../model/conversation.js';
import {tokensIn} from './tokens.js';

// A conversation that is over its budget is taken apart into lines and sentences, and the most telling of them are kept.
// Each further piece of one part counts for less, so that no paste or long reply crowds out the other turns.

const labels: Record<PartKind, string> = {
	prompt: 'person',
	answer: 'person answered',
	note: 'person’s note',
	reply: 'agent',
	plan: 'plan',
	recap: 'recap',
	review: 'review',
	commit: 'commit',
	'pull request': 'pull request',
	command: 'command',
};

const weights: Record<PartKind, number> = {
	prompt: 8,
	answer: 8,
	note: 8,
	commit: 3,
	'pull request': 2.5,
	plan: 2.5,
	recap: 2,
	review: 1.5,
	/** In mid-turn. */
	reply: 0.7,
	command: 0.3,
};
const closingWeight = 2;
/** After so many tokens of a part, its next piece counts half. */
const halvingTokens = 150;
/** In characters. */
const longestLine = 200;
const goldenRatio = 1.618_034;
const gap = '[…]';

const telling =
	/\b(?:because|since|so that|instead|rather than|cause[ds]?|why|reason|issue|problem|bug|fix(?:ed)?|turns out|actually|wrong|decid|cho[os]+e|recommend|option|reject|trade-?off|must|never|follow-?up|later|remain|still|not yet|porque|em vez|causa|decis)|因为|原因|决定|ため|理由|때문/i;
const narration =
	/^\W*(?:(?:now|next|first|good|great|ok(?:ay)?|perfect)\W+)*(?:let me|let's|i'll|i will|i'm going to|vou)\b/i;
const option = /^\W*(?:\p{L}{5,6} )?([a-h1-9])(?:[.):]|\*\*)/iu;
const leadIn = /^#+ |[:：]\**\s*$/;
const fence = /^\s*(?:```|~~~)/;

type Piece = {text: string; startsLine: boolean; tokens: number; worth: number; priority: number; isKept: boolean};
type Cut = {turn: Turn; kind: PartKind; pieces: Piece[]};

const heading = ({number}: Turn) => `=== turn ${number} ===`;
const label = (kind: PartKind) => `[${labels[kind]}]`;
/** So that nobody's words can pass for a turn, a speaker or the conversation's end. */
const structure = new RegExp(`^(?=\\s*(?:=== |\\[(?:${Object.values(labels).join('|')})\\]))`, 'gim');
const plain = (text: string) =>
	text
		.replace(structure, '> ')
		.replace(/\n\s*\n/g, '\n')
		.trim();

const sentencesOf = (line: string): string[] =>
	line.length <= longestLine
		? [line]
		: line.split(/(?<=[.!?] |[。！？])/).flatMap(sentence => sentence.match(/.{1,400}(?:\s|$)|.{1,400}/gsu) ?? []);

/** `chosen` are the letters and numbers with which the person answered it. */
function piecesOf({kind, text}: Part, said: Set<string>, chosen: string[]): Piece[] {
	let isCode = false;
	const pieces = plain(text)
		.split('\n')
		.flatMap(line => {
			const isFence = fence.test(line);
			if (isFence) isCode = !isCode;
			return sentencesOf(line).map((sentence, index): Piece => {
				// A plan that is proposed again, and a summary that a commit repeats.
				const isRepeat = sentence.length > 30 && said.size === said.add(sentence.trim()).size;
				let worth = telling.test(sentence) ? 1.6 : 1;
				if (index === 0 && chosen.includes(option.exec(line)?.[1]?.toLowerCase() ?? '')) worth = 5;
				else if (isRepeat) worth = 0.05;
				else if (isCode || isFence || !/\p{L}/u.test(sentence)) worth = 0.25;
				else if (kind === 'reply' && worth === 1 && narration.test(sentence)) worth = 0.15;
				const tokens = tokensIn(sentence) + 1;
				return {text: sentence, startsLine: index === 0, tokens, worth, priority: 0, isKept: false};
			});
		});
	for (const [index, piece] of pieces.entries()) {
		const next = pieces[index + 1];
		if (!next || piece.worth < 1 || piece.tokens > 12 || !leadIn.test(piece.text)) continue;
		// "The cause:" tells nothing itself, but that the next line does.
		if (next.worth === 1) next.worth = piece.worth;
		piece.worth = index === 0 ? 1 : 0.7;
	}
	// A title leads, and a question follows a paste as often as it leads it.
	const last = chosen.length > 0 ? pieces.findLast(piece => /[?？]/.test(piece.text)) : pieces.at(-1);
	for (const end of new Set([pieces[0], last])) if (end) end.worth *= 1.7;
	return pieces;
}

function weightOf(part: Part, closing: Part | undefined, isLast: boolean): number {
	if (part.kind === 'command' && !part.text.includes('\n')) return weights.command / 4;
	return part === closing ? closingWeight * (isLast ? 3 : 1) : weights[part.kind];
}

/** "2" means nothing without the choice that it names. */
function choicesIn(turn: Turn | undefined): string[] {
	const start = turn?.parts.find(({kind}) => speakerOf(kind) === 'person')?.text.slice(0, 40) ?? '';
	return start.toLowerCase().match(/(?<![\w'’/-])(?:[b-h1-9]|a(?! (?!or |and )\w))(?![\w'’/-])/g) ?? [];
}

/** Of hundreds of turns, not all get a word in. Those that do are spread evenly, and take their replies along. */
function shareOf(index: number, count: number): number {
	if (index === 0 || index >= count - 3) return 1.3;
	return Math.exp(-Math.max(0, count / 60 - 2) * ((index * goldenRatio) % 1));
}

function cutUp(turns: Turn[]): Cut[] {
	const said = new Set<string>();
	// From the end, so that of two sayings the later stays.
	const cuts = turns.toReversed().flatMap((turn, fromEnd) => {
		const index = turns.length - 1 - fromEnd;
		const closing = turn.parts.findLast(({kind}) => kind === 'reply');
		return turn.parts.toReversed().map(part => {
			const weight = weightOf(part, closing, fromEnd === 0) * shareOf(index, turns.length);
			const pieces = piecesOf(part, said, part === closing ? choicesIn(turns[index + 1]) : []);
			let before = 0;
			for (const piece of pieces.toSorted((one, other) => other.worth - one.worth)) {
				piece.priority = (weight * piece.worth) / (1 + before / halvingTokens);
				before += piece.tokens;
			}
			return {turn, kind: part.kind, pieces};
		});
	});
	return cuts.reverse();
}

function keepBest(cuts: Cut[], budget: number): void {
	const begun = new Set<Cut | Turn>();
	const gapTokens = tokensIn(` ${gap} `);
	const ranked = cuts.flatMap(cut => cut.pieces.map((piece, index) => ({cut, piece, index})));
	let left = budget;
	for (const {cut, piece, index} of ranked.sort((one, other) => other.piece.priority - one.piece.priority)) {
		// It splits a gap in two, shortens one, or closes one.
		const gaps = [cut.pieces[index - 1], cut.pieces[index + 1]].filter(other => other && !other.isKept).length - 1;
		const cost =
			piece.tokens +
			gaps * gapTokens +
			(begun.has(cut) ? 0 : tokensIn(label(cut.kind)) + gapTokens) +
			(begun.has(cut.turn) ? 0 : tokensIn(heading(cut.turn)) + 1);
		if (cost > left) continue;
		left -= cost;
		piece.isKept = true;
		begun.add(cut).add(cut.turn);
	}
}

const textOf = (pieces: Piece[]): string =>
	pieces
		.map(({text, startsLine, isKept}, index) => {
			if (isKept) return (startsLine && index > 0 ? '\n' : '') + text;
			return index === 0 ? `${gap} ` : pieces[index - 1]?.isKept ? ` ${gap} ` : '';
		})
		.join('')
		.replace(/ +$/gm, '');

/** The conversation as a model reads it, in at most so many tokens. */
export function fitted(turns: Turn[], budget: number): string {
	const cuts = cutUp(turns);
	keepBest(cuts, budget);
	return cuts
		.filter(({pieces}) => pieces.some(({isKept}) => isKept))
		.flatMap(({turn, kind, pieces}, index, kept) => [
			...(kept[index - 1]?.turn === turn ? [] : [heading(turn)]),
			`${label(kind)} ${textOf(pieces)}`,
		])
		.join('\n');
}
