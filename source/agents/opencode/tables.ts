import {Refusal} from '../../model/errors.js';
import type {Sql} from '../../system/database.js';
import {type Loose, list, parsed, text} from '../../transcripts/loose-json.js';
import {hasTable} from '../database.js';

// The two generations of OpenCode's tables, as one shape. The same file holds credentials, so no other table is asked.

export type SessionRow = {
	id: string;
	parent_id: string | null;
	directory: string;
	title: string | null;
	time_created: number;
	time_updated: number;
	/** JSON that names the first message which is taken back. The next prompt deletes those. */
	revert: string | null;
};

export type Message = {id: string; role: string; data: Loose; parts: Loose[]};

type Row = {id: string; type?: string; data: string};

type Generation = {
	table: string;
	/** Gives the id and the time of change of a session's last message. */
	lastMessage: string;
	messages(db: Sql, session: string): Iterable<Message>;
};

const first: Generation = {
	table: 'session',
	lastMessage: 'SELECT id, time_updated FROM message WHERE session_id = ? ORDER BY time_created DESC, id DESC LIMIT 1',
	*messages(db, session) {
		for (const row of db.all<Row>(
			'SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id',
			session,
		)) {
			const data = parsed(row.data);
			const parts = db.all<Row>('SELECT id, data FROM part WHERE message_id = ? ORDER BY id', row.id);
			yield {id: row.id, role: text(data.role), data, parts: parts.map(({id, data}) => ({...parsed(data), id}))};
		}
	},
};

const second: Generation = {
	table: 'session_v2',
	lastMessage: 'SELECT id, time_updated FROM session_message WHERE session_id = ? ORDER BY seq DESC LIMIT 1',
	*messages(db, session) {
		const hasParts = hasTable(db, 'session_part');
		for (const row of db.all<Row>(
			'SELECT id, type, data FROM session_message WHERE session_id = ? ORDER BY seq',
			session,
		)) {
			const data = parsed(row.data);
			const apart = hasParts
				? db.column('SELECT data FROM session_part WHERE message_id = ? ORDER BY ordinal', row.id)
				: [];
			const within = row.type === 'user' ? [{type: 'text', text: data.text}] : list(data.content);
			yield {id: row.id, role: text(row.type), data, parts: apart.length > 0 ? apart.map(parsed) : within};
		}
	},
};

export type Session = SessionRow & {generation: Generation};

/** Those that fit the condition. One that was migrated is in both generations, and goes on in the second. */
export function sessionsIn(db: Sql, condition = '1', ...parameters: unknown[]): Session[] {
	const generations = [first, second].filter(({table}) => hasTable(db, table));
	if (generations.length === 0 && db.get('SELECT 1 FROM sqlite_schema'))
		throw new Refusal('OpenCode’s database has no table of sessions; its format may be newer than this ctx.');
	const columns = 'id, parent_id, directory, title, time_created, time_updated, revert';
	const sessions = generations.flatMap(generation =>
		db
			.all<SessionRow>(`SELECT ${columns} FROM ${generation.table} WHERE ${condition}`, ...parameters)
			.map(row => [row.id, {...row, generation}] as const),
	);
	return [...new Map(sessions).values()];
}
