import type {Place} from '../model/config.js';
import {contentHash, shortHash} from '../model/hash.js';
import type {Journal} from '../model/journal.js';
import {newDraft, type Session, type SessionDraft, type SessionSummary} from '../model/session.js';
import {createSession, extendSession, slugOf} from './sessions.js';
import {projectOf, type Target} from './target-project.js';
import type {Change} from './workspace.js';

// What is recorded outside the form gathers in an open session, until the `new` or `save` that belongs with it completes it.

/** The key of the open session of a working folder on one day. An MCP server has a key of its own. */
export const folderKey = (place: Place, date: string): string =>
	`folder-${shortHash(`${place.checkout ?? place.folder}\n${date}`)}`;

/** The key of what an agent records, where it is known from which conversation. */
export const conversationKey = (id: string): string => `mcp-${contentHash(id).slice(0, 8)}`;

export const openSession = (journal: Journal, openKey: string, project: string | null): SessionSummary | undefined =>
	journal.sessions({openKey, scope: {project}, limit: 1})[0];

export type Recorder = Target & {openKey?: string; agent?: string};

const keyOf = ({openKey, place}: Recorder, now: string) =>
	openKey ?? (place ? folderKey(place, now.slice(0, 10)) : now.slice(0, 10));

export const recordInOpenSession =
	(more: Partial<SessionDraft>, recorder: Recorder): Change<Session> =>
	work => {
		const project = projectOf(work, recorder);
		const openKey = keyOf(recorder, work.now);
		const open = openSession(work.journal, openKey, project);
		if (open) return extendSession(open, more)(work);
		const branch = recorder.place?.branch ?? null;
		return createSession(newDraft({project, branch, agent: recorder.agent ?? null, openKey, ...more}))(work);
	};

/** Saves what a person wrote as a session: into the open session of that folder and day if there is one. */
export const saveSession =
	(typed: SessionDraft, target: Recorder = {}): Change<Session> =>
	work => {
		const project = projectOf(work, {...target, project: typed.project ?? target.project});
		const draft = {...typed, project, branch: typed.branch ?? target.place?.branch ?? null};
		const openKey = target.openKey ?? (target.place && folderKey(target.place, draft.date ?? work.now.slice(0, 10)));
		const open = openKey && openSession(work.journal, openKey, project);
		if (!open) return createSession(draft)(work);
		const slug = draft.slug ?? (draft.topics.length > 0 ? slugOf(draft) : null);
		const time = [draft.time, open.time].filter(Boolean).sort()[0] ?? null;
		const {value} = extendSession(open, {...draft, slug, time}, {completes: true})(work);
		return {summary: `Saved ${value.id}`, value};
	};
