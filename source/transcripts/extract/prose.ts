import {oneLine, shorten, unaccented} from '../../model/text.js';

/** A paragraph or a list item of an agent's Markdown. */
export type Passage = {
	text: string;
	/** The heading or lead-in that it stands under. */
	heading: string;
	/** Whether it is the first under that heading. */
	isFirst: boolean;
	/** 0 for a paragraph, 1 for an item, 2 for an item within another. */
	depth: number;
};

export const bullet = /^(\s*)(?:[-*+•]|\d{1,2}[.)])\s+(?:\[[ xX]\]\s+)?/;
const fence = /^\s*(?:```|~~~)/;
const codeSpan = /(`[^`]*`)/;
export const longestLine = 380;

/** Lines outside code fences. A fence leaves one empty line. */
export function proseLines(markdown: string): string[] {
	let isCode = false;
	return markdown
		.replaceAll('\u00a0', ' ')
		.split(/\r?\n/)
		.flatMap(line => {
			if (!fence.test(line)) return isCode ? [] : line;
			if (!/^\s*```.+```/.test(line)) isCode = !isCode;
			return '';
		});
}

/** Without emphasis, link targets and leading symbols. Code spans stay as they are. */
export const plain = (markdown: string): string =>
	oneLine(markdown)
		.replace(/!?\[([^\]]{1,200})\]\([^)\s]{1,500}\)/g, '$1')
		.split(codeSpan)
		.map((part, index) =>
			index % 2 || !part.includes('*')
				? part
				: part.replace(/(?<![\w/*])\*{1,2}(?=[^\s/.*]|$)|(?<=^|[^\s/*])\*{1,2}(?![\w/.*])|(?<![/*])\*\*(?![/*])/g, ''),
		)
		.join('')
		.replace(/^(?:[\u2190-\u2bff\ud800-\udfff\s]|\ufe0f)+/, '')
		.replace(/\s{2,}|[^\S ]/g, ' ');

export const withoutCode = (text: string): string => text.replace(/`[^`]*`/g, 'x');

/** The form in which cues are matched. */
export const folded = (text: string): string => unaccented(text).replaceAll('’', "'");

/** One sentence is asked many things in a row. */
let last = {text: '', form: ''};

export function says(text: string, ...cues: RegExp[]): boolean {
	if (text !== last.text) last = {text, form: folded(text)};
	const {form} = last;
	return cues.some(cue => cue.test(form));
}

/** The language of the few words that the rules add. */
export const isPortuguese = (text: string): boolean => /ção|ções|\bnão\b|\b(?:uma|para o|d[ao]s) /.test(text);

/** Without what is ticked off, quoted or in a table. */
export function passagesOf(markdown: string): Passage[] {
	const passages: Passage[] = [];
	let [heading, isFirst, isLeadIn, isContinued] = ['', true, false, false];
	for (const line of proseLines(markdown)) {
		const last = passages.at(-1);
		const title = /^#{1,6} +(.+)|^\*\*([^*]{1,80})\*\*:?\s*$/.exec(line);
		const item = bullet.exec(line);
		if (/^\s*[-*+] \[x\]/i.test(line)) isContinued = false;
		else if (title)
			[heading, isFirst, isLeadIn, isContinued] = [plain(title[1] ?? title[2] ?? ''), true, !title[1], false];
		else if (/^\s*(?:[>|<]|-{3}|$)/.test(line)) isContinued = false;
		else if (last && isContinued && !item && !/^(?:\*\*|[A-Z][^:.]{2,30}:)/.test(line)) last.text += ` ${line}`;
		else {
			if (!item && isLeadIn && !isFirst) heading = '';
			const depth = item ? ((item[1] ?? '').length < 2 ? 1 : 2) : 0;
			passages.push({text: line.slice(item?.[0].length ?? 0), heading, isFirst, depth});
			[isFirst, isContinued] = [false, true];
			// `The remaining tasks are:` says what follows, unless a heading just above has said it.
			if (!item && /:\W*$/.test(line)) {
				const isUnderHeading = heading !== '' && passages.at(-1)?.isFirst;
				if (!isUnderHeading) [heading, isFirst, isLeadIn] = [plain(line), true, true];
			}
		}
	}
	return passages.map(passage => ({...passage, text: plain(passage.text)}));
}

/** The same text with what is in code spans, quotes and brackets blanked out, to find where it can be cut. */
const outline = (text: string) =>
	text.replace(/`[^`]*`|"[^"]{0,200}"|\([^()]{0,300}\)/g, span => '_'.repeat(span.length));

export function sentencesOf(text: string): string[] {
	if (!/[.!?।؟]\s|[。？！]/.test(text)) return text.trim() ? [text.trim()] : [];
	const ends = [
		...outline(text).matchAll(/[.!?।؟](?<!(?:\b(?:e\.g|i\.e|vs|etc|ex|cf|approx)|\.|^\d+).)\s+|[。？！]/gi),
	];
	const cuts = [0, ...ends.map(end => end.index + end[0].length), text.length];
	return cuts.slice(1).flatMap((end, index) => text.slice(cuts[index], end).trim() || []);
}

function fitted(text: string, length: number): string {
	if (text.length <= length) return text;
	// What comes after one of these only adds to what came before. A short beginning only leads up to the point.
	const joints = [...outline(text).matchAll(/[;:] | [—–-] |, (?!but|mas)| (?:so|and) /g)];
	const cut = joints.findLast(({index}) => index >= length / 2 && index <= length)?.index;
	if (cut) return text.slice(0, cut);
	const short = shorten(text, length);
	return short.split('`').length % 2 ? short : `${short.slice(0, short.lastIndexOf('`')).trimEnd()}…`;
}

/** `I've added a cache` becomes `added a cache`. */
export const withoutSpeaker = (sentence: string): string =>
	sentence.replace(/^I(?:['’]ve| have)? (?:also |\w+ly )?(?=\w+ed\b|built|made|wrote)(?!decided|opted|settled)/, '');

/** A sentence as an item of a list: short, with a capital, without a full stop. */
export const asLine = (sentence: string, length = longestLine): string =>
	fitted(sentence.trim().replace(/[\s.:;,!。।]+$/, ''), length).replace(
		/^[a-zà-ú](?=[a-zà-ú']*(?:[\s,]|: |$))/,
		letter => letter.toUpperCase(),
	);
