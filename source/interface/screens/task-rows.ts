import type {Journal} from '../../model/journal.js';
import type {Scope} from '../../model/project.js';
import {type Task, taskStates} from '../../model/task.js';

const taskGroups = ['high', 'medium', 'low', 'unconfirmed', 'done', 'dropped'] as const;
export type TaskGroup = (typeof taskGroups)[number];

/** A row without a task stands for the unconfirmed ones, folded or not. */
export type TaskRow = {group: TaskGroup; task: Task | null};

export const foldKey = 'fold';

const groupOf = ({state, priority}: Task): TaskGroup => (state === 'open' ? priority : state);

/** The order of the Tasks screen. While it is in sight, no row moves because it was ticked, dropped or confirmed. */
export class TaskOrder {
	private readonly ranks = new Map<string, number>();
	private readonly held = new Map<string, TaskGroup>();

	/** Keeps a row in its group, whatever becomes of its task. */
	hold({group, task}: TaskRow): void {
		if (task) this.held.set(task.id, group);
	}

	release({id}: Task): void {
		this.held.delete(id);
	}

	/** A reworded task has a new id. */
	inherit(old: Task, next: Task): void {
		const [rank, group] = [this.ranks.get(old.id), this.held.get(old.id)];
		if (rank !== undefined) this.ranks.set(next.id, rank);
		if (group) this.held.set(next.id, group);
	}

	rows(
		journal: Journal,
		scope: Scope | undefined,
		{isUnfolded, showsClosed}: {isUnfolded: boolean; showsClosed: boolean},
	): TaskRow[] {
		const states = taskStates.filter(state => state === 'open' || (state === 'unconfirmed' ? isUnfolded : showsClosed));
		const tasks = new Map(journal.tasks({scope, states}).map(task => [task.id, task]));
		for (const id of this.held.keys()) {
			const [task] = tasks.has(id) ? [] : journal.tasks({scope, id, states: taskStates});
			if (task) tasks.set(id, task);
		}
		// What is new comes first in its group.
		for (const id of [...tasks.keys()].reverse()) if (!this.ranks.has(id)) this.ranks.set(id, -this.ranks.size);

		const rows: TaskRow[] = [...tasks.values()].map(task => ({task, group: this.held.get(task.id) ?? groupOf(task)}));
		if (journal.countTasks(scope).unconfirmed > 0 || rows.some(({group}) => group === 'unconfirmed'))
			rows.push({group: 'unconfirmed', task: null});
		const rank = ({task}: TaskRow) => (task ? (this.ranks.get(task.id) ?? 0) : Number.MIN_SAFE_INTEGER);
		return rows
			.filter(({group, task}) => isUnfolded || group !== 'unconfirmed' || !task)
			.sort((one, other) => taskGroups.indexOf(one.group) - taskGroups.indexOf(other.group) || rank(one) - rank(other));
	}
}
