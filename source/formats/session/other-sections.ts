import type {Item, SessionContent} from '../../model/session.js';
import {oneLine, printable} from '../../model/text.js';
import {readBlocks} from '../markdown/blocks.js';
import {hasBox} from '../markdown/item-line.js';
import {headings, priorityHeadings} from '../vocabulary.js';

// Sections whose heading we do not know are Markdown that we pass along as it is.

type Other = SessionContent['other'][number];

export function readOtherSections(lines: readonly string[], items: readonly Item[]): Other[] {
	const sections: Array<{heading: string; lines: string[]}> = [];
	let previous: Item | undefined;
	for (const item of items) {
		if (item.section !== 'other' || item.noise) continue;
		if (previous?.heading !== item.heading) sections.push({heading: item.heading, lines: []});
		else if (previous.end < item.line && lines[item.line - 1]?.trim() === '') sections.at(-1)?.lines.push('');
		for (const line of lines.slice(item.line, item.end)) {
			sections.at(-1)?.lines.push(item.isCode ? line : line.replace(/^\\(?=\s*[-#*+\d<_=])/, ''));
		}
		previous = item;
	}
	return sections.map(section => ({heading: section.heading, text: section.lines.join('\n')}));
}

/** Lines that would start a section or a task of the session are escaped. */
export function writeOtherSection({heading, text}: Other): string[] {
	const lines = text.split(/\r\n?|\n/).map(printable);
	for (const block of readBlocks(['', ...lines])) {
		const isStructure = block.kind === 'heading' || (block.kind === 'bullet' && hasBox(block.text));
		if (isStructure) lines[block.end - 2] = `\\${lines[block.end - 2]}`;
	}
	const title = oneLine(heading) || 'Notes';
	const isTaken = (headings.read(title) ?? 'notes') !== 'notes' || priorityHeadings.read(title);
	return [`## ${isTaken ? `${title}, notes` : title}`, ...lines];
}
