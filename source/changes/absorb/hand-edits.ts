import type {Statement} from '../../formats/derived/statement.js';
import type {Entry} from '../../model/entry.js';
import {isClosed, type Priority, type Task, type TaskState} from '../../model/task.js';
import {strike} from '../entries.js';
import {addStandingItems, type StandingItem} from '../standing.js';
import {stampAfter, type TaskUpdate, updateTasks} from '../tasks.js';
import type {Workspace} from '../workspace.js';
import {differences} from './differences.js';
import {claim, type EditedFile} from './edited-file.js';
import {absorbRows} from './edited-rows.js';
import {entriesOf, impliedOwner, isKnown, ownerOf, taskOf} from './recognise.js';
import {standingItemOf, statementKey} from './take-in.js';

type Marks = {state?: TaskState | null; priority?: Priority | null};

const lineKey = ({path, line}: Entry) => `${path}:${line}`;

/** Gathers what the edited lines mean, so that all are judged against the same truth files. */
class LineEdits {
	private readonly updates = new Map<string, TaskUpdate>();
	private readonly struck = new Map<string, Entry>();
	private readonly items: StandingItem[] = [];
	/** The tasks and entries that an added line stands for, and which a deleted one therefore does not take along. */
	private readonly stillListed = new Set<string>();

	constructor(
		private readonly work: Workspace,
		private readonly file: EditedFile,
	) {}

	add(line: Statement, rewords?: Statement): void {
		const {journal} = this.work;
		// A line seldom names its project, and what has none is handed to every project's agent.
		const project = line.project ?? (rewords && ownerOf(journal, rewords)) ?? impliedOwner(journal, line);
		if (line.kind === 'task') this.addTask(line, project);
		else this.addEntry(line, project);
	}

	change(old: Statement, line: Statement): void {
		if (line.kind !== 'task') {
			if (line.struck) this.withdraw(line);
			return;
		}
		const task = taskOf(this.work.journal, line);
		if (!task) this.addTask(line, line.project);
		else {
			this.mark(task, line, {
				state: line.state === old.state ? null : line.state,
				priority: line.priority === old.priority ? null : line.priority,
			});
		}
	}

	/** Decisions and sessions leave the file by growing old, so deleting one says nothing. Rewording a decision does. */
	delete(line: Statement, rewording?: Statement): void {
		if (line.kind === 'task') {
			const task = taskOf(this.work.journal, line);
			if (task && !isClosed(task.state) && !this.stillListed.has(task.id))
				this.mark(task, line, {state: rewording?.state === 'done' ? 'done' : 'dropped'});
		} else if (line.kind !== 'decision' || (rewording?.since && rewording.since === line.since)) this.withdraw(line);
	}

	/** Returns how many edits there were. */
	apply(): number {
		const updates = [...this.updates.values()].filter(
			({task, state = task.state, priority = task.priority}) => state !== task.state || priority !== task.priority,
		);
		// Both of these go by line numbers, so nothing may be inserted before they are done.
		strike(this.work, [...this.struck.values()]);
		updateTasks(this.work, updates);
		addStandingItems(this.work, this.items);
		return updates.length + this.struck.size + this.items.length;
	}

	private addTask(line: Statement, project: string | null): void {
		const {journal, now} = this.work;
		const task = taskOf(journal, line);
		if (task) this.stillListed.add(task.id);
		if (!task || (this.file.original && line.project && !task.project)) {
			this.claimMarks(line, line);
			this.keep(line, project, stampAfter(task ? journal.mentions(task) : [], now));
		} else if (this.file.original) this.mark(task, line, line);
		else if (line.state && isClosed(line.state) && !isClosed(task.state)) this.mark(task, line, {state: line.state});
	}

	private addEntry(line: Statement, project: string | null): void {
		const standing = entriesOf(this.work.journal, line).filter(entry => !entry.struck);
		for (const entry of standing) this.stillListed.add(lineKey(entry));
		// Only the original tells a withdrawn entry that was typed again from one that was never taken out.
		const isNew = this.file.original ? standing.length === 0 : !isKnown(this.work.journal, line);
		if (isNew) this.keep(line, project, this.work.now);
	}

	private keep(line: Statement, project: string | null, stamp: string): void {
		if (!line.looksLikeNoise && claim(this.file, statementKey(line)))
			this.items.push(standingItemOf({...line, project}, stamp));
	}

	private withdraw(line: Statement): void {
		if (!claim(this.file, statementKey(line), 'struck')) return;
		for (const entry of entriesOf(this.work.journal, line)) {
			if (!entry.struck && !this.stillListed.has(lineKey(entry))) this.struck.set(lineKey(entry), entry);
		}
	}

	private mark(task: Task, line: Statement, marks: Marks): void {
		this.updates.set(task.id, {...this.updates.get(task.id), task, ...this.claimMarks(line, marks)});
	}

	/** Those of the marks that have not been taken from this line before. */
	private claimMarks(line: Statement, {state, priority}: Marks): Omit<TaskUpdate, 'task'> {
		const isNew = (mark: string) => claim(this.file, statementKey(line), mark);
		return {...(state && isNew(state) && {state}), ...(priority && isNew(priority) && {priority})};
	}
}

/** Moves the edits to a derived file into the truth files, and counts them. */
export function absorbHandEdits(work: Workspace, file: EditedFile): number {
	const rows = absorbRows(work, file);
	const {added, changed, deleted} = differences(file);
	const edits = new LineEdits(work, file);
	for (const {next, rewords} of added) edits.add(next, rewords);
	for (const {old, next} of changed) edits.change(old, next);
	for (const old of deleted) edits.delete(old, added.find(({rewords}) => rewords === old)?.next);
	return rows + edits.apply();
}
