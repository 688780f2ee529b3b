import {isConsolidatedArchive, layout} from '../formats/layout.js';
import {SessionEditor} from '../formats/session/edit.js';
import {renderSession, type SessionFrame} from '../formats/session/render.js';
import {Refusal} from '../model/errors.js';
import {mentionTime} from '../model/fold-tasks.js';
import type {Journal} from '../model/journal.js';
import {sameProject} from '../model/project.js';
import {
	draftOf,
	metricNames,
	newDraft,
	readToStamp,
	type Session,
	type SessionDraft,
	type SessionSummary,
	sessionIdOf,
	textFields,
} from '../model/session.js';
import {isClosed, type Mention, type Task} from '../model/task.js';
import {slugify, textKey} from '../model/text.js';
import {acceptDraft} from './accept-draft.js';
import {addStandingItems, editItems, type ItemEdit} from './standing.js';
import {stampAfter, taskNamed, updateTasks} from './tasks.js';
import type {Change, Workspace} from './workspace.js';

export type SessionRef = Pick<SessionSummary, 'id' | 'path'>;

/** The session as it is now. It may have been archived since it was shown. */
export function currentSession({journal}: Workspace, {id, path}: SessionRef): Session {
	const found = journal.sessions({id});
	const summary = found.find(session => session.path === path) ?? found[0];
	if (!summary) throw new Refusal(`${id} is no longer in the store; \`ctx sessions\` lists what is.`);
	return journal.session(summary);
}

export function editableSession(work: Workspace, ref: SessionRef): Session {
	const session = currentSession(work, ref);
	if (isConsolidatedArchive(session.path)) {
		throw new Refusal(`${session.id} is part of ${session.path}, which ctx never writes; edit that file by hand.`);
	}
	return session;
}

/** The number, link and language that a session would get if it were saved now. */
export function nextFrame(journal: Journal): SessionFrame {
	const number = journal.nextNumber();
	const previous = journal.sessions({number: number - 1, limit: 1})[0]?.id ?? null;
	return {number, previous, language: journal.config.language};
}

/**
 * Stamps the session's new task lines where another mention would outrank them. A transcript's lines outrank only what
 * was said before it ended.
 */
function settleTasks(work: Workspace, ref: SessionRef, base: SessionDraft, draft: SessionDraft): void {
	const said = ({completed, pending}: SessionDraft) => [
		...completed.map(text => ({text, state: 'done' as const, priority: null})),
		...pending,
	];
	const before = new Set(said(base).map(task => JSON.stringify([task.text, task.state, task.priority])));
	const readTo = draft.unreviewed ? readToStamp(draft) : null;
	const at = readTo ?? work.now;
	const edits: ItemEdit[] = [];
	for (const {text, state, priority} of said(draft)) {
		if (before.has(JSON.stringify([text, state, priority]))) continue;
		const task = taskNamed(work.journal, {text, project: draft.project});
		if (!task || (task.state === state && task.priority === (priority ?? task.priority))) continue;
		const mentions = work.journal.mentions(task);
		const own = mentions.findLast(mention => mention.path === ref.path && mention.state === state);
		const others = mentions.filter(mention => mention !== own);
		const mayOutrank =
			!draft.unreviewed ||
			(isClosed(state) && !isClosed(task.state) && others.every(other => mentionTime(other) <= at));
		if (own && mayOutrank) edits.push({path: own.path, line: own.line, change: {stamp: stampAfter(others, at)}});
	}
	editItems(work, edits);
}

/** Writes a new session file. Date, time and slug have defaults. */
export const createSession =
	(typed: SessionDraft): Change<Session> =>
	work => {
		const draft = acceptDraft(work, typed, newDraft());
		draft.date ??= work.now.slice(0, 10);
		draft.time ??= work.now.slice(11, 16);
		draft.slug ??= slugify(draft.topics[0] ?? draft.decisions[0] ?? draft.project ?? '') || null;
		const frame = nextFrame(work.journal);
		const pathOf = (number: number) => `${layout.sessions}/${sessionIdOf(number)}.md`;
		while (work.exists(pathOf(frame.number))) frame.number++;
		const ref = {id: sessionIdOf(frame.number), path: pathOf(frame.number)};
		work.write(ref.path, renderSession(draft, frame));
		settleTasks(work, ref, newDraft(), draft);
		return {summary: `Saved ${ref.id}`, value: currentSession(work, ref)};
	};

/** Gives the tasks of a session that changed project the state and priority that they had. */
function carryTasks(
	work: Workspace,
	path: string,
	tasks: Array<{task: Task; mentions: Mention[]}>,
	project: string | null,
): void {
	for (const {task, mentions} of tasks) {
		const staysBehind = mentions.some(mention => mention.session && mention.project && mention.path !== path);
		const standing = staysBehind
			? []
			: work.journal
					.mentions(task)
					.filter(mention => !mention.session && mention.project && !sameProject(mention.project, project));
		editItems(
			work,
			standing.map(({line}) => ({path: layout.standing, line, change: null})),
		);
		addStandingItems(
			work,
			standing.map(mention => ({...mention, section: 'tasks_pending', project})),
		);
		const moved = taskNamed(work.journal, {text: task.text, project});
		const differs = moved && (moved.state !== task.state || moved.priority !== task.priority);
		if (differs) updateTasks(work, [{task: moved, state: task.state, priority: task.priority}]);
	}
}

/** Makes in the file the changes that lead from `base` to `typed`. What others changed in it meanwhile stays. */
export const reviseSession =
	(ref: SessionRef, base: SessionDraft, typed: SessionDraft): Change<Session> =>
	work => {
		const session = editableSession(work, ref);
		const draft = acceptDraft(work, typed, base);
		const isMoved = draft.project !== base.project && !sameProject(draft.project, session.project);
		const tasks = session.items
			.flatMap(({text, state, noise}) =>
				isMoved && state && !noise ? (taskNamed(work.journal, {text, project: session.project}) ?? []) : [],
			)
			.map(task => ({task, mentions: work.journal.mentions(task)}));

		const editor = new SessionEditor(session.path, work.lines(session.path) ?? [], work.journal.config.language);
		editor.revise(base, draft);
		work.write(session.path, editor.lines);
		carryTasks(work, session.path, tasks, draft.project);
		settleTasks(work, session, base, {...draft, project: isMoved ? draft.project : session.project});
		return {summary: `Updated ${session.id}`, value: currentSession(work, session)};
	};

/** `more` laid over `base`: its items are added to the lists, and its stated values replace those of the base. */
export function mergeDrafts(base: SessionDraft, more: Partial<SessionDraft>): SessionDraft {
	const extra = newDraft(more);
	const stated = Object.fromEntries(Object.entries(more).filter(([, value]) => value !== null && value !== undefined));
	const merged: SessionDraft = {...base, ...stated, metrics: {...base.metrics}};
	const union = <T>(old: T[], added: T[], key: (item: T) => string) => {
		const keys = new Set(old.map(key));
		return [...old, ...added.filter(item => !keys.has(key(item)))];
	};
	for (const field of [...Object.values(textFields), 'completed'] as const)
		merged[field] = union(base[field], extra[field], textKey);
	const restated = base.pending.map(task => {
		const again = extra.pending.find(({text}) => textKey(text) === textKey(task.text));
		return again && !extra.unreviewed ? {...task, state: again.state, priority: again.priority ?? task.priority} : task;
	});
	merged.pending = union(restated, extra.pending, ({text}) => textKey(text));
	merged.files = union(base.files, extra.files, ({path}) => path);
	merged.other = union(base.other, extra.other, ({text}) => text);
	for (const name of metricNames) merged.metrics[name] = extra.metrics[name] ?? base.metrics[name];
	return merged;
}

/** Adds to a session, and with `completes` ends its being open. */
export const extendSession =
	(ref: SessionRef, more: Partial<SessionDraft>, {completes = false} = {}): Change<Session> =>
	work => {
		const base = draftOf(editableSession(work, ref));
		const merged = mergeDrafts(base, more);
		if (completes) merged.openKey = null;
		return reviseSession(ref, base, merged)(work);
	};

export const moveSession =
	(ref: SessionRef, project: string | null): Change<Session> =>
	work => {
		const base = draftOf(editableSession(work, ref));
		const {value} = reviseSession(ref, base, {...base, project})(work);
		return {summary: `Moved ${value.id} to ${value.project ?? 'no project'}`, value};
	};
