import fs from 'node:fs';
import {dirname, join} from 'node:path';
import {parseConversation} from '../../formats/conversation/parse.js';
import {isConversationName} from '../../formats/conversation/path.js';
import {fileName, layout} from '../../formats/layout.js';
import {localPath} from '../../formats/local-files.js';
import {decodeText} from '../../formats/markdown/encoding.js';
import {Database} from '../../system/database.js';
import {attempt, makeFolder, namesIn, pause, readableBytes} from '../../system/files.js';
import type {Progress} from '../index/catch-up.js';
import {deleteDatabase, isDamage, isIndexFault, notOurs} from '../index/index.js';
import {readMeta, settings, writeMeta} from '../index/schema.js';
import {isWrittenByOthers, sign} from '../index/signature.js';
import {isRecent} from '../listing.js';
import {conversationsVersion, conversationTables, PassageUpdate} from './tables.js';

/** Each transaction is kept short, so that others can search meanwhile and a build that is stopped keeps its work. */
const filesPerTransaction = 200;
const timeout = 3000;
const settlingTime = 51;

/** Of more, only so many of the latest are looked at, unless their folder has changed. */
const mostWatched = 500;

/**
 * A file's size, times and inode in one number; 0 if there is no file. It is negative where the file changed so lately that
 * a second change could leave it the same.
 */
function fingerprintOf(path: string): number {
	try {
		const stats = fs.statSync(path, {throwIfNoEntry: false});
		if (!stats) return 0;
		const sum = Math.abs(Math.round((stats.mtimeMs + stats.ctimeMs) * 500) + stats.size + (stats.ino % 2 ** 32));
		return isRecent(stats.ctimeMs, Date.now()) ? -sum : sum;
	} catch {
		return 0;
	}
}

/** The words of the kept conversations, in a database of its own, or in memory whenever that file cannot be used. */
export class ConversationIndex {
	/** Changes whenever the files may have, which ends what was learnt from them. */
	generation = 0;
	private connection: Database | undefined;
	private isOnDisk = false;
	/** A file that was edited in place may have been missed. */
	private isTrusting = false;
	private readonly path: string;
	private readonly folder: string;

	constructor(
		dir: string,
		private readonly options: {onProgress?: Progress; isPassive?: boolean} = {},
	) {
		this.path = join(dir, localPath('conversationIndex'));
		this.folder = join(dir, layout.conversations);
	}

	get exists(): boolean {
		return fs.existsSync(this.folder);
	}

	get db(): Database {
		this.connection ??= this.open();
		return this.connection;
	}

	/** Brings the index up to these files. A passive index stays as it is. */
	refresh(names: readonly string[]): void {
		if (this.options.isPassive) return;
		if (names.length <= mostWatched) this.catchUp(names);
		else if (fingerprintOf(this.folder) !== readMeta(this.db, 'folder')) this.catchUpWithFolder();
		else {
			this.catchUp(this.db.column<string>('SELECT name FROM conversations ORDER BY key DESC LIMIT ?', mostWatched));
			this.isTrusting = true;
		}
	}

	/** Whether the file at this path in the store is as it was indexed. */
	isCurrent(path: string): boolean {
		const known = this.db.value<number>('SELECT fingerprint FROM conversations WHERE name = ?', fileName(path));
		return Math.abs(known ?? 0) === Math.abs(fingerprintOf(`${this.folder}/${fileName(path)}`));
	}

	/** For writers. What cannot be done now is left to the next search. */
	refreshAll(): void {
		if (!this.exists) return void this.delete();
		// Else the folder would still count as changing.
		if (fingerprintOf(this.folder) < 0) pause(settlingTime);
		this.close();
		attempt(() => this.retrying(() => this.db && this.isOnDisk && this.catchUpWithFolder(), isDamage));
		this.close();
	}

	/** Asks again if a file that the answer came from was edited in place, or any file where there is no answer. */
	answer<Answer>(ask: () => Answer, pathsOf: (answer: Answer) => string[]): Answer {
		return this.retrying(() => {
			const answer = ask();
			if (!this.isTrusting) return answer;
			const paths = [...new Set(pathsOf(answer))];
			const isSound = (path: string) => !path.startsWith(`${layout.conversations}/`) || this.isCurrent(path);
			return (paths.length > 0 && paths.every(isSound)) || !this.catchUpWithFolder() ? answer : ask();
		});
	}

	/** After a fault, a damaged file is deleted, to be built again, and one that is only out of reach is copied. */
	private retrying<Answer>(work: () => Answer, isWorthIt: (error: unknown) => boolean = isIndexFault): Answer {
		for (let tries = 1; ; tries++) {
			try {
				return work();
			} catch (error) {
				if (!isIndexFault(error) || !isWorthIt(error) || !this.connection || tries === 3) throw error;
				const standIn = isDamage(error) && this.delete() ? undefined : this.standIn(!isDamage(error));
				this.close();
				this.connection = standIn;
			}
		}
	}

	delete(): boolean {
		this.close();
		return deleteDatabase(this.path);
	}

	/** The next search looks at the files again. A stand-in is kept, since it is dear to make. */
	expire(): void {
		if (this.isOnDisk) this.close();
		else this.generation++;
	}

	close(): void {
		this.generation++;
		this.connection?.close();
		this.connection = undefined;
		this.isOnDisk = false;
		this.isTrusting = false;
	}

	private standIn(isCopy = false): Database {
		try {
			if (isCopy) return this.db.copyInMemory();
		} catch {
			// It is locked, so the files are read instead.
		}
		const db = new Database(':memory:');
		db.exec(conversationTables);
		return db;
	}

	private open(): Database {
		const {isPassive} = this.options;
		if (!fs.existsSync(this.path)) {
			// SQLite would make it readable by all.
			const create = () => {
				makeFolder(dirname(this.path));
				fs.closeSync(fs.openSync(this.path, 'a', 0o600));
			};
			if (isPassive || !attempt(create)) return this.standIn();
		}
		try {
			this.connection = new Database(this.path, isPassive ? 0 : timeout);
		} catch {
			return this.standIn();
		}
		const {db} = this;
		this.isOnDisk = true;
		db.exec(`${settings}; PRAGMA secure_delete = ON`);
		const version = () => db.value<number>('PRAGMA user_version');
		if (version() === 0 && !isPassive) this.transact(() => version() === 0 && db.exec(conversationTables));
		if (version() !== conversationsVersion || (!isPassive && isWrittenByOthers(this.path))) throw notOurs();
		return db;
	}

	private catchUpWithFolder(): boolean {
		const fingerprint = fingerprintOf(this.folder);
		const names = [
			...this.db.column<string>('SELECT name FROM conversations'),
			...namesIn(this.folder).filter(isConversationName),
		];
		const hasChanged = this.catchUp([...new Set(names)]);
		if (fingerprint > 0 && fingerprint !== readMeta(this.db, 'folder'))
			this.transact(() => writeMeta(this.db, 'folder', fingerprint));
		this.isTrusting = false;
		return hasChanged;
	}

	/** True if any file had changed. */
	private catchUp(names: readonly string[]): boolean {
		const sql =
			'SELECT json_group_array(coalesce(fingerprint, 0)) FROM json_each(?) LEFT JOIN conversations ON name = value';
		const known: number[] = JSON.parse(this.db.value(sql, JSON.stringify(names)) as string);
		// Oldest first, so that a later conversation has a higher key.
		const stale = names
			.map(name => ({name, fingerprint: fingerprintOf(`${this.folder}/${name}`)}))
			.filter(({fingerprint}, index) => fingerprint < 0 || fingerprint !== known[index])
			.sort((one, other) => Math.abs(one.fingerprint) - Math.abs(other.fingerprint))
			.map(({name}) => name);
		if (stale.length === 0) return false;
		for (let done = 0; done < stale.length; done += filesPerTransaction) {
			this.options.onProgress?.(done, stale.length);
			this.update(stale.slice(done, done + filesPerTransaction));
		}
		this.options.onProgress?.(stale.length, stale.length);
		this.generation++;
		return true;
	}

	private update(names: string[]): void {
		this.transact(() => {
			const update = new PassageUpdate(this.db);
			for (const name of names) {
				const path = `${this.folder}/${name}`;
				const fingerprint = fingerprintOf(path);
				const bytes = readableBytes(path);
				if (fingerprint === 0) update.remove(name);
				else update.put(name, fingerprint, parseConversation((bytes && decodeText(bytes)?.lines) ?? []).turns);
			}
			update.finish();
		});
	}

	private transact(work: () => void): void {
		const {db} = this;
		db.exec('BEGIN IMMEDIATE');
		try {
			work();
			db.exec('COMMIT');
		} finally {
			if (db.inTransaction) attempt(() => db.exec('ROLLBACK'));
			if (this.isOnDisk) sign(this.path);
		}
	}
}
