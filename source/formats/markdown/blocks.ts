import {limits} from '../../model/limits.js';
import {headings, priorityHeadings} from '../vocabulary.js';
import {Enclosures} from './enclosures.js';

/** A piece of Markdown, from `line` up to `end`. Blank lines and comments are in no block. */
export type Block = {
	kind: 'heading' | 'bullet' | 'text' | 'code' | 'rule' | 'front matter' | 'conflict marker';
	text: string;
	line: number;
	end: number;
	/** A heading's level, or how far a bullet is indented. */
	depth: number;
};

export const bulletStart = /^((?:\s{0,40}>){0,20}\s*)(?:[-*+•–]|\d{1,9}[.)])(?:\s+|$|(?=\[[ xX]\]))/;
const headingStart = /^ {0,3}(#{1,6})(?:\s+|$|(?=[A-ZÀ-Ý])|(?<=##)(?=[a-zà-ÿ]))/;
const rule = /^ {0,3}(?:-{3,}|\*{3,}|_{3,}|={3,}|- - -|\* \* \*)\s*$/;
const conflictMarker = /^(?:<{7}|>{7}|\|{7})(?: |$)/;
const startsPlainly = /^[\p{L}\p{N}`"'([]/u;
const startsWithLabel = /^[A-Z]\S{1,20}: /;

/** The level of a heading written without `#`: it stands under any title, and ends at the next known heading. */
const looseLevel = 3;
const shortestWrappedLine = 60;

const isKnownHeading = (text: string) => headings.read(text) !== null || priorityHeadings.read(text) !== null;

const blockAt = (line: number, kind: Block['kind'], text: string, depth = 0): Block => ({
	kind,
	text,
	line,
	end: line + 1,
	depth,
});

/** What a line is by itself, whatever stands around it. */
function readLine(line: string, index: number): Block {
	if (rule.test(line)) return blockAt(index, 'rule', '');
	const bullet = bulletStart.exec(line);
	if (bullet) {
		const indent = bullet[1] ? bullet[1].replaceAll('\t', '    ').length : 0;
		return blockAt(index, 'bullet', line.slice(bullet[0].length).trimEnd(), indent);
	}
	const hashes = headingStart.exec(line);
	const text = line.slice(hashes?.[0].length).trim();
	if (hashes) return blockAt(index, 'heading', text.replace(/ #{1,6}$/, ''), hashes[1]?.length);
	if (conflictMarker.test(line)) return blockAt(index, 'conflict marker', text);
	const isLabel = !/^[\s\\]/.test(line) && /^\*\*.*\*\*$|:$/.test(text) && isKnownHeading(text);
	return isLabel ? blockAt(index, 'heading', text, looseLevel) : blockAt(index, 'text', text);
}

function continues(previous: Block, line: string, lineBefore: string): boolean {
	if (previous.kind === 'bullet') return /^\s/.test(line);
	// Only a line long enough to have been wrapped runs on; short ones are fields, rows or separate remarks.
	const wasWrapped = lineBefore.length > shortestWrappedLine && startsPlainly.test(lineBefore);
	return previous.kind === 'text' && wasWrapped && startsPlainly.test(line) && !startsWithLabel.test(line);
}

/** Adds a line to the block right above it, if it underlines or continues that. */
function joinAbove(previous: Block | undefined, block: Block, lines: readonly string[]): boolean {
	if (previous?.end !== block.line) return false;
	const line = lines[block.line] as string;
	if (block.kind === 'rule' && previous.kind === 'text' && (line.includes('=') || isKnownHeading(previous.text))) {
		previous.kind = 'heading';
		previous.depth = line.includes('=') ? 1 : 2;
	} else if (block.kind === 'text' && continues(previous, line, lines[block.line - 1] as string)) {
		previous.text += ` ${block.text}`;
	} else return false;
	previous.end++;
	return true;
}

/** A forgiving, line-based reading of Markdown. A full parser is a hundred times slower, and loses the line ends. */
export function readBlocks(lines: readonly string[]): Block[] {
	const blocks: Block[] = [];
	const enclosures = new Enclosures(lines);
	const trimmed = (index: number) => (lines[index] as string).trim();
	const start = enclosures.frontMatterEnd();
	for (let index = 1; index < start - 1; index++) blocks.push(blockAt(index, 'front matter', trimmed(index)));

	let inConflict = false;
	for (let index = start; index < lines.length; index++) {
		const text = trimmed(index);
		if (text === '') continue;
		const block: Block =
			inConflict && text === '======='
				? blockAt(index, 'conflict marker', text)
				: readLine(lines[index] as string, index);
		if (block.kind === 'conflict marker') inConflict = !text.startsWith('>');
		const fence = block.kind === 'text' ? enclosures.fenceAt(index) : null;
		const commentEnd = block.kind === 'text' ? enclosures.commentEnd(index) : null;
		if (fence) {
			blocks.push(blockAt(index, 'code', fence.caption));
			for (let inner = index + 1; inner <= fence.last; inner++) {
				const isClosingMark = inner === fence.last && fence.isClosed;
				blocks.push(blockAt(inner, 'code', isClosingMark ? '' : trimmed(inner)));
			}
			index = fence.last;
		} else if (commentEnd !== null) index = commentEnd;
		else if (!joinAbove(blocks.at(-1), block, lines)) blocks.push(block);
	}
	return blocks;
}

const linesInABundle = 100;

/** The blocks of a session file. Lines past the limit come in bundles, as code: searched and shown, but no structure. */
export function boundedBlocks(lines: readonly string[]): Block[] {
	const blocks = readBlocks(lines.slice(0, limits.sessionLines));
	for (let line = limits.sessionLines; line < lines.length; line += linesInABundle) {
		const bundle = lines.slice(line, line + linesInABundle);
		blocks.push({kind: 'code', text: bundle.join(' ').trim(), line, end: line + bundle.length, depth: 0});
	}
	return blocks;
}
