import type {DerivedContent, ProjectRow, Statement} from '../../formats/derived/parse.js';
import type {Entry} from '../../model/entry.js';
import {contentHash} from '../../model/hash.js';
import {projectKey} from '../../model/project.js';
import {isClosed, taskStates} from '../../model/task.js';
import {strike} from '../entries.js';
import {writeNextActions, writeStatus} from '../projects.js';
import {addStandingItems, type StandingItem} from '../standing.js';
import {type TaskUpdate, updateTasks} from '../tasks.js';
import type {Workspace} from '../workspace.js';
import {asNote, entriesOf, isKnown, isLossy, taskOf} from './recognise.js';
import {mergeRows, projectOfRow, standingItemOf, statementKey, takeRow, wholeAction} from './take-in.js';

export type EditedFile = {
	content: DerivedContent;
	/** What we had written. Without it, nothing is taken as dropped or reopened. */
	original: DerivedContent | null;
	/** Edits already taken from this version of the file, which an editor's stale buffer may bring back. */
	absorbed: Set<string>;
};

/** Whether an edit is seen for the first time; from now on it is not. */
function isFresh({absorbed}: EditedFile, edit: unknown): boolean {
	const key = contentHash(JSON.stringify(edit));
	return !absorbed.has(key) && Boolean(absorbed.add(key));
}

function sharesWords(one: string, other: string): boolean {
	const words = (text: string) => new Set(text.toLowerCase().split(/\s+/));
	const [own, others] = [words(one), words(other)];
	return (
		one.slice(0, 20) === other.slice(0, 20) ||
		[...own].filter(word => others.has(word)).length * 2 >= Math.min(own.size, others.size)
	);
}

type Difference = {old?: Statement; next?: Statement};

function differences({content, original}: EditedFile): Difference[] {
	const before = new Map(original?.statements.map(statement => [statementKey(statement), statement]));
	const after = new Set(content.statements.map(statementKey));
	const gone = new Set([...before.values()].filter(old => !after.has(statementKey(old))));
	const changed = content.statements.flatMap((next): Difference[] => {
		const old = before.get(statementKey(next));
		if (old)
			return old.state === next.state && old.priority === next.priority && old.struck === next.struck
				? []
				: [{old, next}];
		if (next.looksLikeNoise) return [];
		// A line that lost or gained only its project's name is the same line.
		const twin = [...gone].find(lost => statementKey({...lost, project: null}) === statementKey(next));
		if (twin && gone.delete(twin)) return [{old: twin, next: {...next, project: twin.project}}];
		// We cannot tell what a rewording means for the part that was not shown, so both are kept.
		const lossy = [...gone].find(
			lost => lost.kind === next.kind && isLossy(lost.text) && sharesWords(lost.text, next.text),
		);
		if (lossy && gone.delete(lossy)) return [{next: {...asNote(next), project: next.project ?? lossy.project}}];
		return [{next: original && next.kind === 'session' ? asNote(next) : next}];
	});
	return [...[...gone].map(old => ({old})), ...changed];
}

function absorbStatements(work: Workspace, file: EditedFile): number {
	const {journal} = work;
	const updates = new Map<string, TaskUpdate>();
	const struck: Entry[] = [];
	const added = new Map<string, StandingItem>();
	for (const {old, next} of differences(file)) {
		const statement = (next ?? old) as Statement;
		if (statement.kind === 'task') {
			const task = taskOf(journal, statement);
			if (!task) {
				if (next && isFresh(file, statementKey(next))) added.set(statementKey(next), standingItemOf(next, work.now));
				continue;
			}
			let state = next ? (old?.state === next.state ? undefined : (next.state ?? undefined)) : 'dropped';
			if ((!next || !file.original) && (isClosed(task.state) || !state || !isClosed(state))) state = undefined;
			const priority =
				next && file.original && next.priority !== old?.priority ? (next.priority ?? undefined) : undefined;
			if (state && !isFresh(file, [statementKey(statement), state])) state = undefined;
			const update = {
				...updates.get(task.id),
				task,
				...(state && {state}),
				...(priority && isFresh(file, [statementKey(statement), priority]) && {priority}),
			};
			if ((update.state ?? task.state) !== task.state || (update.priority ?? task.priority) !== task.priority)
				updates.set(task.id, update);
		} else if (next && !old) {
			const isBack =
				file.original &&
				statement.kind !== 'session' &&
				entriesOf(journal, statement.kind, next).every(entry => entry.struck);
			if ((isBack || !isKnown(journal, next)) && isFresh(file, statementKey(next)))
				added.set(statementKey(next), standingItemOf(next, work.now));
		} else if (statement.kind !== 'session' && (next ? next.struck : statement.kind !== 'decision')) {
			const places = entriesOf(journal, statement.kind, statement).filter(entry => !entry.struck);
			if (isFresh(file, [statementKey(statement), 'struck'])) struck.push(...places);
		}
	}
	// Both of these go by line numbers, so nothing may be inserted before they are done.
	strike(work, struck);
	updateTasks(work, [...updates.values()]);
	addStandingItems(work, [...added.values()]);
	return updates.size + struck.length + added.size;
}

function absorbRow(work: Workspace, file: EditedFile, row: ProjectRow, old: ProjectRow | undefined): boolean {
	if (JSON.stringify([row.status, row.nextActions]) === JSON.stringify([old?.status, old?.nextActions])) return false;
	const project = projectOfRow(work, row);
	if (!project) {
		if (!isFresh(file, row)) return false;
		takeRow(work, row);
		return true;
	}
	const status =
		old && row.status !== old.status && row.status !== project.status && isFresh(file, [row.name, row.status])
			? row.status
			: null;
	if (status) writeStatus(work, project.name, status);

	const own = project.hasOwnNextActions ? project.nextActions : [];
	const tasks = () => work.journal.tasks({scope: {project: project.name}, states: taskStates}).map(({text}) => text);
	const whole = (cell: string) => wholeAction(own, cell) ?? wholeAction(tasks(), cell);
	// Actions that the cell did not show stay, as do all of them if we cannot tell what it showed.
	const actions = old
		? [
				...row.nextActions.map(cell => whole(cell) ?? cell),
				...own.filter(action => !old.nextActions.some(cell => wholeAction([action], cell))),
			]
		: [...own, ...row.nextActions.filter(cell => !whole(cell))];
	const isEdited = old ? String(row.nextActions) !== String(old.nextActions) : actions.length > own.length;
	const takesActions = isEdited && isFresh(file, [row.name, row.nextActions]);
	if (takesActions) writeNextActions(work, project.name, [...new Set(actions)]);
	return status !== null || takesActions;
}

/** Moves the edits to a derived file into the truth files, and counts them. */
export function absorbHandEdits(work: Workspace, file: EditedFile): number {
	const before = new Map(file.original?.rows.map(row => [projectKey(row.name), row]));
	const rows = mergeRows(file.content.rows).filter(row => absorbRow(work, file, row, before.get(projectKey(row.name))));
	return rows.length + absorbStatements(work, file);
}
