import {isArchived, readSessionName} from '../../formats/layout.js';
import type {BareItem, Journal, SessionFilter} from '../../model/journal.js';
import type {Scope} from '../../model/project.js';
import type {SessionSummary} from '../../model/session.js';
import {addDays} from '../../model/time.js';
import type {Database} from '../../system/database.js';
import {Conditions, noLimit} from './conditions.js';

type Row = {path: string; summary: string};

const summaryOf = ({path, summary}: Row): SessionSummary =>
	Object.assign(JSON.parse(summary), {path, archived: isArchived(path)});

/** A session's date is that of its own zone, and its order that of this machine's. */
const earliestOrder = (date: string) => (date < '1971' ? '' : addDays(date, -2));

function matching(filter: SessionFilter): Conditions {
	const {scope, since, until, id, number, branch, transcript, openKey, limit, byActivity} = filter;
	const namesOne = [id, number, transcript, openKey].some(value => value !== undefined);
	const wantsLatestOfTwo = scope?.withShared && limit && !byActivity;
	// The plus keeps SQLite from walking a whole project where another index finds the one session, or has the order.
	return new Conditions()
		.scope(scope, namesOne || wantsLatestOfTwo ? '+projectKey' : 'projectKey')
		.add('ord >= ? AND date >= ?', since && earliestOrder(since), since)
		.add('date <= ?', until)
		.add('id = ?', id)
		.add('number = ?', number)
		.add('branch = ?', branch)
		.add('transcript = ?', transcript)
		.add('openKey = ?', openKey);
}

export function listSessions(db: Database, filter: SessionFilter = {}): SessionSummary[] {
	const where = matching(filter);
	const [index, order] = filter.byActivity
		? ['INDEXED BY sessions_by_activity', 'max(ord, readAt) DESC']
		: ['', 'ord DESC, path DESC'];
	const sql = `SELECT path, summary FROM sessions ${index} WHERE ${where.sql} ORDER BY ${order} LIMIT ? OFFSET ?`;
	return db.all<Row>(sql, ...where.values, filter.limit ?? noLimit, filter.offset ?? 0).map(summaryOf);
}

export function countSessions(db: Database, filter: SessionFilter = {}): number {
	const where = matching(filter);
	return db.value<number>(`SELECT count(*) FROM sessions WHERE ${where.sql}`, ...where.values) ?? 0;
}

export const itemsOf = (db: Database, {id, path}: Pick<SessionSummary, 'id' | 'path'>): BareItem[] =>
	db
		.all<Omit<BareItem, 'struck'> & {struck: number}>(
			`SELECT i.section, i.text, i.line, i.struck FROM sessions s CROSS JOIN items i ON i.source = s.key
			WHERE s.path = ? AND s.id = ? ORDER BY i.line`,
			path,
			id,
		)
		.map(row => ({...row, struck: row.struck === 1}));

export const activity = (db: Database, since: string): ReturnType<Journal['activity']> =>
	db.all(
		`SELECT date, summary ->> 'project' AS project, count(*) AS sessions FROM sessions
		WHERE ord >= @earliest AND date >= @since GROUP BY date, projectKey ORDER BY date`,
		{since, earliest: earliestOrder(since)},
	);

/** A file that cannot be read keeps its number too. */
export function nextNumber(db: Database): number {
	const unreadable = db.column<string>(
		"SELECT path FROM files INDEXED BY files_with_warnings WHERE warnings IS NOT NULL AND hash = ''",
	);
	const highest = db.value<number | null>('SELECT max(number) FROM sessions') ?? 0;
	return unreadable.reduce((most, path) => Math.max(most, readSessionName(path).number ?? 0), highest) + 1;
}

/** Newest first, each with the texts of its items that match. */
function sessionsListing(db: Database, where: Conditions): Array<[SessionSummary, string[]]> {
	const rows = db.all<Row & {texts: string}>(
		`SELECT s.path, s.summary, json_group_array(i.text) AS texts FROM items i CROSS JOIN sessions s ON s.key = i.source
		WHERE ${where.sql} GROUP BY s.key ORDER BY s.ord DESC`,
		...where.values,
	);
	return rows.map(row => [summaryOf(row), JSON.parse(row.texts)]);
}

export function sessionsTouching(db: Database, piece: string, scope?: Scope): ReturnType<Journal['sessionsTouching']> {
	const where = new Conditions().add("i.section = 'files_modified'").add('instr(i.text, ?) > 0', piece);
	return sessionsListing(db, where.scope(scope, 'i.projectKey')).map(([session, paths]) => ({session, paths}));
}

export function sessionsCommitting(db: Database, scope?: Scope): ReturnType<Journal['sessionsCommitting']> {
	const where = new Conditions().add(
		"i.section = 'tasks_completed' AND (instr(i.text, ' (commit') OR i.text GLOB 'PR: *')",
	);
	return sessionsListing(db, where.scope(scope, 'i.projectKey')).map(([session, lines]) => ({session, lines}));
}
