import {layout} from '../../formats/layout.js';
import {parseSessionFile} from '../../formats/session/parse.js';
import {parseStanding} from '../../formats/standing.js';
import type {Warning} from '../../model/journal.js';
import {projectKey} from '../../model/project.js';
import {type Session, summaryOf} from '../../model/session.js';
import type {Database} from '../disk/database.js';
import {addWords, removeWords} from '../search/words.js';
import {dayOf, idsPerDay, itemRow, type NewItem, rowSignature, sessionRows, standingDay} from './item-rows.js';
import {type ItemRow, standingSource, writeMeta} from './schema.js';
import {addSections, noteLastSection, removeForeignSections, removeSections} from './section-table.js';
import {orderAfter, reorderSessions} from './session-order.js';
import {numberNamed, refoldTasks} from './task-table.js';

type Named = {id: string; number: number | null};

/** One batch of changes to the index. Tasks, order and search are right again after `finish`. */
export class IndexUpdate {
	private readonly staleTasks = new Set<string>();
	private readonly addedItems: Array<Pick<ItemRow, 'id' | 'text' | 'section' | 'projectKey'>> = [];
	private readonly removedItems: Array<Pick<ItemRow, 'id' | 'text' | 'section' | 'projectKey'>> = [];
	private readonly touchedSessions: Named[] = [];
	private readonly lastIds = new Map<number, number>();

	constructor(private readonly db: Database) {
		removeForeignSections(db);
	}

	putFile(path: string, hash: string, lines: readonly string[]): void {
		const warnings = path === layout.standing ? this.putStanding(lines) : this.putSessions(path, lines);
		this.noteFile(path, hash, warnings);
	}

	/** A file that cannot be read holds nothing but its warning. */
	putUnreadable(path: string, message: string): void {
		this.removeFile(path);
		this.noteFile(path, '', [{path, line: null, message}]);
	}

	removeFile(path: string): void {
		if (path === layout.standing) this.putStanding([]);
		else for (const old of this.sessionsIn(path)) this.removeSession(old);
		this.db.run('DELETE FROM files WHERE path = ?', path);
	}

	/** Only between folders: the name says too much about the session. */
	moveFile(from: string, to: string): void {
		this.db.run('UPDATE sessions SET path = ? WHERE path = ?', to, from);
		this.db.run('UPDATE OR REPLACE files SET path = ? WHERE path = ?', to, from);
	}

	finish(): void {
		const {db, touchedSessions} = this;
		const numbers = touchedSessions.flatMap(({number}) => number ?? []).sort((one, other) => one - other);
		for (const session of numbers.length > 0
			? reorderSessions(db, numbers[0] as number, numbers.at(-1) as number)
			: []) {
			touchedSessions.push(session);
			this.markStale('source = ?', session.key);
		}
		const names = new Set(touchedSessions.flatMap(({id, number}) => [id, number ?? id]));
		for (const since of names.size > 0
			? db.column<string>('SELECT DISTINCT since FROM items WHERE since IS NOT NULL')
			: []) {
			if (names.has(since) || names.has(numberNamed(since) ?? since)) this.markStale('since = ?', since);
		}
		refoldTasks(db, [...this.staleTasks]);
		removeWords(db, this.removedItems);
		addWords(db, this.addedItems);
		noteLastSection(db);
	}

	private markStale(condition: string, value: string | number): void {
		const keys = this.db.column<string>(`SELECT textKey FROM items WHERE ${condition} AND state IS NOT NULL`, value);
		for (const key of keys) this.staleTasks.add(key);
	}

	private noteFile(path: string, hash: string, warnings: Warning[]): void {
		this.db.run(
			'INSERT OR REPLACE INTO files VALUES (?, ?, ?)',
			path,
			hash,
			warnings.length > 0 ? JSON.stringify(warnings) : null,
		);
	}

	private putStanding(lines: readonly string[]): Warning[] {
		const {areas, items} = parseStanding(lines);
		const facts = areas.flatMap(({project, status, lastDate, lastSession}) =>
			project ? {project, status, lastDate, lastSession} : [],
		);
		writeMeta(this.db, 'projects', JSON.stringify(facts));
		this.replaceItems(
			standingSource,
			standingDay,
			items.map(item => itemRow(item, item.project)),
		);
		return [];
	}

	private sessionsIn(path: string) {
		return this.db.all<Named & {key: number; date: string | null; time: string | null}>(
			'SELECT key, id, number, date, time FROM sessions WHERE path = ?',
			path,
		);
	}

	private putSessions(path: string, lines: readonly string[]): Warning[] {
		const parsed = parseSessionFile(path, lines);
		const old = this.sessionsIn(path);
		for (const {session} of parsed) {
			const {id, number, date, time} = session;
			const same = old.findIndex(
				row => row.id === id && row.number === number && row.date === date && row.time === time,
			);
			if (same === -1) this.addSession(session);
			else this.updateSession(old.splice(same, 1)[0]?.key as number, session);
		}
		for (const row of old) this.removeSession(row);
		return parsed.flatMap(({warnings}) => warnings);
	}

	private static details(session: Session) {
		const {project, branch, transcript, openKey, decisions} = session;
		return [projectKey(project), branch, transcript, openKey, decisions.length, JSON.stringify(summaryOf(session))];
	}

	private addSession(session: Session): void {
		const {path, id, number, date, time} = session;
		const key = this.db.run(
			'INSERT INTO sessions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
			path,
			id,
			number,
			date,
			time,
			orderAfter(session),
			...IndexUpdate.details(session),
		);
		this.touchedSessions.push({id, number});
		for (const row of sessionRows(session)) this.addItem(key, dayOf(date), row);
		addSections(this.db, key, session);
	}

	private updateSession(key: number, session: Session): void {
		this.db.run(
			'UPDATE sessions SET projectKey = ?, branch = ?, transcript = ?, openKey = ?, decisions = ?, summary = ? WHERE key = ?',
			...IndexUpdate.details(session),
			key,
		);
		this.replaceItems(key, dayOf(session.date), sessionRows(session));
		removeSections(this.db, key);
		addSections(this.db, key, session);
	}

	private removeSession(session: Named & {key: number}): void {
		this.touchedSessions.push(session);
		this.replaceItems(session.key, 0, []);
		removeSections(this.db, session.key);
		this.db.run('DELETE FROM sessions WHERE key = ?', session.key);
	}

	private replaceItems(source: number, day: number, rows: NewItem[]): void {
		const old = new Map<string, ItemRow[]>();
		for (const row of this.db.all<ItemRow>('SELECT * FROM items WHERE source = ? ORDER BY line DESC', source)) {
			const signature = rowSignature(row);
			if (!old.get(signature)?.push(row)) old.set(signature, [row]);
		}
		for (const row of rows) {
			const kept = old.get(rowSignature(row))?.pop();
			if (!kept) this.addItem(source, day, row);
			else if (kept.line !== row.line) {
				this.db.run('UPDATE items SET line = ? WHERE id = ?', row.line, kept.id);
				this.noteMention(row);
			}
		}
		for (const row of [...old.values()].flat()) {
			this.db.run('DELETE FROM items WHERE id = ?', row.id);
			this.removedItems.push(row);
			this.noteMention(row);
		}
	}

	private noteMention({state, textKey}: NewItem): void {
		if (state && textKey !== null) this.staleTasks.add(textKey);
	}

	private addItem(source: number, day: number, row: NewItem): void {
		const first = day * idsPerDay;
		const last =
			this.lastIds.get(day) ??
			this.db.value<number | null>('SELECT max(id) FROM items WHERE id >= ? AND id < ?', first, first + idsPerDay);
		const id = (last ?? first) + 1;
		this.lastIds.set(day, id);
		this.db.run(
			'INSERT INTO items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
			id,
			source,
			row.line,
			row.section,
			row.text,
			row.textKey,
			row.project,
			row.projectKey,
			row.struck,
			row.state,
			row.priority,
			row.stamp,
			row.since,
			row.capturedOn,
		);
		this.addedItems.push({id, text: row.text, section: row.section, projectKey: row.projectKey});
		this.noteMention(row);
	}
}
