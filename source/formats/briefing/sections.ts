import type {Entry} from '../../model/entry.js';
import {type Fates, fateLabel, withoutRepository} from '../../model/fate.js';
import type {Journal} from '../../model/journal.js';
import type {Scope} from '../../model/project.js';
import {lastActive, type SessionSummary} from '../../model/session.js';
import type {Task} from '../../model/task.js';
import {type Selected, selectMemory} from '../derived/selection.js';
import {shown, shownNotes} from '../derived/shown.js';
import {writeDetails} from '../markdown/details.js';
import {isPlaceholder} from '../session/noise.js';
import {type Lead, leadSessions} from './lead.js';
import {recapLines, recapOf} from './recaps.js';
import type {Row} from './rows.js';
import {Relevance} from './stale-lines.js';
import {isSameSession, Survey} from './survey.js';

/** A section of the briefing: its lines, most important first, and how many it gets before another may have more. */
export type List = Selected<Row> & {
	title: string;
	noun: string;
	floor: number;
	/** The newest get the room, but are shown in the order in which they were written. */
	asWritten?: boolean;
	/** The next of those that it leaves out however much room there is. */
	older?: () => Row[];
};

const itemLength = 600;
const mostBranches = 5;
/** In days. A task that is due this soon comes before all others. */
const dueSoon = 7;

const below = (notes?: string[]) => writeDetails({notes: shownNotes(notes)}, 'en');

const all = (first: Row[]): Selected<Row> => ({first, total: first.length});

/** In the order in which they are shown and get spare room. No list holds more than `limit` lines. */
export function briefingLists(
	journal: Journal,
	{scope, branch = null, fates = withoutRepository}: {scope?: Scope; branch?: string | null; fates?: Fates},
	limit: number,
): List[] {
	const survey = new Survey(journal, scope, fates);
	const memory = selectMemory(journal, scope, limit);
	survey.ask([
		...survey.recent.slice(0, mostBranches),
		...memory.decisions.first.map(({session}) => survey.sessionNamed(session)),
	]);
	const leads = leadSessions(survey, branch);
	const relevance = new Relevance(survey, branch);
	const isLead = (session: SessionSummary) => leads.some(lead => isSameSession(lead.session, session));
	const line = (text: string, project: string | null, lead = '', length = itemLength) =>
		`${lead}${shown(text, length)}${!scope && project ? ` (${shown(project)})` : ''}`;
	const remarks = (...words: Array<string | false | null | undefined>) =>
		words.some(Boolean) ? `(${words.filter(Boolean).join(', ')})` : '';

	const entryRow = (entry: Entry, caveat?: string | null): Row => {
		const when = entry.kind === 'decision' && [entry.date ?? entry.session, remarks(caveat)].filter(Boolean).join(' ');
		return {
			kind: entry.kind,
			entry,
			text: line(entry.text, entry.project, when ? `${when}: ` : ''),
			below: below(entry.code),
		};
	};
	const entries = (selected: Selected<Entry>) => {
		const {first, total} = withoutPlaceholders(selected);
		return {first: first.map(entry => entryRow(entry)), total};
	};
	const stated = withoutPlaceholders(memory.decisions);
	const decided = relevance.decisions(stated.first);
	const decisions = decided.map(entry => entryRow(entry, relevance.caveat(survey.sessionNamed(entry.session))));
	const olderDecisions = () =>
		journal
			.entries('decision', {scope, limit})
			.filter(({text}) => !isPlaceholder(text) && !decided.some(entry => entry.text === text))
			.map(entry => entryRow(entry));

	const taskRow = (task: Task): Row => {
		const caveat = task.captured && relevance.caveat(survey.originOf(task), {unlessHere: true});
		const said = remarks(task.priority === 'low' && 'low', task.due && `due ${task.due}`, caveat);
		return {
			kind: 'task',
			task,
			text: line(task.text, task.project, `[${task.id}] ${said && `${said} `}`),
			below: below(task.notes),
		};
	};
	const stale = relevance.staleTodos(leads.map(({session}) => session));
	const staleIds = new Set(stale.map(({id}) => id));
	const due = journal.tasks({scope, dueWithin: dueSoon}).filter(({id}) => !staleIds.has(id));
	const setAside = new Set([...staleIds, ...due.map(({id}) => id)]);
	const open = stale.length > 0 ? journal.tasks({scope, limit: limit + stale.length}) : memory.tasks.first;
	const tasks = (isUrgent: boolean) =>
		open.filter(({id, priority}) => (priority === 'high') === isUrgent && !setAside.has(id)).map(taskRow);
	const urgent =
		journal.countOpenTasks(scope).urgent - [...due, ...stale].filter(({priority}) => priority === 'high').length;

	const recap = ({session, facts, since, isRemote, isOvertaken}: Lead, index: number): List => {
		const {id, project, title, stoppedAt} = session;
		const isBriefed = (text: string) =>
			journal.tasks({text, scope: project ? {project} : scope, limit: 1}).some(task => !staleIds.has(task.id));
		const stop = stoppedAt && !isOvertaken ? [`Stopped at: ${shown(stoppedAt, itemLength)}`] : [];
		const lines = isRemote ? [...stop, `About: ${shown(title, 200)}`] : recapLines(session, isBriefed);
		return {
			title: `${index === 0 ? 'Last session' : 'Before it'}: ${shown(id, 80)}${facts && ` (${shown(facts, 140)})`}`,
			noun: index === 0 ? 'detail' : 'earlier detail',
			floor: 8,
			...all(
				lines
					.toSpliced(1, 0, ...(since ? [`Since then: ${since}`] : []))
					.map(text => ({kind: 'detail', session, text})),
			),
		};
	};
	const unmerged = survey.unmerged(mostBranches).filter(other => other.branch !== branch && !isLead(other.session));
	const branches = unmerged.map(({branch, session}): Row => {
		const lead = `${shown(branch, 60)} ${remarks(session.id, lastActive(session).slice(0, 10))}: `;
		return {kind: 'branch', session, text: line(session.stoppedAt ?? session.title, session.project, lead, 240)};
	});
	const others = relevance.sessions(
		session => isLead(session) || unmerged.some(other => isSameSession(other.session, session)),
	);
	const otherRow = (session: SessionSummary): Row => {
		const facts = remarks(
			session.date && lastActive(session).slice(0, 10),
			relevance.caveat(session) ?? fateLabel(survey.fateOf(session)),
		);
		return {
			kind: 'session',
			session,
			text: line(session.title, session.project, `${session.id}${facts && ` ${facts}`}: `, 120),
		};
	};
	// What an agent asked at the end of a conversation was mostly answered by the next one.
	const asking = [
		...leads
			.filter(({isRemote, session}) => !isRemote && !(session.unreviewed && survey.fateOf(session).state === 'merged'))
			.map(({session}) => session),
		...others.filter(({unreviewed}) => !unreviewed).map(summary => recapOf(journal, summary)),
	];
	const questions = asking.flatMap(session =>
		session
			.texts('open_questions')
			.filter(text => !isPlaceholder(text))
			.slice(0, limit)
			.map((text): Row => ({kind: 'question', session, text: line(text, session.project)})),
	);

	return [
		...leads.map(recap),
		{title: 'Due', noun: 'due task', floor: 8, first: due.slice(0, limit).map(taskRow), total: due.length},
		{title: 'Blockers', noun: 'blocker', floor: 8, asWritten: true, ...entries(memory.blockers)},
		{title: 'Urgent tasks', noun: 'urgent task', floor: 15, first: tasks(true), total: urgent},
		{title: 'Unmerged branches', noun: 'unmerged session', floor: 3, ...all(branches)},
		{title: 'Conventions', noun: 'convention', floor: 15, asWritten: true, ...entries(memory.conventions)},
		{
			title: 'Recent decisions',
			noun: 'decision',
			floor: 10,
			first: decisions,
			total: stated.total,
			older: olderDecisions,
		},
		{
			title: 'Open questions',
			noun: 'question',
			floor: 4,
			...all(questions.filter(({text}, index) => questions.findIndex(row => row.text === text) === index)),
		},
		{title: 'Notes', noun: 'note', floor: 6, asWritten: true, ...entries(memory.notes)},
		{
			title: urgent + due.length > 0 ? 'Other open tasks' : 'Open tasks',
			noun: 'task',
			floor: 10,
			first: tasks(false),
			total: memory.tasks.total - urgent - setAside.size,
		},
		{title: 'Other recent sessions', noun: 'session', floor: 4, ...all(others.map(otherRow))},
	];
}

/** In a file of ours "None" is an item, since a command may have written it; an agent need not hear it. */
function withoutPlaceholders({first, total}: Selected<Entry>): Selected<Entry> {
	const kept = first.filter(({text}) => !isPlaceholder(text));
	return {first: kept, total: total - first.length + kept.length};
}
