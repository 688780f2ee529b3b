import {projectKey} from '../../model/project.js';
import {textKey} from '../../model/text.js';
import {layout} from '../layout.js';
import type {Block} from '../markdown/blocks.js';
import {readFields} from '../markdown/fields.js';
import {type ItemLine, readItemLine} from '../markdown/item-line.js';
import type {Part} from '../markdown/parts.js';
import {parseSession} from '../session/parse.js';
import {type Area, parseStanding} from '../standing/parse.js';
import {metricLabels} from '../vocabulary.js';

// A file as a tree: in STANDING.md each project's area holds its lists, and each list its items. Merged as a tree, a
// line can only land under the headings that it was written under.

export type Piece = {
	/** What makes it the same piece in another version of the file. Unique among its siblings. */
	key: string;
	kind: 'heading' | 'item' | 'fields' | 'metric' | 'text';
	/** The blank lines above it. */
	gap: string[];
	lines: string[];
	children: Piece[];
	/** It belongs to the piece above it, as a nested bullet does. */
	clings: boolean;
	item?: ItemLine;
};

/** A piece before it has its lines, which run from here to the next one. */
type Mark = Pick<Piece, 'key' | 'kind' | 'item'> & {line: number; end: number; level: number; clings?: boolean};

const itemLevel = 2;

function headingMark({heading, kind, isSubsection, priority}: Part, level: number, name?: string): Mark {
	const meaning = isSubsection || !kind ? `${kind} ${priority ?? textKey(heading?.text ?? '')}` : kind;
	const [line, end] = [heading?.line ?? 0, heading?.end ?? 0];
	return {key: name ?? meaning, kind: 'heading', line, end, level, clings: isSubsection};
}

function blockMark({kind, text, line, end, depth}: Block, part: Part, mayHoldFields: boolean): Mark {
	const place = {line, end, level: itemLevel};
	const field = mayHoldFields && kind !== 'code' ? readFields(text).find(({name}) => name)?.name : null;
	if (field) return {...place, kind: 'fields', key: `field ${field}`};
	const metric = part.kind === 'metrics' && kind === 'bullet' ? metricLabels.read(text.split(':')[0] ?? '') : null;
	if (metric) return {...place, kind: 'metric', key: `metric ${metric}`};
	if (kind !== 'bullet') return {...place, kind: 'text', key: kind === 'code' ? 'code' : text};
	const item = readItemLine(text);
	return {...place, kind: 'item', key: `- ${textKey(item.text)}`, item, clings: depth > 0};
}

function blockMarks(part: Part, mayHoldFields: boolean): Mark[] {
	const marks: Mark[] = [];
	for (const [index, block] of part.blocks.entries()) {
		const previous = marks.at(-1);
		// Code is merged whole, so that its fences stay in pairs.
		if (previous && block.kind === 'code' && part.blocks[index - 1]?.kind === 'code') {
			previous.end = block.end;
			previous.key += `\n${block.text}`;
		} else marks.push(blockMark(block, part, mayHoldFields));
	}
	return marks;
}

function areaName({project, parts: [first]}: Area): string {
	if (project !== null) return `project ${projectKey(project)}`;
	const text = first?.heading?.text ?? '';
	if (first?.heading?.depth === 1) return 'title';
	return /^(?:todos os projetos|all projects)$/i.test(text) ? 'shared' : `shared ${textKey(text)}`;
}

/** What stands straight under a heading is a list without a heading of its own, and so stays above the other lists. */
const opening = (line: number): Mark => ({key: '', kind: 'heading', line, end: line, level: 1});

const standingMarks = (lines: string[]): Mark[] =>
	parseStanding(lines).areas.flatMap(area =>
		area.parts.flatMap((part, index) =>
			index === 0
				? [headingMark(part, 0, areaName(area)), opening(part.heading?.end ?? 0), ...blockMarks(part, true)]
				: [headingMark(part, 1), ...blockMarks(part, false)],
		),
	);

function sessionMarks(path: string, lines: string[]): Mark[] {
	const {parts, title, footer} = parseSession(path, lines);
	const marks = parts.flatMap(part => {
		const isTitle = title !== null && part.heading === title;
		const isHeader = isTitle || !part.heading || part.kind === 'details';
		return [headingMark(part, 1, isTitle ? 'title' : undefined), ...blockMarks(part, isHeader)];
	});
	if (footer !== null) marks.push({...opening(footer), key: 'footer'});
	return marks.sort((one, other) => one.line - other.line);
}

const isBlank = (line: string) => line.trim() === '';

/** Repeated keys are numbered. */
function numberTwins(pieces: Piece[]): Piece[] {
	const seen = new Map<string, number>();
	for (const piece of pieces) {
		const count = seen.get(piece.key) ?? 0;
		seen.set(piece.key, count + 1);
		if (count > 0) piece.key += `\0${count}`;
		numberTwins(piece.children);
	}
	return pieces;
}

export function readOutline(path: string, lines: string[]): Piece[] {
	const top: Piece[] = [];
	const open: Array<{level: number; children: Piece[]}> = [];
	let next = 0;
	const add = ({key, kind, item, line, end, level, clings = false}: Mark) => {
		while ((open.at(-1)?.level ?? -1) >= level) open.pop();
		const piece = {key, kind, item, clings, gap: lines.slice(next, line), lines: lines.slice(line, end), children: []};
		(open.at(-1)?.children ?? top).push(piece);
		open.push({level, children: piece.children});
		next = end;
	};
	// Comments and the like are in no block.
	const addUnreadAbove = (limit: number) => {
		const between = lines.slice(next, limit);
		const [first, last] = [between.findIndex(line => !isBlank(line)), between.findLastIndex(line => !isBlank(line))];
		if (first === -1) return;
		const key = between.slice(first, last + 1).join('\n');
		add({key, kind: 'text', line: next + first, end: next + last + 1, level: itemLevel});
	};
	for (const mark of path === layout.standing ? standingMarks(lines) : sessionMarks(path, lines)) {
		addUnreadAbove(mark.line);
		add(mark);
	}
	addUnreadAbove(lines.length);
	return numberTwins(top);
}

export const writeOutline = (pieces: readonly Piece[]): string[] =>
	pieces.flatMap(({gap, lines, children}) => [...gap, ...lines, ...writeOutline(children)]);

/** What a piece says, apart from blank lines. */
export const contentOf = (piece: Piece): string =>
	writeOutline([piece])
		.filter(line => !isBlank(line))
		.join('\n');
