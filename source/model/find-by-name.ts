import {didYouMean} from './edit-distance.js';
import type {Entry, EntryKind} from './entry.js';
import {Refusal, refusalWith, type WayOut} from './errors.js';
import type {Journal} from './journal.js';
import {type Scope, sameProject} from './project.js';
import type {SessionSummary} from './session.js';
import {type Task, type TaskState, taskStates} from './task.js';
import {oneLine, quoted, shorten, textKey, unaccented} from './text.js';

// Turning what a person typed into the one thing that they mean.

const shownCandidates = 12;

function ambiguous(typed: string, noun: string, wayOut: string | WayOut, candidates: string[]): Refusal {
	const rest = candidates.length - shownCandidates;
	const ways = typeof wayOut === 'string' ? {command: wayOut, tool: wayOut} : wayOut;
	return refusalWith(`${quoted(typed)} fits ${candidates.length} ${noun}s, so nothing was changed`, ways, [
		...candidates.slice(0, shownCandidates),
		...(rest > 0 ? [`and ${rest} more`] : []),
	]);
}

const holding = <T extends {text: string}>(things: T[], piece: string): T[] => {
	const wanted = unaccented(textKey(piece));
	return wanted === '' ? [] : things.filter(thing => unaccented(textKey(thing.text)).includes(wanted));
};

const withProject = ({text, project}: Task | Entry) => `${shorten(text, 100)}${project ? ` (${project})` : ''}`;

export function numberNamed(typed: string): number | null {
	const digits = /^(?:session-|#)?(\d{1,9})$/i.exec(typed)?.[1];
	return digits ? Number(digits) : null;
}

/** All the sessions that `7`, `007`, `session-007`, a whole id or `last` may mean, the likeliest first. */
export function sessionsNamed(journal: Journal, typed: string, scope?: Scope): SessionSummary[] {
	const name = oneLine(typed).replace(/\.md$/i, '');
	if (name.toLowerCase() === 'last') return journal.sessions({scope, limit: 1});
	const exact = journal.sessions({scope, id: name});
	if (exact.length > 0) return exact.sort((one, other) => Number(one.archived) - Number(other.archived));
	const number = numberNamed(name);
	const numbered = number === null ? [] : journal.sessions({scope, number});
	return numbered.sort((one, other) => one.id.length - other.id.length);
}

const unknownSession = (typed: string): Refusal =>
	refusalWith(`There is no session ${quoted(typed)}`, {
		command: '`ctx sessions` lists them',
		tool: 'the briefing and search name them',
	});

export function findSession(journal: Journal, typed: string, scope?: Scope): SessionSummary {
	const sessions = sessionsNamed(journal, typed, scope);
	const [first] = sessions;
	if (!first && journal.countSessions() === 0)
		throw refusalWith('There are no sessions yet', {
			command: 'write one with `ctx new`',
			tool: 'record_summary begins one',
		});
	if (!first) throw unknownSession(typed);
	if (sessions.every(({id}) => id === first.id)) return first;
	throw ambiguous(
		typed,
		'session',
		'give the whole id',
		sessions.map(({id, title}) => `${id}  ${title}`),
	);
}

export type TaskQuery = {
	scope?: Scope;
	/** Settles a tie between projects that each have a task of the very same text. */
	nearby?: string | null;
	/** The states in which the task is looked for first. */
	likely?: readonly TaskState[];
};

/** A task by its id, its whole text, or a piece that fits only one. */
export function findTask(journal: Journal, typed: string, query: TaskQuery = {}): Task {
	const {scope, nearby, likely = ['open', 'unconfirmed']} = query;
	const text = oneLine(typed);
	const sameText = () => {
		const tasks = journal.tasks({scope, text, states: taskStates});
		const here = tasks.filter(task => nearby && sameProject(task.project, nearby));
		const inLikelyState = tasks.filter(task => likely.includes(task.state));
		return [here, inLikelyState, tasks].find(found => found.length > 0) ?? [];
	};
	const attempts = [
		() => journal.tasks({scope, id: text.toLowerCase(), states: taskStates}),
		sameText,
		() => holding(journal.tasks({scope, states: likely}), text),
		() => holding(journal.tasks({scope, states: taskStates.filter(state => !likely.includes(state))}), text),
	];
	for (const attempt of attempts) {
		const tasks = attempt();
		if (tasks.length > 1) {
			throw ambiguous(
				typed,
				'task',
				'give one of these ids',
				tasks.map(task => `${task.id}  ${withProject(task)}`),
			);
		}
		if (tasks[0]) return tasks[0];
	}
	throw refusalWith(`No task fits ${quoted(typed)}`, {
		command: '`ctx tasks --all` lists them',
		tool: 'list_tasks lists them',
	});
}

/** An entry by its whole text or a piece of it. The same text in one project is one entry, however often it stands. */
export function findEntry(
	journal: Journal,
	kind: EntryKind,
	typed: string,
	{scope, nearby}: Omit<TaskQuery, 'likely'> = {},
): Entry {
	const text = oneLine(typed);
	const exact = journal.entries(kind, {scope, text});
	const here = exact.filter(entry => nearby && sameProject(entry.project, nearby));
	const found = here.length > 0 ? here : exact.length > 0 ? exact : holding(journal.entries(kind, {scope}), text);
	const distinct = [...new Map(found.map(entry => [`${entry.project}\n${textKey(entry.text)}`, entry])).values()];
	if (distinct.length > 1)
		throw ambiguous(
			typed,
			kind,
			{command: 'give more of its text, or --project', tool: 'give more of its text'},
			distinct.map(withProject),
		);
	if (!found[0])
		throw refusalWith(`No ${kind} fits ${quoted(typed)}`, {
			command: '`ctx search` may find its wording',
			tool: 'search may find its wording',
		});
	return found[0];
}

export function findProject(journal: Journal, typed: string): string {
	const name = journal.projectNamed(oneLine(typed));
	if (name !== null) return name;
	const wayOut =
		didYouMean(
			typed,
			journal.projects().map(project => project.name),
		) ?? '`ctx projects` lists them.';
	throw new Refusal(`There is no project ${quoted(typed)}; ${wayOut}`);
}
