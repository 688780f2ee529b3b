import type {Config} from './config.js';
import type {Conversation} from './conversation.js';
import type {Entry, EntryKind} from './entry.js';
import type {Project, Scope} from './project.js';
import type {ScoredHit, SearchOptions, SearchResult} from './search.js';
import type {Item, Session, SessionSummary} from './session.js';
import type {Mention, OpenTaskCounts, Task, TaskCounts, TaskState} from './task.js';

export type SessionFilter = {
	scope?: Scope;
	/** Dates, both included. */
	since?: string;
	until?: string;
	/** Fields that must equal these. */
	id?: string;
	number?: number;
	branch?: string;
	transcript?: string;
	openKey?: string;
	/** In the order of their last activity, not of their start. */
	byActivity?: boolean;
	limit?: number;
	offset?: number;
};

export type TaskFilter = {
	scope?: Scope;
	/** Open tasks only, unless this says otherwise. */
	states?: readonly TaskState[];
	captured?: NonNullable<Task['captured']>;
	/** Only those due in so many days or sooner, the soonest first. */
	dueWithin?: number;
	id?: string;
	/** The whole text, compared by its key. */
	text?: string;
	limit?: number;
};

export type EntryFilter = {
	scope?: Scope;
	/** The whole text, compared by its key. */
	text?: string;
	withStruck?: boolean;
	limit?: number;
};

export type BareItem = Pick<Item, 'section' | 'text' | 'line' | 'struck'>;

/** Something odd about a file. The line is counted from 1. */
export type Warning = {path: string; line: number | null; message: string};

/** Everything that can be asked of a store. Each question loads only its answer, so ask for what you show. */
export type Journal = {
	/** The store's folder. */
	readonly dir: string;
	readonly config: Config;
	/** Why config.json could not be read, in which case `config` holds the defaults. */
	readonly configError: string | null;
	/** Files that could not be read, or not with certainty. */
	warnings(): Warning[];

	/** Newest first. */
	sessions(filter?: SessionFilter): SessionSummary[];
	countSessions(filter?: SessionFilter): number;
	/** Reads the whole of a session. */
	session(summary: Pick<SessionSummary, 'id' | 'path'>): Session;
	/** A session's items but for noise, in the order of its file. Much quicker than reading the whole of it. */
	items(summary: Pick<SessionSummary, 'id' | 'path'>): BareItem[];
	/** Sessions per day and project, from a date on. */
	activity(since: string): Array<{date: string; project: string | null; sessions: number}>;
	nextNumber(): number;

	/** By state, then priority, then due date, then the most recently mentioned. */
	tasks(filter?: TaskFilter): Task[];
	countTasks(scope?: Scope): TaskCounts;
	/** Quicker, since most tasks are done. */
	countOpenTasks(scope?: Scope): OpenTaskCounts;
	/** Oldest first; the last one gives the state. */
	mentions(task: Task): Mention[];

	/** Newest first. */
	entries(kind: EntryKind, filter?: EntryFilter): Entry[];
	countEntries(kind: EntryKind, scope?: Scope): number;

	/** Active ones first, then by last interaction. */
	projects(): Project[];
	/** How the store spells this project, if it has it. */
	projectNamed(name: string): string | null;

	search(query: string, options?: SearchOptions): SearchResult;
	/** Null if none was kept. It reads one file, and no index. */
	conversation(session: Pick<SessionSummary, 'agent' | 'transcript'>): Conversation | null;
	/** The passages of these sessions, by their ids, that best match a text of any length. It is not read as a query. */
	passages(text: string, sessions: string[], options?: Pick<SearchOptions, 'limit' | 'masked'>): ScoredHit[];
	/** The passage that a line of a session's notes most likely came from, if there is a likely one. */
	trace(session: Pick<SessionSummary, 'id'>, text: string): ScoredHit | null;
	/** The sessions that list a changed file whose path holds this text, newest first, with those paths. */
	sessionsTouching(piece: string, scope?: Scope): Array<{session: SessionSummary; paths: string[]}>;
	/** The sessions that list commits or pull requests, newest first, with those lines. */
	sessionsCommitting(scope?: Scope): Array<{session: SessionSummary; lines: string[]}>;
};
