import {layout} from '../../formats/layout.js';
import type {SearchHit, SearchOptions, SearchResult} from '../../model/search.js';
import type {Database} from '../disk/database.js';
import {Conditions} from '../queries/conditions.js';

export function search(db: Database, _today: string, query: string, options: SearchOptions = {}): SearchResult {
	const {scope, section, since, limit = 20} = options;
	const words = query.match(/[\p{L}\p{N}]+/gu) ?? [];
	const where = new Conditions()
		.add('item_words MATCH ?', words.map(word => `"${word}"*`).join(' ') || '""')
		.scope(scope, 'i.projectKey')
		.add('i.section = ?', section)
		.add('s.date >= ?', since);
	const rows = db.all<SearchHit>(
		`SELECT s.id AS session, s.date, i.project, i.section, i.text, coalesce(s.path, '${layout.standing}') AS path, i.line, i.struck, i.state
		FROM item_words CROSS JOIN items i ON i.id = item_words.rowid LEFT JOIN sessions s ON s.key = i.source
		WHERE ${where.sql} ORDER BY item_words.rowid DESC LIMIT ?`,
		...where.values,
		limit + 1,
	);
	const hits = rows.slice(0, limit).map(row => ({...row, struck: Boolean(row.struck), highlights: []}));
	return {query, match: 'exact', searched: null, hits, hasMore: rows.length > limit};
}
