import {layout} from '../../../formats/layout.js';
import {speakerOf} from '../../../model/conversation.js';
import type {Database} from '../../../system/database.js';
import type {ConversationIndex} from '../../conversations/index.js';
import {idsPerConversation, type PassageRow, timeNumber} from '../../conversations/tables.js';
import {Conditions} from '../../queries/conditions.js';
import type {Bounds} from '../bounds.js';
import {forgetIfChanged, Recent, remembered} from '../cache.js';
import {nothing} from '../expressions.js';
import type {Found} from '../hits.js';
import type {Corpus} from '../matches.js';
import {searchedWords} from '../query/tokens.js';

/** A list of ids ends here, with the latest. So a common word costs no more in a large store than in a small one. */
export const longestList = 1500;

const mostNotes = 40;

/** Takes an expression, the first id and the one after the last, and a mask of keys. */
const matching = `FROM passage_words(?) WHERE rowid >= ? AND rowid < ? AND substr(?, rowid / ${idsPerConversation} + 1, 1) = x'01'`;

const sessionsWithin = ({projects, sessions, except}: Bounds) =>
	new Conditions()
		.add('conversation IS NOT NULL')
		// By its conversation, so that the index of those answers alone.
		.add(
			`conversation NOT IN (SELECT conversation FROM sessions
			WHERE transcript IN (SELECT value FROM json_each(?)) AND conversation IS NOT NULL)`,
			except && JSON.stringify(except),
		)
		.add('projectKey IN (SELECT value FROM json_each(?))', projects && JSON.stringify(projects))
		.add('id IN (SELECT value FROM json_each(?))', sessions && JSON.stringify(sessions));

/** A passage, and its words between single spaces. */
type Read = {hit: Found; words: string};

type Owner = {session: string; date: string | null; project: string | null; path: string};

/** The passages within some bounds. They are found by way of their sessions, so one without a session is never searched. */
export class Passages implements Corpus {
	private static made = 0;
	private readonly serial = Passages.made++;
	/** Of the conversations. */
	readonly keys: number[];
	readonly size: number = 0;
	/** By key: the number of its passages, and the time of its last turn. */
	readonly lengths: Uint32Array;
	readonly times: Float64Array;
	private readonly within: [bigint, bigint, Buffer];
	private readonly lists = new Recent<string, number[]>(100);
	private readonly texts = new Recent<number, Read | undefined>(1000);
	private readonly owners = new Recent<number, Owner | undefined>(1000);

	/** Undefined if there are none. */
	static within(notes: Database, index: ConversationIndex, bounds: Bounds): Passages | undefined {
		const {projects, sessions, except, since} = bounds;
		type Known = {generation?: number; passages?: Passages | undefined};
		const known = remembered<Known>(notes, ['passages', projects, sessions, except, since], () => ({}));
		if (known.generation !== index.generation) {
			const where = sessionsWithin(bounds);
			const sql = `SELECT json_group_array(conversation) FROM (SELECT DISTINCT conversation FROM sessions WHERE ${where.sql})`;
			const names = index.exists ? (notes.value(sql, ...where.values) as string) : '[]';
			if (names !== '[]') index.refresh(JSON.parse(names));
			const passages = names === '[]' ? undefined : new Passages(notes, index.db, bounds, names);
			known.passages = passages?.size ? passages : undefined;
			known.generation = index.generation;
		}
		if (known.passages) forgetIfChanged(index.db);
		return known.passages;
	}

	/** `names` are those of the files, as JSON. */
	constructor(
		private readonly notes: Database,
		readonly db: Database,
		readonly bounds: Bounds,
		names = '[]',
	) {
		const [keys, lengths, times] = JSON.parse(
			db.value(
				`SELECT json_array(json_group_array(c.key), json_group_array(passages), json_group_array(lastTime))
				FROM json_each(?) CROSS JOIN conversations c ON name = value WHERE lastTime >= ? OR lastTime = 0`,
				names,
				timeNumber(bounds.since ?? null),
			) as string,
		) as [number[], number[], number[]];
		const end = keys.reduce((most, key) => (key < most ? most : key + 1), 0);
		const mask = Buffer.alloc(end);
		[this.keys, this.lengths, this.times] = [keys, new Uint32Array(end), new Float64Array(end)];
		for (let index = 0; index < keys.length; index++) {
			const key = keys[index] as number;
			mask[key] = 1;
			this.lengths[key] = lengths[index] as number;
			this.times[key] = times[index] as number;
			this.size += lengths[index] as number;
		}
		this.within = [BigInt(mask.indexOf(1) * idsPerConversation), BigInt(end * idsPerConversation), mask];
	}

	/** The ids of those that match an FTS5 expression, in order: of more than `most`, the latest. */
	ids(words: string, most = longestList): number[] {
		if (words.includes(nothing)) return [];
		const sql = `SELECT json_group_array(rowid) FROM (SELECT rowid ${matching} ORDER BY rowid DESC LIMIT ?)`;
		return this.lists.get(`${most} ${words}`, () =>
			JSON.parse(this.db.value(sql, words, ...this.within, most) as string).reverse(),
		);
	}

	count(words: string, most: number): number {
		if (words.includes(nothing)) return 0;
		const sql = `SELECT count(*) FROM (SELECT 1 ${matching} LIMIT ?)`;
		return this.remembered(['count', words, most], () => this.db.value<number>(sql, words, ...this.within, most) ?? 0);
	}

	has(words: string): boolean {
		return this.count(words, 1) > 0;
	}

	remembered<Answer>(question: unknown[], work: () => Answer): Answer {
		return remembered(this.db, [this.serial, ...question], work);
	}

	/** All of a conversation, the last first. */
	idsOf(key: number): number[] {
		const sql = 'SELECT id FROM passages WHERE id >= ? AND id < ? ORDER BY id DESC';
		return this.db.column(sql, key * idsPerConversation, (key + 1) * idsPerConversation);
	}

	/** The key of the conversation of a session. */
	keyOf(sessionId: string | null): number | undefined {
		const name = this.notes.value('SELECT conversation FROM sessions WHERE id = ?', sessionId);
		return this.db.value('SELECT key FROM conversations WHERE name = ?', name ?? null);
	}

	/** The lines of a session's notes that stand, as words between single spaces. */
	notesOf(sessionId: string | null): string[] {
		const sql = `SELECT text FROM sessions s CROSS JOIN items ON source = s.key
			WHERE s.id = ? AND NOT struck AND section != 'files_modified' LIMIT ?`;
		return remembered(this.notes, ['notes of', sessionId], () =>
			this.notes.column<string>(sql, sessionId, mostNotes).map(text => searchedWords(text)),
		);
	}

	/** Undefined for one that is too old, or has just been removed. */
	read(id: number): Read | undefined {
		return this.texts.get(id, () => {
			const hit = this.hitAt(id);
			return hit && {hit, words: searchedWords(hit.text)};
		});
	}

	private hitAt(id: number): Found | undefined {
		const row = this.db.get<PassageRow>('SELECT * FROM passages WHERE id = ?', id);
		const key = Math.floor(id / idsPerConversation);
		const owner = this.owners.get(key, () => this.ownerOf(key));
		const date = row?.time?.slice(0, 10) ?? owner?.date ?? null;
		if (!row || !owner || (date ?? '') < (this.bounds.since ?? '')) return undefined;
		const {text, line, turn, kind} = row;
		const said = {turn, kind, speaker: speakerOf(kind)};
		return {...owner, date, section: 'conversation', text, line, struck: false, state: null, said};
	}

	private ownerOf(key: number): Owner | undefined {
		const name = this.db.value('SELECT name FROM conversations WHERE key = ?', key);
		const where = sessionsWithin(this.bounds).add('conversation = ?', name ?? null);
		return this.notes.get<Owner>(
			`SELECT id AS session, date, summary ->> 'project' AS project, '${layout.conversations}/' || conversation AS path
			FROM sessions INDEXED BY sessions_by_conversation WHERE ${where.sql} ORDER BY ord DESC`,
			...where.values,
		);
	}
}
