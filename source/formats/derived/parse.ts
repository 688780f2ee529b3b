import type {EntryKind} from '../../model/entry.js';
import type {ProjectStatus} from '../../model/project.js';
import type {Section} from '../../model/session.js';
import type {Priority, TaskState} from '../../model/task.js';
import {type Block, readBlocks} from '../markdown/blocks.js';
import {splitCells, statesNothing} from '../markdown/escape.js';
import {cellValue} from '../markdown/fields.js';
import {readItems} from '../markdown/items.js';
import {type Part, splitIntoParts} from '../markdown/parts.js';
import {isNoise} from '../session/noise.js';
import {readLastInteraction} from '../standing.js';
import {fieldNames, statusWords} from '../vocabulary.js';
import {isOmissionLine} from './active-context.js';
import {readFreeHeading} from './free-headings.js';

/** One thing that ACTIVE_CONTEXT.md or PROJECT_REGISTRY.md says, whoever wrote it. */
export type Statement = {
	kind: 'task' | 'session' | EntryKind;
	text: string;
	project: string | null;
	/** The session that the line names. */
	since: string | null;
	state: TaskState | null;
	priority: Priority | null;
	struck: boolean;
	/** A scrap of tool output or a placeholder, unless we wrote it ourselves. */
	looksLikeNoise: boolean;
	/** The list item that it is indented under, or that its code follows. */
	parent?: Statement;
	/** The heading above it, unless that is one of ours. */
	heading?: string;
};

export type ProjectRow = {
	name: string;
	status: ProjectStatus | null;
	lastDate: string | null;
	lastSession: string | null;
	nextActions: string[];
};

export type DerivedContent = {hasTitle: boolean; statements: Statement[]; rows: ProjectRow[]};

const kinds: Partial<Record<string, Statement['kind']>> = {
	decisions: 'decision',
	blockers: 'blocker',
	conventions: 'convention',
	recent_sessions: 'session',
};
const dateOrCount = /^[>*_ ]*(?:total de sess\S+|[uú]ltima atualiza\S+|atualizado em|(?:last )?updated)[\d\s:*_./-]*$/i;
const cutMark = /^[*_]*\[(?:Contexto )?truncado/i;
const usualTitle =
	/^\P{L}*(?:contexto[\s_]ativo|active[\s_]context|registro\sde\sprojetos|project[\s_]registry)(?:\.md)?[\s:—–-]*(?:(?:atualizado\sem|updated)[\d\s:./-]*)?/iu;
const sessionLead = /^(?:\[(sess[^\]]{1,200})\]|\**(sess(?:ion|[aã]o)-[^:*]{1,200})\**:)\s*/i;

export const note = (text: string, project: string | null = null): Statement => ({
	kind: 'note',
	text,
	project,
	since: null,
	state: null,
	priority: null,
	struck: false,
	looksLikeNoise: false,
});

const cellsOf = (block: Block) => splitCells(block.text.replace(/^\||(?<!\\)\|$/g, ''));
const isTableRule = (text: string) => /^[|\s:-]+$/.test(text);

/** Takes the table of projects out of a part's blocks. Cells that it has no place for become notes. */
function takeProjectTable(part: Part, content: DerivedContent): Block[] {
	let columns: Array<{name: string | null; label: string}> | undefined;
	return part.blocks.filter(block => {
		if (block.kind !== 'text' || !block.text.includes('|')) return true;
		if (isTableRule(block.text)) return false;
		const cells = cellsOf(block);
		const names = cells.map(label => ({name: fieldNames.read(label), label}));
		const isHead = names[0]?.name === 'project' || /^\**(?:nome|name)\**$/i.test(cells[0] ?? '');
		if (isHead && names.slice(1).some(({name}) => name)) columns = names;
		if (!columns || columns === names) return !columns;
		const name = cellValue(cells[0] ?? '');
		if (!name) return cells.some(cell => !statesNothing(cell));

		const row: ProjectRow = {name, status: null, lastDate: null, lastSession: null, nextActions: []};
		for (const [index, cell] of cells.entries()) {
			const {name: column, label = ''} = columns[index] ?? {};
			if (index === 0 || /^[—–\s()-]*$/.test(cell)) continue;
			const last = column === 'lastInteraction' ? readLastInteraction(cell) : null;
			if (column === 'nextActions') {
				row.nextActions = cell
					.split(/(?<!\\);/)
					.flatMap(action => cellValue(action.trim().replaceAll('\\;', ';')) ?? []);
			} else if (column === 'status' && statusWords.read(cell)) row.status = statusWords.read(cell);
			else if (last?.lastDate || last?.lastSession) Object.assign(row, last);
			else content.statements.push(note(`${label ? `${label}: ` : ''}${cellValue(cell)}`, name));
		}
		content.rows.push(row);
		return false;
	});
}

function readPart(part: Part, content: DerivedContent, isTitle: boolean): void {
	const named = new Map<number, string>();
	const blocks = takeProjectTable(part, content)
		.filter(({text}) => !isOmissionLine(text) && !dateOrCount.test(text) && !cutMark.test(text))
		.map(block => {
			const lead = part.kind === 'decisions' || part.kind === 'recent_sessions' ? sessionLead.exec(block.text) : null;
			if (lead) named.set(block.line, lead[1] ?? lead[2] ?? '');
			return lead ? {...block, text: block.text.slice(lead[0].length)} : block;
		});
	const isTasks = part.kind === 'tasks_pending' || part.kind === 'tasks_completed';
	const section: Section = isTasks ? (part.kind as Section) : 'notes';
	const heading = part.heading?.text ?? '';
	const isOwnHeading =
		!part.isSubsection && (isTasks || part.kind === 'notes' || part.kind === 'projects' || kinds[part.kind ?? '']);
	// The heading of a section that we do not know says what its lines are about.
	const label = isTitle || isOwnHeading || part.priority || heading === '' ? '' : `${heading.replace(/:$/, '')}: `;
	const items = readItems(blocks, {section, heading, priority: part.priority, takesProject: true}).filter(
		item => item.text,
	);

	// Prose under a heading is about that heading, whatever list they both stand in.
	const isProse = part.blocks[0]?.kind === 'text';
	let isLabelKept = false;
	let codeNote: Statement | undefined;
	let topItem: Statement | undefined;
	const indents = new Map(blocks.filter(({kind}) => kind === 'bullet').map(({line, depth}) => [line, depth]));
	for (const {text, project, state, priority, struck, isCode, line, since} of items) {
		if (isCode && codeNote) {
			codeNote.text += ` ${text}`;
			continue;
		}
		const listed = isCode ? undefined : kinds[part.kind ?? ''];
		const kind = state ? 'task' : listed === 'session' && !named.has(line) ? 'note' : (listed ?? 'note');
		const indent = indents.get(line);
		const statement: Statement = {
			kind,
			text,
			project,
			state,
			priority,
			struck,
			since: named.get(line) ?? since,
			looksLikeNoise: isNoise(text),
			parent: isCode || (indent ?? 0) > 1 ? topItem : undefined,
			heading: label ? heading : undefined,
		};
		const takesLabel = kind === 'note' || (isProse && !state);
		isLabelKept ||= takesLabel && !statement.looksLikeNoise;
		if (takesLabel) statement.text = label + text;
		content.statements.push(statement);
		codeNote = isCode ? statement : undefined;
		if (!statement.parent) topItem = indent === undefined ? undefined : statement;
	}
	if (label && !isLabelKept && (part.isSubsection || !part.kind)) content.statements.push(note(heading));
}

const hasWords = (text: string) => /\p{L}/u.test(text);

/** The lines that are in no block, without their marks. */
function commentsIn(lines: readonly string[], blocks: readonly Block[]): string[] {
	const rest = [...lines];
	for (const {line, end} of blocks) rest.fill('', line, end);
	return rest.map(line => line.replace(/<!--|-->/g, '').trim());
}

export function parseDerived(lines: readonly string[]): DerivedContent {
	const blocks = readBlocks(lines);
	const parts = splitIntoParts(blocks, readFreeHeading);
	const title = parts.find(({heading}) => heading?.depth === 1);
	const content: DerivedContent = {hasTitle: title !== undefined, statements: [], rows: []};
	for (const part of parts) readPart(part, content, part === title);
	const titleWords = title?.heading?.text.replace(usualTitle, '') ?? '';
	content.statements.push(...[titleWords, ...commentsIn(lines, blocks)].filter(hasWords).map(text => note(text)));
	return content;
}
