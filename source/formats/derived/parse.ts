import type {Section} from '../../model/session.js';
import {type Block, readBlocks} from '../markdown/blocks.js';
import {readItems} from '../markdown/items.js';
import {type Part, splitIntoParts} from '../markdown/parts.js';
import {isNoise} from '../session/noise.js';
import {isOmissionLine} from './active-context.js';
import {readFreeHeading} from './free-headings.js';
import {takeProjectTable} from './project-table.js';
import {type DerivedContent, note, type Statement} from './statement.js';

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
