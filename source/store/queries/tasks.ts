import type {TaskFilter} from '../../model/journal.js';
import {type Scope, sameProject} from '../../model/project.js';
import {
	type Mention,
	type OpenTaskCounts,
	type Priority,
	priorities,
	type Task,
	type TaskCounts,
	type TaskState,
	taskStates,
} from '../../model/task.js';
import {textKey} from '../../model/text.js';
import {addDays} from '../../model/time.js';
import type {Database} from '../../system/database.js';
import {foldTexts, neverDue} from '../index/task-table.js';
import {Conditions, noLimit} from './conditions.js';

type Row = Omit<Task, 'priority' | 'sessions' | 'state' | 'notes'> & {
	rank: number;
	sessions: string;
	notes: string | null;
};

/** A captured todo lapses with the calendar, while its row stays as it is. */
export function inState(state: TaskState, today: string): Conditions {
	const where = new Conditions();
	if (state === 'open') return where.add("state = 'open' AND (lapsesOn IS NULL OR lapsesOn > ?)", today);
	if (state === 'unconfirmed')
		return where.add("state IN ('open', 'unconfirmed') AND (state = 'unconfirmed' OR lapsesOn <= ?)", today);
	return where.add('state = ?', state);
}

export function listTasks(db: Database, today: string, filter: TaskFilter = {}): Task[] {
	const {scope, states = ['open'], id, text, captured: origin, dueWithin, limit} = filter;
	const lastDay = dueWithin === undefined ? undefined : addDays(today, dueWithin);
	const index = id === undefined ? (text === undefined ? 'tasks_by_urgency' : 'tasks_by_text') : 'tasks_by_id';
	const tasks: Task[] = [];
	for (const state of taskStates.filter(known => states.includes(known))) {
		const where = inState(state, today)
			.scope(scope)
			.add('id = ?', id)
			.add('lapsesOn IS NOT NULL AND captured = ?', origin)
			.add('rank IN (0, 1, 2) AND due <= ?', lastDay)
			.add('textKey = ?', text === undefined ? text : textKey(text));
		const rows = db.all<Row>(
			`SELECT id, text, rank, project, since, sinceDate, sessions, captured, due, notes FROM tasks INDEXED BY ${index}
			WHERE ${where.sql} ORDER BY ${lastDay ? 'due, rank' : 'rank, due'}, recency DESC LIMIT ?`,
			...where.values,
			limit === undefined ? noLimit : limit - tasks.length,
		);
		for (const {id, text, rank, project, since, sinceDate, sessions, captured, due, notes} of rows) {
			tasks.push({
				id,
				text,
				priority: priorities[rank] as Priority,
				state,
				project,
				since,
				sinceDate,
				sessions: JSON.parse(sessions),
				captured,
				due: due === neverDue ? null : due,
				notes: notes ? JSON.parse(notes) : [],
			});
		}
	}
	return tasks;
}

const count = (db: Database, where: Conditions, scope?: Scope) =>
	db.value<number>(`SELECT count(*) FROM tasks WHERE ${where.scope(scope).sql}`, ...where.values) ?? 0;

export const countOpenTasks = (db: Database, today: string, scope?: Scope): OpenTaskCounts => ({
	open: count(db, inState('open', today), scope),
	urgent: count(db, inState('open', today).add('rank = 0'), scope),
	due: count(db, inState('open', today).add('rank IN (0, 1, 2) AND due <= ?', today), scope),
});

export function countTasks(db: Database, today: string, scope?: Scope): TaskCounts {
	const {open, urgent, due} = countOpenTasks(db, today, scope);
	const inAll = (state: TaskState) => count(db, inState(state, today), scope);
	return {open, unconfirmed: inAll('unconfirmed'), done: inAll('done'), dropped: inAll('dropped'), urgent, due};
}

export function mentionsOf(db: Database, task: Task): Mention[] {
	const key = textKey(task.text);
	return (
		foldTexts(db, [key])
			.get(key)
			?.find(({project}) => sameProject(project, task.project))?.mentions ?? []
	);
}
