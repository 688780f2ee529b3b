import type {Language} from '../../model/config.js';
import type {Entry} from '../../model/entry.js';
import type {Journal} from '../../model/journal.js';
import type {Project} from '../../model/project.js';
import {maskSecrets} from '../../model/secrets/mask.js';
import {priorities} from '../../model/task.js';
import {fit} from '../budget.js';
import {writeDetails} from '../markdown/details.js';
import {escapeCell} from '../markdown/escape.js';
import {writeItemLine} from '../markdown/item-line.js';
import {byLanguage, headings, priorityHeadings, statusWords} from '../vocabulary.js';
import {actionCell, nameCell, tableHead, tableRow, updatedTitle} from './registry.js';
import {seal} from './seal.js';
import {recentDecisions, recentSessions, type Selected, selectMemory} from './selection.js';
import {shown, shownNotes} from './shown.js';

const most = {lines: 150, size: 20_000};
/** The title, the seal, seven headings with a blank line and a closing line each, three priorities and a table head. */
const frame = {lines: 3 + 7 * 3 + 3 + 2, size: 1400};

/** Each of the lines may have those of its details after it. */
type List = {lines: string[]; total: number; floor: number; command: string};

const omissionLine = (count: number, command: string, language: Language) =>
	byLanguage(language, `*… e mais ${count} (veja \`${command}\`)*`, `*… and ${count} more (see \`${command}\`)*`);

export const isOmissionLine = (text: string): boolean => /^\*… (?:e mais|and) \d+.*\*$/.test(text);

export function renderActiveContext(journal: Journal, projects: readonly Project[], now: string): string[] {
	const {language} = journal.config;
	const say = (pt: string, en: string) => byLanguage(language, pt, en);
	const memory = selectMemory(journal, undefined, most.lines);
	const named = (project: string | null) => (projects.length > 1 && project ? maskSecrets(project) : null);
	const withDetails = (first: string, notes?: string[], due?: string | null) =>
		[first, ...writeDetails({due, notes: shownNotes(notes)}, language)].join('\n');
	const line = ({text, project, code}: Pick<Entry, 'text' | 'project' | 'code'>, bullet?: string) =>
		withDetails(writeItemLine({text: shown(text), project: named(project)}, language, bullet), code);
	const standing = ({first, total}: Selected<Entry>, floor: number): List => ({
		lines: first.map(entry => line(entry)),
		total,
		floor,
		command: 'ctx load --all --budget 100000',
	});
	const current = projects.filter(({status}) => status !== 'done');

	// In the order in which they are given the room that is left.
	const lists = {
		blockers: standing(memory.blockers, 10),
		tasks: {
			lines: memory.tasks.first.map(({text, since, project, due, notes}) =>
				withDetails(
					writeItemLine({text: shown(text), state: 'open', since, project: named(project)}, language),
					notes,
					due,
				),
			),
			total: memory.tasks.total,
			floor: 30,
			command: 'ctx tasks',
		},
		conventions: standing(memory.conventions, 20),
		projects: {
			lines: current
				.slice(0, most.lines)
				.map(project =>
					tableRow([
						nameCell(project),
						statusWords.write(project.status, language),
						escapeCell(project.lastSession ?? ''),
						actionCell(project.nextActions[0] ?? ''),
					]),
				),
			total: current.length,
			floor: 10,
			command: 'ctx projects',
		},
		decisions: {
			lines: memory.decisions.first.map(entry => line(entry, entry.session ? `- [${entry.session}] ` : '- ')),
			total: memory.decisions.first.length,
			floor: recentDecisions,
			command: 'ctx load --all',
		},
		sessions: {
			lines: memory.sessions.map(summary => {
				const text = journal.session(summary).topics.slice(0, 3).join(', ') || summary.title || '—';
				return line({text, project: summary.project}, `- ${summary.id}: `);
			}),
			total: memory.sessions.length,
			floor: recentSessions,
			command: 'ctx sessions',
		},
		notes: standing(memory.notes, 10),
	} satisfies Record<string, List>;

	const taken = fit(
		Object.values(lists).map(({lines, floor}) => ({
			floor,
			costs: lines.map(text => ({lines: text.split('\n').length, size: Buffer.byteLength(text) + 1})),
		})),
		{lines: most.lines - frame.lines, size: most.size - frame.size},
	);
	const section = (name: keyof typeof lists, title: string, arrange = (lines: string[]) => lines) => {
		const {lines, total, command} = lists[name];
		const kept = lines.slice(0, taken[Object.keys(lists).indexOf(name)]);
		const omission = total > kept.length ? [omissionLine(total - kept.length, command, language)] : [];
		return ['', `## ${title}`, ...arrange(kept).flatMap(text => text.split('\n')), ...omission];
	};
	const byPriority = (lines: string[]) =>
		priorities.flatMap(priority => [
			`### ${priorityHeadings.write(priority, language)}`,
			...lines.filter((_, index) => memory.tasks.first[index]?.priority === priority),
		]);
	const columns = say('Projeto,Status,Última Sessão,Próxima Ação', 'Project,Status,Last Session,Next Action').split(
		',',
	);
	// The newest get the room, but are read in the order in which they were written.
	const asWritten = (lines: string[]) => lines.toReversed();
	const orNone = (lines: string[]) => (memory.blockers.total > 0 ? asWritten(lines) : [say('- Nenhum', '- None')]);

	return seal([
		updatedTitle(say('Contexto Ativo', 'Active Context'), now, language),
		...section('projects', headings.write('projects', language), rows => [...tableHead(columns), ...rows]),
		...section('tasks', headings.write('tasks_pending', language), byPriority),
		...section('decisions', say('Decisões Recentes', 'Recent Decisions')),
		...section('blockers', say('Bloqueadores Ativos', 'Active Blockers'), orNone),
		...section('conventions', say('Convenções Estabelecidas', 'Established Conventions'), asWritten),
		...section('sessions', headings.write('recent_sessions', language)),
		...(memory.notes.total > 0 ? section('notes', headings.write('notes', language), asWritten) : []),
	]);
}

export const renderMemory = (activeContext: readonly string[], language: Language): string[] => [
	`<!-- Auto-generated by context-agent. ${byLanguage(language, 'Para detalhes', 'For details')}: ctx load -->`,
	'',
	...activeContext,
];
