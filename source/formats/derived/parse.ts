import {type Block, readBlocks} from '../markdown/blocks.js';
import {commentsIn} from '../markdown/comments.js';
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

const isOurRemark = ({text}: Block) => isOmissionLine(text) || dateOrCount.test(text) || cutMark.test(text);
const listsTasks = (kind: Part['kind']) => kind === 'tasks_pending' || kind === 'tasks_completed';

/** The blocks without their leading `[session-007]` or `session-007:`, and those ids by line. */
function takeSessionIds({kind}: Part, blocks: Block[]): {blocks: Block[]; sessionIds: Map<number, string>} {
	const sessionIds = new Map<number, string>();
	if (kind !== 'decisions' && kind !== 'recent_sessions') return {blocks, sessionIds};
	const rest = blocks.map(block => {
		const lead = sessionLead.exec(block.text);
		if (lead) sessionIds.set(block.line, lead[1] ?? lead[2] ?? '');
		return lead ? {...block, text: block.text.slice(lead[0].length)} : block;
	});
	return {blocks: rest, sessionIds};
}

/** The heading of a section that we do not know says what its lines are about, so it goes before them. */
function labelOf({heading, kind, isSubsection, priority}: Part): string {
	const isOurs = !isSubsection && (listsTasks(kind) || kind === 'notes' || kind === 'projects' || kinds[kind ?? '']);
	return isOurs || priority || !heading?.text ? '' : `${heading.text.replace(/:$/, '')}: `;
}

function readPart(part: Part, content: DerivedContent, isTitle: boolean): void {
	const said = takeProjectTable(part, content).filter(block => !isOurRemark(block));
	const {blocks, sessionIds} = takeSessionIds(part, said);
	const section = listsTasks(part.kind) ? part.kind : 'notes';
	const heading = part.heading?.text ?? '';
	const label = isTitle ? '' : labelOf(part);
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
		const kind = state ? 'task' : listed === 'session' && !sessionIds.has(line) ? 'note' : (listed ?? 'note');
		const indent = indents.get(line);
		const statement: Statement = {
			kind,
			text,
			project,
			state,
			priority,
			struck,
			since: sessionIds.get(line) ?? since,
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

export function parseDerived(lines: readonly string[]): DerivedContent {
	const blocks = readBlocks(lines);
	const parts = splitIntoParts(blocks, readFreeHeading);
	const title = parts.find(({heading}) => heading?.depth === 1);
	const content: DerivedContent = {hasTitle: title !== undefined, statements: [], rows: []};
	for (const part of parts) readPart(part, content, part === title);
	const titleWords = title?.heading?.text.replace(usualTitle, '') ?? '';
	if (/\p{L}/u.test(titleWords)) content.statements.push(note(titleWords));
	for (const comment of commentsIn(lines, blocks)) content.statements.push(note(comment));
	return content;
}
