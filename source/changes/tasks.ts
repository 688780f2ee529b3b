import {isConsolidatedArchive, layout} from '../formats/layout.js';
import type {DetailsChange} from '../formats/markdown/details.js';
import {Refusal} from '../model/errors.js';
import {mentionTime} from '../model/fold-tasks.js';
import type {Journal} from '../model/journal.js';
import {sameProject} from '../model/project.js';
import {
	isClosed,
	type Mention,
	type Priority,
	type Task,
	type TaskDetails,
	type TaskState,
	taskStates,
} from '../model/task.js';
import {counted, quoted} from '../model/text.js';
import {addSeconds} from '../model/time.js';
import {acceptText} from './accept-text.js';
import {addStandingItems, editItems, type ItemEdit, type StandingItem} from './standing.js';
import {projectOf, requireOwn, type Target} from './target-project.js';
import type {Change, Workspace} from './workspace.js';

/** Enough to find a task again under the lock, where it may differ from the one that was shown. */
type TaskRef = Pick<Task, 'text' | 'project'>;

const wasForAll = (journal: Journal, task: Task) => journal.mentions(task).some(({project}) => project === null);

/** The task that a mention of this text in this project is part of. */
export function taskNamed(journal: Journal, {text, project}: TaskRef): Task | undefined {
	const tasks = journal.tasks({text, states: taskStates, scope: project ? {project, withShared: true} : undefined});
	if (tasks.length < 2) return tasks[0];
	return (
		tasks.find(task => sameProject(task.project, project)) ?? tasks.find(task => wasForAll(journal, task)) ?? tasks[0]
	);
}

function current(work: Workspace, ref: TaskRef): Task {
	const task = taskNamed(work.journal, ref);
	if (!task)
		throw new Refusal(`The task ${quoted(ref.text)} is no longer in the store; \`ctx tasks --all\` lists what is.`);
	return task;
}

const distinctTasks = (work: Workspace, refs: readonly TaskRef[]) => [
	...new Map(refs.map(ref => current(work, ref)).map(task => [task.id, task])).values(),
];

/** A stamp later than all these mentions, even if one of them is dated in the future or the clock was set back. */
export function stampAfter(mentions: readonly Mention[], earliest: string): string {
	const latest = mentions.map(mentionTime).sort().at(-1) ?? '';
	if (latest < earliest) return earliest;
	return latest < '1970' ? '1970-01-01 00:00:00' : addSeconds(latest, 1);
}

export type TaskUpdate = DetailsChange & {task: Task; state?: TaskState; priority?: Priority};

/** What an update leaves of the details that it names, once those that the task already has are taken out. */
function newDetails({
	task,
	due,
	added = [],
	removed = [],
}: TaskUpdate): Required<Omit<DetailsChange, 'due'>> & DetailsChange {
	return {
		due: due === task.due ? undefined : due,
		added: [...new Set(added)].filter(note => !task.notes.includes(note)),
		removed: removed.filter(note => task.notes.includes(note)),
	};
}

export function changesTask(update: TaskUpdate): boolean {
	const {task, state = task.state, priority = task.priority} = update;
	const {due, added, removed} = newDetails(update);
	return state !== task.state || priority !== task.priority || due !== undefined || added.length + removed.length > 0;
}

/** Changes the line of each task's latest mention, and stamps it so that it stays the latest. */
export function updateTasks(work: Workspace, updates: readonly TaskUpdate[]): void {
	const edits: ItemEdit[] = [];
	const additions: StandingItem[] = [];
	for (const update of updates) {
		const {task, state = task.state, priority = task.priority} = update;
		const mentions = work.journal.mentions(task);
		const latest = mentions.at(-1) as Mention;
		if (!changesTask(update) && !latest.capturedOn) continue;
		const statesPriority = latest.priority !== null || priority !== task.priority;
		const isReadOnly = isConsolidatedArchive(latest.path);
		const stamp = stampAfter(
			isReadOnly ? mentions : mentions.slice(0, -1),
			[work.now, latest.stamp ?? ''].sort()[1] as string,
		);
		const change = {state, priority: statesPriority ? priority : null, stamp};
		const {due, added, removed} = newDetails(update);
		// A task has one date, so an earlier mention gives up its own.
		for (const {path, line, ...own} of mentions) {
			const loses = (due !== undefined && own.due) || own.notes.some(note => removed.includes(note));
			if (loses && !isConsolidatedArchive(path))
				edits.push({path, line, details: {due: due === undefined ? due : null, removed}});
		}
		const details = (due || added.length > 0) && {details: {due, added, removed}};
		const {text, project} = task;
		if (isReadOnly) additions.push({section: 'tasks_pending', text, project, due, notes: [...added], ...change});
		else edits.push({path: latest.path, line: latest.line, change, ...details});
	}
	editItems(work, edits);
	addStandingItems(work, additions);
}

const described = (tasks: readonly Task[]) => (tasks.length === 1 ? tasks[0]?.text : counted(tasks.length, 'task'));

export const setTaskState =
	(refs: readonly TaskRef[], state: TaskState): Change<Task[]> =>
	work => {
		const tasks = distinctTasks(work, refs);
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

/** A date of null takes it away. */
export const setTaskDue =
	(refs: readonly TaskRef[], due: string | null): Change<Task[]> =>
	work => {
		const tasks = distinctTasks(work, refs);
		updateTasks(
			work,
			tasks.map(task => ({task, due})),
		);
		const summary = `${due ? `Due ${due}` : 'No due date'}: ${described(tasks)}`;
		return {summary, value: tasks.map(task => current(work, task))};
	};

export const addTaskNote =
	(ref: TaskRef, typed: string): Change<Task> =>
	work => {
		const task = current(work, ref);
		requireOwn(work, task);
		const note = acceptText(work, typed, 'note');
		updateTasks(work, [{task, added: [note]}]);
		return {
			summary: `${task.notes.includes(note) ? 'Already noted' : 'Noted'}: ${task.text}`,
			value: current(work, task),
		};
	};

/** A task that no session of its old project mentions any more takes its lines in STANDING.md along. */
export function moveStandingLines(work: Workspace, task: Task, project: string | null): void {
	const left = work.journal.mentions(task).filter(mention => mention.project && !sameProject(mention.project, project));
	if (left.some(mention => mention.session)) return;
	editItems(
		work,
		left.map(({line}) => ({path: layout.standing, line, change: null})),
	);
	addStandingItems(
		work,
		left.map(mention => ({...mention, section: 'tasks_pending', project})),
	);
}

/** The task that adding these words opens again. One that is open for all stays so, and `forAll` makes it so. */
function taskToReuse(work: Workspace, ref: TaskRef, forAll: boolean): Task | undefined {
	if (forAll)
		for (const task of work.journal.tasks({text: ref.text, states: taskStates})) moveStandingLines(work, task, null);
	const known = taskNamed(work.journal, ref);
	if (known?.project) return forAll ? undefined : known;
	return ref.project === null || known?.state === 'open' ? known : undefined;
}

/** A task that is already there is opened again rather than written twice. */
export const addTask =
	(
		typed: string,
		target: Target,
		priority?: Priority,
		{due, notes: typedNotes = []}: Partial<TaskDetails> = {},
	): Change<Task> =>
	work => {
		const ref = {text: acceptText(work, typed, 'task'), project: projectOf(work, target)};
		const notes = [...new Set(typedNotes.map(note => acceptText(work, note, 'note')))];
		const known = taskNamed(work.journal, ref);
		const reused = taskToReuse(work, ref, target.project === null);
		if (reused) {
			if (notes.length > 0) requireOwn(work, reused);
			updateTasks(work, [{task: reused, state: 'open', priority, due, added: notes}]);
		} else {
			const stamp = stampAfter(known ? work.journal.mentions(known) : [], work.now);
			const marks = {state: 'open', priority: priority ?? known?.priority ?? 'medium', stamp, due, notes} as const;
			addStandingItems(work, [{...ref, section: 'tasks_pending', ...marks}]);
		}
		const task = current(work, ref);
		const whose = ref.project && !task.project ? ' for all projects' : '';
		const verb = known && known.state !== 'open' ? 'Reopened' : known?.id === task.id ? 'Already open' : 'Added';
		return {summary: `${verb}${whose}: ${ref.text}`, value: task};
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
