import {headings, priorityHeadings} from '../vocabulary.js';

/** A piece of Markdown, from `line` up to `end`. Blank lines and comments are in no block. */
export type Block = {
	kind: 'heading' | 'bullet' | 'text' | 'code' | 'rule' | 'front matter' | 'conflict marker';
	text: string;
	line: number;
	end: number;
	/** A heading's level, or how far a bullet is indented. */
	depth: number;
};

export const bulletStart = /^((?:\s{0,40}>)*\s*)(?:[-*+•–]|\d{1,9}[.)])(?:\s+|$|(?=\[[ xX]\]))/;
const heading = /^ {0,3}(#{1,6})(?:\s+|$|(?=[A-ZÀ-Ý]))/;
const fenceStart = /^\s*(?:(`{3,})[^`]*|(~{3,}).*)$/;
const rule = /^ {0,3}(?:-{3,}|\*{3,}|_{3,}|={3,}|- - -|\* \* \*)\s*$/;
const conflictMarker = /^(?:<{7}|>{7}|\|{7})(?: |$)/;
const startsPlainly = /^[\p{L}\p{N}`"'([]/u;

/** The level of a heading written without `#`: it stands under any title, and ends at the next known heading. */
const looseLevel = 3;

const isKnownHeading = (text: string) => headings.read(text) !== null || priorityHeadings.read(text) !== null;

const indentOf = (space: string) => space.replaceAll('\t', '    ').length;

function frontMatterEnd(lines: readonly string[]): number {
	if (lines[0]?.trim() !== '---' || !/^[\w-]+:/.test(lines[1] ?? '')) return 0;
	return lines.findIndex((line, index) => index > 0 && /^(?:---|\.\.\.)\s*$/.test(line)) + 1;
}

/** Finds the next line that closes something, and remembers where there is none, so that no file makes it quadratic. */
function closer(lines: readonly string[]) {
	const neverClosed = new Set<string>();
	return (what: string, from: number, closes: (line: string) => boolean): number => {
		if (neverClosed.has(what)) return -1;
		for (let index = from; index < lines.length; index++) if (closes(lines[index] as string)) return index;
		neverClosed.add(what);
		return -1;
	};
}

/** A forgiving, line-based reading of Markdown. A full parser is a hundred times slower, and loses the line ends. */
export function readBlocks(lines: readonly string[]): Block[] {
	const blocks: Block[] = [];
	const findClosing = closer(lines);
	const add = (kind: Block['kind'], text: string, line: number, depth = 0) =>
		blocks.push({kind, text, line, end: line + 1, depth});
	let inConflict = false;

	const start = frontMatterEnd(lines);
	for (let index = 1; index < start - 1; index++) add('front matter', (lines[index] as string).trim(), index);

	const readFence = (marks: string, first: number): number => {
		const closing = findClosing(marks, first + 1, line => line.trim().startsWith(marks) && /^\s*[`~]+\s*$/.test(line));
		// A fence that is never closed must not swallow the sections after it.
		const nextSection = closing === -1 ? findClosing('section', first + 1, line => line.startsWith('## ')) : -1;
		const last = closing === -1 ? (nextSection === -1 ? lines.length : nextSection) - 1 : closing;
		for (let index = first; index <= last; index++) {
			add('code', index === first || index === closing ? '' : (lines[index] as string).trim(), index);
		}
		return last;
	};

	for (let index = start; index < lines.length; index++) {
		const line = lines[index] as string;
		const text = line.trim();
		if (text === '') continue;
		const previous = blocks.at(-1)?.end === index ? blocks.at(-1) : undefined;

		if (conflictMarker.test(line) || (inConflict && text === '=======')) {
			inConflict = !line.startsWith('>');
			add('conflict marker', text, index);
			continue;
		}
		if (rule.test(line)) {
			const underlines = previous?.kind === 'text' && (text.startsWith('=') || isKnownHeading(previous.text));
			if (underlines) Object.assign(previous, {kind: 'heading', depth: text.startsWith('=') ? 1 : 2, end: index + 1});
			else add('rule', '', index);
			continue;
		}
		const bullet = bulletStart.exec(line);
		if (bullet) {
			add('bullet', line.slice(bullet[0].length).trimEnd(), index, indentOf(bullet[1] ?? ''));
			continue;
		}
		const hashes = heading.exec(line);
		if (hashes) {
			add(
				'heading',
				line
					.slice(hashes[0].length)
					.trim()
					.replace(/ #{1,6}$/, ''),
				index,
				hashes[1]?.length,
			);
			continue;
		}
		const fence = fenceStart.exec(line);
		const commentEnd = text.startsWith('<!--') ? findClosing('-->', index, next => next.includes('-->')) : -1;
		if (fence) index = readFence(fence[1] ?? fence[2] ?? '', index);
		else if (commentEnd !== -1 && lines[commentEnd]?.trimEnd().endsWith('-->')) index = commentEnd;
		else if (/^\*\*.*\*\*:?$|:$/.test(text) && text === line.trimEnd() && isKnownHeading(text))
			add('heading', text, index, looseLevel);
		else if (previous && continues(previous, line, lines[index - 1] ?? '')) {
			previous.text += ` ${text}`;
			previous.end++;
		} else add('text', text, index);
	}
	return blocks;
}

function continues(previous: Block, line: string, lineBefore: string): boolean {
	if (previous.kind === 'bullet') return /^\s/.test(line);
	// Only a line long enough to have been wrapped runs on; short ones are fields, rows or separate remarks.
	return (
		previous.kind === 'text' && lineBefore.length > 60 && startsPlainly.test(lineBefore) && startsPlainly.test(line)
	);
}
