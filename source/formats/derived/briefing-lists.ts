import type {Entry} from '../../model/entry.js';
import type {Journal} from '../../model/journal.js';
import type {Scope} from '../../model/project.js';
import type {Session} from '../../model/session.js';
import type {Task} from '../../model/task.js';
import {escapeText} from '../markdown/escape.js';
import {closingSummary} from './closing-summary.js';
import {type Selected, selectMemory} from './selection.js';
import {shown} from './shown.js';

/** A section of the briefing: its lines, most important first, and how many it gets before another may have more. */
export type List = Selected<string> & {title: string; noun: string; floor: number};

const itemLength = 600;

const all = (first: string[]): Selected<string> => ({first, total: first.length});

function lastSession(journal: Journal, scope: Scope | undefined, branch?: string | null): Session | undefined {
	const own = scope && {project: scope.project};
	const summary =
		(branch ? journal.sessions({scope: own, branch, limit: 1})[0] : undefined) ??
		journal.sessions({scope: own, limit: 1})[0] ??
		journal.sessions({scope, limit: 1})[0];
	return summary && journal.session(summary);
}

function detail(label: string, texts: string[], count: number, length = 200): string[] {
	const first = texts.slice(0, count).map(text => escapeText(shown(text, length)));
	const rest = texts.length > count ? [`and ${texts.length - count} more`] : [];
	return texts.length > 0 ? [`- ${label}: ${[...first, ...rest].join('; ')}`] : [];
}

function whereItStopped(journal: Journal, session: Session, scope: Scope | undefined): string[] {
	const isStillOpen = (text: string) =>
		journal.tasks({text, scope: session.project ? {project: session.project} : scope, limit: 1}).length > 0;
	const summary = closingSummary(session);
	const {topics, pending, completed, findings, files} = session;
	// A captured session's topics are the user's requests in order, and the last is the one that was under way.
	const lastRequest = session.unreviewed && topics.length > 3 ? topics.slice(-1) : [];
	const leftOpen = pending.slice(0, 50).map(({text}) => text);
	const paths = files.map(({path}) => path);
	const lines = [
		...detail('Stopped at', summary ? [summary.text] : [], 1, 1000),
		...detail('About', lastRequest.length > 0 ? topics.slice(0, -1) : topics, 3),
		...detail('Last asked', lastRequest, 1),
		...detail('Left open', leftOpen.filter(isStillOpen), 3),
		...detail('Done', completed.toReversed(), 3),
		...detail('Found', findings, 3),
		...detail('Changed', paths, 6),
	];
	return lines.length > 0
		? lines
		: [session.decisions.length > 0 ? '- It recorded only decisions.' : '- It left no notes.'];
}

/** In the order in which they are shown and get spare room. No list holds more than `limit` lines. */
export function briefingLists(
	journal: Journal,
	{scope, branch}: {scope?: Scope; branch?: string | null},
	limit: number,
): List[] {
	const memory = selectMemory(journal, scope, limit);
	const last = lastSession(journal, scope, branch);
	const line = (text: string, project: string | null, lead = '', length = itemLength) =>
		`- ${lead}${escapeText(shown(text, length))}${!scope && project ? ` (${shown(project)})` : ''}`;
	const entries = ({first, total}: Selected<Entry>, lead = (_: Entry) => '') => ({
		first: first.map(entry => line(entry.text, entry.project, lead(entry))),
		total,
	});
	const dated = ({date, session}: Entry) => (date || session ? `${date ?? session}: ` : '');
	const tasks = (isUrgent: boolean) =>
		memory.tasks.first
			.filter(({priority}) => (priority === 'high') === isUrgent)
			.map(({id, priority, text, project}: Task) =>
				line(text, project, `[${id}] ${priority === 'low' ? '(low) ' : ''}`),
			);
	const {urgent} = journal.countTasks(scope);
	const others = memory.sessions.filter(({id}) => id !== last?.id);
	const questions = [...(last ? [last] : []), ...others.map(summary => journal.session(summary))].flatMap(session =>
		session.questions.slice(0, limit).map(text => line(text, session.project)),
	);
	const when = [last?.date, last?.branch && `on ${shown(last.branch, 60)}`, !scope && last?.project]
		.filter(Boolean)
		.join(', ');

	return [
		{
			title: `Last session: ${shown(last?.id ?? '', 80)}${when && ` (${shown(when, 120)})`}`,
			noun: 'detail',
			floor: 7,
			...all(last ? whereItStopped(journal, last, scope) : []),
		},
		{title: 'Blockers', noun: 'blocker', floor: 8, ...entries(memory.blockers)},
		{title: 'Urgent tasks', noun: 'urgent task', floor: 15, first: tasks(true), total: urgent},
		{title: 'Conventions', noun: 'convention', floor: 15, ...entries(memory.conventions)},
		{title: 'Recent decisions', noun: 'decision', floor: 10, ...entries(memory.decisions, dated)},
		{title: 'Open questions', noun: 'question', floor: 4, ...all([...new Set(questions)])},
		{title: 'Notes', noun: 'note', floor: 6, ...entries(memory.notes)},
		{
			title: urgent > 0 ? 'Other open tasks' : 'Open tasks',
			noun: 'task',
			floor: 10,
			first: tasks(false),
			total: memory.tasks.total - urgent,
		},
		{
			title: 'Other recent sessions',
			noun: 'session',
			floor: 4,
			...all(
				others.map(({id, date, title, project}) => line(title, project, `${id}${date ? ` (${date})` : ''}: `, 120)),
			),
		},
	];
}
