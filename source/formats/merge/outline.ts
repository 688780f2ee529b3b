import {projectKey} from '../../model/project.js';
import {textKey} from '../../model/text.js';
import {layout} from '../layout.js';
import type {Block} from '../markdown/blocks.js';
import {readDue} from '../markdown/details.js';
import {readFields} from '../markdown/fields.js';
import {type ItemLine, readItemLine} from '../markdown/item-line.js';
import type {Part} from '../markdown/parts.js';
import {isOriginsLine} from '../session/origins-comment.js';
import {parseSession} from '../session/parse.js';
import {type Area, parseStanding} from '../standing/parse.js';
import {metricLabels} from '../vocabulary.js';

// A file as a tree: in STANDING.md each project's area holds its lists, each list its items, and each item its points. Merged as a tree, a
// line can only land under the headings that it was written under.

export type Piece = {
	/** What makes it the same piece in another version of the file. Unique among its siblings. */
	key: string;
	kind: 'heading' | 'item' | 'fields' | 'metric' | 'origins' | 'text';
	/** The blank lines above it. */
	gap: string[];
	lines: string[];
	children: Piece[];
	/** It belongs to the piece above it, as a nested bullet does. */
	clings: boolean;
	item?: ItemLine;
};

/** A piece before it has its lines, which run from here to the next one. */
type Position = Pick<Piece, 'key' | 'kind' | 'item'> & {line: number; end: number; level: number; clings?: boolean};

const itemLevel = 2;

/** An item has one due date, whatever it says. */
export const dueKey = 'due';

function headingPosition({heading, kind, isSubsection, priority}: Part, level: number, name?: string): Position {
	const meaning = isSubsection || !kind ? `${kind} ${priority ?? textKey(heading?.text ?? '')}` : kind;
	const [line, end] = [heading?.line ?? 0, heading?.end ?? 0];
	return {key: name ?? meaning, kind: 'heading', line, end, level, clings: isSubsection};
}

function blockPosition({kind, text, line, end, depth}: Block, part: Part, mayHoldFields: boolean): Position {
	const place = {line, end, level: itemLevel};
	const field = mayHoldFields && kind !== 'code' ? readFields(text).find(({name}) => name)?.name : null;
	if (field) return {...place, kind: 'fields', key: `field ${field}`};
	const metric = part.kind === 'metrics' && kind === 'bullet' ? metricLabels.read(text.split(':')[0] ?? '') : null;
	if (metric) return {...place, kind: 'metric', key: `metric ${metric}`};
	if (kind !== 'bullet') return {...place, kind: 'text', key: kind === 'code' ? 'code' : text};
	const item = readItemLine(text);
	return {...place, kind: 'item', key: `- ${textKey(item.text)}`, item, clings: depth > 0};
}

function blockPositions(part: Part, mayHoldFields: boolean): Position[] {
	const positions: Position[] = [];
	/** How far the last item that is nobody's detail is indented. */
	let margin: number | undefined;
	for (const [index, block] of part.blocks.entries()) {
		const previous = positions.at(-1);
		// Code is merged whole, so that its fences stay in pairs.
		if (previous && block.kind === 'code' && !block.fence && part.blocks[index - 1]?.kind === 'code') {
			previous.end = block.end;
			previous.key += `\n${block.text}`;
			continue;
		}
		const position = blockPosition(block, part, mayHoldFields);
		const {kind, item} = position;
		const isPoint = kind === 'item' && !item?.state && block.depth > (margin ?? 0) + 1;
		if (margin !== undefined && (isPoint || block.fence?.isAttached)) {
			Object.assign(position, {level: itemLevel + 1, clings: false});
			if (item && readDue(item.text)) position.key = dueKey;
		} else margin = kind === 'item' ? block.depth : undefined;
		positions.push(position);
	}
	return positions;
}

function areaName({project, parts: [first]}: Area): string {
	if (project !== null) return `project ${projectKey(project)}`;
	const text = first?.heading?.text ?? '';
	if (first?.heading?.depth === 1) return 'title';
	return /^(?:todos os projetos|all projects)$/i.test(text) ? 'shared' : `shared ${textKey(text)}`;
}

/** What stands straight under a heading is a list without a heading of its own, and so stays above the other lists. */
const opening = (line: number): Position => ({key: '', kind: 'heading', line, end: line, level: 1});

const standingPositions = (lines: string[]): Position[] =>
	parseStanding(lines).areas.flatMap(area =>
		area.parts.flatMap((part, index) =>
			index === 0
				? [headingPosition(part, 0, areaName(area)), opening(part.heading?.end ?? 0), ...blockPositions(part, true)]
				: [headingPosition(part, 1), ...blockPositions(part, false)],
		),
	);

function sessionPositions(path: string, lines: string[]): Position[] {
	const {parts, title, footer} = parseSession(path, lines);
	const positions = parts.flatMap(part => {
		const isTitle = title !== null && part.heading === title;
		const isHeader = isTitle || !part.heading || part.kind === 'details';
		return [headingPosition(part, 1, isTitle ? 'title' : undefined), ...blockPositions(part, isHeader)];
	});
	if (footer !== null) positions.push({...opening(footer), key: 'footer'});
	const line = lines.findLastIndex(isOriginsLine);
	if (line !== -1 && positions.every(({end}) => end <= line))
		positions.push({key: 'origins', kind: 'origins', line, end: line + 1, level: 1});
	return positions.sort((one, other) => one.line - other.line);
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
	const add = ({key, kind, item, line, end, level, clings = false}: Position) => {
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
	for (const position of path === layout.standing ? standingPositions(lines) : sessionPositions(path, lines)) {
		addUnreadAbove(position.line);
		add(position);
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
