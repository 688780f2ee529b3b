import {isConsolidatedArchive, layout} from '../formats/layout.js';
import {SessionEditor} from '../formats/session/edit.js';
import {renderSession, type SessionFrame} from '../formats/session/render.js';
import {Refusal} from '../model/errors.js';
import type {Journal} from '../model/journal.js';
import {sameProject} from '../model/project.js';
import {maskSecrets} from '../model/secrets/mask.js';
import {
	draftOf,
	newDraft,
	type PendingTask,
	type Session,
	type SessionDraft,
	type SessionSummary,
	sessionIdOf,
} from '../model/session.js';
import {slugify} from '../model/text.js';
import {utcOffsetAt} from '../model/time.js';
import {acceptDraft} from './accept-draft.js';
import {mergeDrafts} from './merge-drafts.js';
import {carryTasks, settleTasks, taskLinesOf, tasksOf} from './session-tasks.js';
import type {Change, Workspace} from './workspace.js';

/** What tells apart two sessions that were given one number on two machines. */
const identity = ['date', 'time', 'slug', 'transcript'] as const;

export type SessionRef = Pick<SessionSummary, 'id' | 'path'> & Partial<Pick<SessionSummary, (typeof identity)[number]>>;

/** The session as it is now. Since it was shown it may have been archived, or a sync may have given its name away. */
export function currentSession({journal}: Workspace, ref: SessionRef): Session {
	const found = journal.sessions({id: ref.id});
	const summary = found.find(({path}) => path === ref.path) ?? found[0];
	if (!summary) throw new Refusal(`${ref.id} is no longer in the store; \`ctx sessions\` lists what is.`);
	const fits = (session: SessionSummary) =>
		identity.every(field => ref[field] === undefined || ref[field] === session[field]);
	const renamed =
		fits(summary) || summary.number === null ? undefined : journal.sessions({number: summary.number}).find(fits);
	return journal.session(renamed ?? summary);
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

export const slugOf = ({topics, decisions, project}: SessionDraft): string | null =>
	slugify(maskSecrets(topics[0] ?? decisions[0] ?? project ?? '')) || null;

/** Writes a new session file. Date, time and slug have defaults. */
export const createSession =
	(typed: SessionDraft): Change<Session> =>
	work => {
		const draft = acceptDraft(work, typed, newDraft());
		draft.date ??= work.now.slice(0, 10);
		draft.time ??= work.now.slice(11, 16);
		draft.utcOffset ??= utcOffsetAt(`${draft.date} ${draft.time}`);
		draft.slug ??= slugOf(draft);
		const frame = nextFrame(work.journal);
		const pathOf = (number: number) => `${layout.sessions}/${sessionIdOf(number)}.md`;
		while (work.exists(pathOf(frame.number))) frame.number++;
		const ref = {id: sessionIdOf(frame.number), path: pathOf(frame.number)};
		work.write(ref.path, renderSession(draft, frame));
		settleTasks(work, {...draft, ...ref}, taskLinesOf(draft));
		return {summary: `Saved ${ref.id}`, value: currentSession(work, ref)};
	};

/** The task lines that a draft has and its base has not. */
function newTaskLines(base: SessionDraft, draft: SessionDraft): PendingTask[] {
	const signature = ({text, state, priority}: PendingTask) => JSON.stringify([text, state, priority]);
	const before = new Set(taskLinesOf(base).map(signature));
	return taskLinesOf(draft).filter(line => !before.has(signature(line)));
}

/** Makes in the file the changes that lead from `base` to `typed`. What others changed in it meanwhile stays. */
export const reviseSession =
	(ref: SessionRef, base: SessionDraft, typed: SessionDraft): Change<Session> =>
	work => {
		const {date, time, slug, transcript} = base;
		const session = editableSession(work, {date, time, slug, transcript, ...ref});
		const draft = acceptDraft(work, typed, base);
		const isMoved = draft.project !== base.project && !sameProject(draft.project, session.project);
		// A review vouches for the session's todos, but reopens none that has lapsed or was closed meanwhile.
		const vouched =
			session.unreviewed && !draft.unreviewed ? tasksOf(work, {...session, completed: [], pending: draft.pending}) : [];
		const keptTasks = isMoved ? tasksOf(work, session) : vouched.filter(({state}) => state !== 'open');

		const editor = new SessionEditor(session.path, work.lines(session.path) ?? [], work.journal.config.language);
		editor.revise(base, draft);
		work.write(session.path, editor.lines);
		carryTasks(work, keptTasks, draft.project);
		const revised = () => currentSession(work, {id: session.id, path: session.path});
		settleTasks(work, revised(), newTaskLines(base, draft));
		return {summary: `Updated ${session.id}`, value: revised()};
	};

/** Adds to a session, and with `completes` ends its being open. */
export const extendSession =
	(ref: SessionRef, more: Partial<SessionDraft>, {completes = false} = {}): Change<Session> =>
	work => {
		const base = draftOf(editableSession(work, ref));
		const merged = mergeDrafts(base, more);
		if (completes) merged.openKey = null;
		const {summary, value} = reviseSession(ref, base, merged)(work);
		// A line that the session already had may have been outranked since; saying it again makes it count again.
		if (!merged.unreviewed) settleTasks(work, value, taskLinesOf(more));
		return {summary, value: currentSession(work, value)};
	};

export const moveSession =
	(ref: SessionRef, project: string | null): Change<Session> =>
	work => {
		const base = draftOf(editableSession(work, ref));
		const {value} = reviseSession(ref, base, {...base, project})(work);
		return {summary: `Moved ${value.id} to ${value.project ?? 'no project'}`, value};
	};
