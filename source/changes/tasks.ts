import {isConsolidatedArchive} from '../formats/layout.js';
import {Refusal} from '../model/errors.js';
import {mentionTime} from '../model/fold-tasks.js';
import type {Journal} from '../model/journal.js';
import {isClosed, type Mention, type Priority, type Task, type TaskState, taskStates} from '../model/task.js';
import {counted, quoted} from '../model/text.js';
import {addSeconds} from '../model/time.js';
import {acceptText} from './accept-text.js';
import {addStandingItems, editItems, type ItemEdit, type StandingItem} from './standing.js';
import {projectOf, type Target} from './target.js';
import type {Change, Workspace} from './workspace.js';

/** Enough to find a task again under the lock, where it may differ from the one that was shown. */
type TaskRef = Pick<Task, 'text' | 'project'>;

/** The task that a mention of this text in this project is part of. */
export function taskNamed(journal: Journal, {text, project}: TaskRef): Task | undefined {
	const tasks = journal.tasks({text, states: taskStates, scope: project ? {project, withShared: true} : undefined});
	if (tasks.length < 2) return tasks[0];
	return tasks.find(task => journal.mentions(task).some(mention => mention.project === null)) ?? tasks[0];
}

function current(work: Workspace, ref: TaskRef): Task {
	const task = taskNamed(work.journal, ref);
	if (!task)
		throw new Refusal(`The task ${quoted(ref.text)} is no longer in the store; \`ctx tasks --all\` lists what is.`);
	return task;
}

/** A stamp later than all these mentions, even if one of them is dated in the future or the clock was set back. */
export function stampAfter(mentions: readonly Mention[], earliest: string): string {
	const latest = mentions.map(mentionTime).sort().at(-1) ?? '';
	if (latest < earliest) return earliest;
	return latest < '1970' ? '1970-01-01 00:00:00' : addSeconds(latest, 1);
}

export type TaskUpdate = {task: Task; state?: TaskState; priority?: Priority};

/** Changes the line of each task's latest mention, and stamps it so that it stays the latest. */
export function updateTasks(work: Workspace, updates: readonly TaskUpdate[]): void {
	const edits: ItemEdit[] = [];
	const additions: StandingItem[] = [];
	for (const {task, state = task.state, priority = task.priority} of updates) {
		const mentions = work.journal.mentions(task);
		const latest = mentions.at(-1) as Mention;
		const isNew = state !== task.state || priority !== task.priority;
		if (!isNew && !latest.capturedOn) continue;
		const statesPriority = latest.priority !== null || priority !== task.priority;
		const isReadOnly = isConsolidatedArchive(latest.path);
		const stamp = stampAfter(
			isReadOnly ? mentions : mentions.slice(0, -1),
			[work.now, latest.stamp ?? ''].sort()[1] as string,
		);
		const change = {state, priority: statesPriority ? priority : null, stamp};
		if (isReadOnly) additions.push({section: 'tasks_pending', text: task.text, project: task.project, ...change});
		else edits.push({path: latest.path, line: latest.line, change});
	}
	editItems(work, edits);
	addStandingItems(work, additions);
}

const described = (tasks: readonly Task[]) => (tasks.length === 1 ? tasks[0]?.text : counted(tasks.length, 'task'));

export const setTaskState =
	(refs: readonly TaskRef[], state: TaskState): Change<Task[]> =>
	work => {
		const tasks = [...new Map(refs.map(ref => current(work, ref)).map(task => [task.id, task])).values()];
		updateTasks(
			work,
			tasks.map(task => ({task, state})),
		);
		const opened = tasks.some(task => isClosed(task.state)) ? 'Reopened' : 'Confirmed';
		const verb = tasks.every(task => task.state === state)
			? `Already ${state}`
			: {done: 'Done', dropped: 'Dropped', unconfirmed: 'Unconfirmed', open: opened}[state];
		return {summary: `${verb}: ${described(tasks)}`, value: tasks.map(task => current(work, task))};
	};

export const setTaskPriorities =
	(changes: ReadonlyArray<{task: TaskRef; priority: Priority}>): Change<Task[]> =>
	work => {
		const updates = changes.map(({task, priority}) => ({task: current(work, task), priority}));
		updateTasks(work, updates);
		const tasks = updates.map(({task}) => current(work, task));
		const levels = new Set(tasks.map(task => task.priority));
		return {
			summary: `Priority ${levels.size === 1 ? tasks[0]?.priority : 'changed'}: ${described(tasks)}`,
			value: tasks,
		};
	};

/** A task that is already there is opened again rather than written twice. */
export const addTask =
	(typed: string, target: Target, priority?: Priority): Change<Task> =>
	work => {
		const ref = {text: acceptText(work, typed, 'task'), project: projectOf(work, target)};
		const known = taskNamed(work.journal, ref);
		if (known && (known.project !== null || ref.project === null)) {
			updateTasks(work, [{task: known, state: 'open', priority}]);
		} else {
			const stamp = stampAfter(known ? work.journal.mentions(known) : [], work.now);
			addStandingItems(work, [
				{...ref, section: 'tasks_pending', state: 'open', priority: priority ?? known?.priority ?? 'medium', stamp},
			]);
		}
		const verb = !known ? 'Added' : known.state === 'open' ? 'Already open' : 'Reopened';
		return {summary: `${verb}: ${ref.text}`, value: current(work, ref)};
	};

/** Rewrites every mention. If the new text is another task's, the two become one, in this one's state. */
export const rewordTask =
	(ref: TaskRef, typed: string): Change<Task> =>
	work => {
		const task = current(work, ref);
		const text = acceptText(work, typed, 'task');
		const mentions = work.journal.mentions(task);
		const fixed = mentions.find(({path}) => isConsolidatedArchive(path));
		if (fixed) throw new Refusal(`The task stands in ${fixed.path}, which ctx never writes; reword it there by hand.`);
		editItems(
			work,
			mentions.map(({path, line}) => ({path, line, change: {text}})),
		);
		const reworded = {text, project: task.project};
		updateTasks(work, [{task: current(work, reworded), state: task.state, priority: task.priority}]);
		return {summary: `Reworded: ${text}`, value: current(work, reworded)};
	};
