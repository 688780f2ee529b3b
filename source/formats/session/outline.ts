import {type ListSection, listSections} from '../../model/session.js';
import type {Block} from '../markdown/blocks.js';
import {type Part, splitIntoParts} from '../markdown/parts.js';

/** The frame of a session file. */
export type Outline = {
	parts: Part[];
	titlePart: Part | undefined;
	/** Where the closing rule and the link to the previous session start. */
	footer: number | null;
};

const sessionTitle = /^[^a-z\d]{0,6}sess(?:ion|\S{0,2}o)\b[\s:#-]{0,9}(?:(\d{1,7})(?![\d/.]\d|-\d\d?-|\d))?/i;
const footerStart = /^(?:[*_]+\[?|(?=[^:]+: \[))(?:Sess\S{0,2}o (?:anterior|arquivada)|Previous session)/i;
// The Python tool ends a file without a line end, so what is appended to it lands on the footer's line.
const moreThanFooter = /\||[)\]][*_]{1,2}[^*_]/;

export const isListSection = (kind: string | null): kind is ListSection => listSections.includes(kind as ListSection);

/** Null unless the text starts like `Sessão 007` or `Session`. `rest` is what follows that. */
export function readTitle(text: string): {number: number | null; rest: string} | null {
	const match = sessionTitle.exec(text);
	return match && {number: match[1] ? Number(match[1]) : null, rest: text.slice(match[0].length)};
}

export const isFooter = (block?: Block): boolean =>
	block?.kind === 'text' && footerStart.test(block.text) && !moreThanFooter.test(block.text);

function findTitle(parts: Part[]): Part | undefined {
	const firstList = parts.findIndex(({kind}) => isListSection(kind));
	const candidates = parts.slice(0, firstList === -1 ? undefined : firstList).filter(({kind}) => !kind);
	return (
		candidates.find(({heading}) => heading && readTitle(heading.text)) ??
		candidates.find(({heading}) => heading?.depth === 1)
	);
}

export function outlineOf(blocks: readonly Block[]): Outline {
	let footer: number | null = null;
	const body = blocks.filter((block, index) => {
		const isFrame = isFooter(block.kind === 'rule' ? blocks[index + 1] : block);
		if (isFrame) footer ??= block.line;
		else if (block.kind === 'heading') footer = null;
		return !isFrame;
	});
	const [first] = body;
	const lacksItsHash = first?.kind === 'text' && /^\W{0,2}sess\S+ \d/i.test(first.text);
	if (lacksItsHash) body[0] = {...first, kind: 'heading', depth: 1};
	const parts = splitIntoParts(body);
	return {parts, titlePart: findTitle(parts), footer};
}
