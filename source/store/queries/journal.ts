import {parseConversation} from '../../formats/conversation/parse.js';
import {conversationPath} from '../../formats/conversation/path.js';
import {layout} from '../../formats/layout.js';
import {parseSessionFile} from '../../formats/session/parse.js';
import type {Config} from '../../model/config.js';
import type {Journal, Warning} from '../../model/journal.js';
import {emptyContent, emptyHeader, type Session, type SessionSummary} from '../../model/session.js';
import type {Database} from '../../system/database.js';
import type {ConversationIndex} from '../conversations/index.js';
import {search} from '../search/search.js';
import {passagesLike, trace} from '../search/trace.js';
import {countEntries, listEntries} from './entries.js';
import {listProjects, projectNamed} from './projects.js';
import {
	activity,
	countSessions,
	itemsOf,
	listSessions,
	nextNumber,
	sessionsCommitting,
	sessionsTouching,
} from './sessions.js';
import {countOpenTasks, countTasks, listTasks, mentionsOf} from './tasks.js';

/** Looked at anew for every question, so that a journal follows the edits of a change. */
export type JournalSource = {
	readonly dir: string;
	readonly db: Database;
	readonly settings: {config: Config; error: string | null};
	readonly today: string;
	/** Null for a file that is gone or cannot be read. */
	readableLines(path: string): string[] | null;
};

function warningsOf({db, settings}: JournalSource): Warning[] {
	const files = db.all<{path: string; warnings: string}>(
		'SELECT path, warnings FROM files INDEXED BY files_with_warnings WHERE warnings IS NOT NULL',
	);
	return [
		...(settings.error ? [{path: layout.config, line: null, message: `it is not used because ${settings.error}`}] : []),
		...files.flatMap(({path, warnings}) => (JSON.parse(warnings) as Warning[]).map(warning => ({...warning, path}))),
	];
}

/** A file that has gone since it was listed reads as an empty session. */
function readSession(source: JournalSource, summary: Pick<SessionSummary, 'id' | 'path'>): Session {
	const lines = source.readableLines(summary.path);
	const parsed = lines && parseSessionFile(summary.path, lines).find(({session}) => session.id === summary.id);
	return (
		parsed?.session ?? {
			...emptyHeader(),
			...emptyContent(),
			number: null,
			archived: false,
			title: '',
			...summary,
			items: [],
			noise: [],
		}
	);
}

const readConversation = (source: JournalSource, {agent, transcript}: Pick<SessionSummary, 'agent' | 'transcript'>) => {
	if (!agent || !transcript) return null;
	const lines = source.readableLines(conversationPath(agent, transcript));
	return lines && {agent, transcript, turns: parseConversation(lines).turns};
};

/**
 * `ask` runs each question, and may run it again on another source if the first one fails. Without `conversations`, as within
 * a change, only the notes are searched.
 */
export function journalOver(
	ask: <Answer>(question: (source: JournalSource) => Answer) => Answer,
	conversations?: ConversationIndex,
): Journal {
	return {
		get dir() {
			return ask(({dir}) => dir);
		},
		get config() {
			return ask(({settings}) => settings.config);
		},
		get configError() {
			return ask(({settings}) => settings.error);
		},
		warnings: () => ask(warningsOf),
		sessions: filter => ask(({db}) => listSessions(db, filter)),
		countSessions: filter => ask(({db}) => countSessions(db, filter)),
		session: summary => ask(source => readSession(source, summary)),
		items: summary => ask(({db}) => itemsOf(db, summary)),
		activity: since => ask(({db}) => activity(db, since)),
		nextNumber: () => ask(({db}) => nextNumber(db)),
		tasks: filter => ask(({db, today}) => listTasks(db, today, filter)),
		countOpenTasks: scope => ask(({db, today}) => countOpenTasks(db, today, scope)),
		countTasks: scope => ask(({db, today}) => countTasks(db, today, scope)),
		mentions: task => ask(({db}) => mentionsOf(db, task)),
		entries: (kind, filter) => ask(({db}) => listEntries(db, kind, filter)),
		countEntries: (kind, scope) => ask(({db}) => countEntries(db, kind, scope)),
		projects: () => ask(({db, settings, today}) => listProjects(db, settings.config, today)),
		projectNamed: name => ask(({db, settings}) => projectNamed(db, settings.config, name)),
		search: (query, options) => ask(({db, today}) => search({db, today, conversations}, query, options)),
		conversation: session => ask(source => readConversation(source, session)),
		passages: (text, sessions, options) => ask(({db}) => passagesLike(db, conversations, text, sessions, options)),
		trace: ({id}, text) => ask(({db}) => trace(db, conversations, text, id)),
		sessionsCommitting: scope => ask(({db}) => sessionsCommitting(db, scope)),
		sessionsTouching: (piece, scope) => ask(({db}) => sessionsTouching(db, piece, scope)),
	};
}
