import {layout} from '../../formats/layout.js';
import type {Section} from '../../model/session.js';
import type {Database} from '../disk/database.js';
import {dayOf, idsPerDay} from '../index/item-rows.js';
import type {ItemRow} from '../index/schema.js';
import {Conditions} from '../queries/conditions.js';
import type {Bounds} from './bounds.js';
import {allOf, anyOf, phrase} from './expressions.js';
import {projectTag, sectionTag} from './words.js';

/** What an item must hold: words, as an FTS5 expression, and texts with their punctuation. */
export type Pattern = {words?: string; literals?: string[]};

export type Match = Pick<
	ItemRow,
	'id' | 'line' | 'section' | 'text' | 'project' | 'projectKey' | 'struck' | 'state'
> & {
	session: string | null;
	date: string | null;
	path: string;
	/** Sorts sessions by time. */
	order: string;
};

const anyTag = (tags: string[]) => anyOf(tags.map(tag => phrase({words: [tag]})));

export const anySection = (sections: Section[]): string => anyTag(sections.map(sectionTag));

const within = (words: string | undefined, {projects}: Bounds, sections?: Section[]) =>
	allOf(
		[words, sections && anySection(sections), projects && anyTag(projects.map(projectTag))].filter(
			part => part !== undefined,
		),
	);

/** For a lower-case text between spaces. SQLite knows the case of ASCII only, so any other letter fits all. */
function globOf(literal: string): string {
	const edge = (letter = '') => (/[a-z\d]/i.test(letter) ? '[^a-z0-9]' : '');
	const body = literal
		.replace(/[*?[]/g, '[$&]')
		.replace(/[^ -~]/gu, '?')
		.replaceAll("'", "['’]");
	return `*${edge(/[a-z\d]/i.exec(literal)?.[0])}${body.toLowerCase()}${edge(literal.at(-1))}*`;
}

/** How many items hold these words in these projects, up to `most`. */
export function countMatches(db: Database, words: string, bounds: Bounds, most: number): number {
	if (bounds.projects?.length === 0) return 0;
	return db.value('SELECT count(*) FROM (SELECT 1 FROM item_words(?) LIMIT ?)', within(words, bounds), most) ?? 0;
}

/** From the newest day back, and only as far as they are asked for. */
export function eachMatch(db: Database, {words, literals = []}: Pattern, bounds: Bounds): Iterable<Match> {
	const {projects, sections, since} = bounds;
	if (sections.length === 0 || projects?.length === 0) return [];
	// Without a word to look up, reading the table through is quicker than going by its tags.
	const isScan = words === undefined && literals.length > 0;
	const id = isScan ? 'i.id' : 'item_words.rowid';
	const date = 'coalesce(s.date, substr(i.stamp, 1, 10))';
	const where = new Conditions()
		.add('item_words MATCH ?', isScan ? undefined : within(words, bounds, sections))
		.add('instr(i.text, ?)', isScan ? literals[0] : undefined)
		.add('i.section IN (SELECT value FROM json_each(?))', isScan ? JSON.stringify(sections) : undefined)
		.add('i.projectKey IN (SELECT value FROM json_each(?))', projects && JSON.stringify(projects))
		.add(`${id} >= ? AND ${date} >= ?`, since && BigInt(dayOf(since) * idsPerDay), since);
	if (!isScan) for (const literal of literals) where.add("' ' || lower(i.text) || ' ' GLOB ?", globOf(literal));
	return db.each<Match>(
		`SELECT i.id, i.line, i.section, i.text, i.project, i.projectKey, i.struck, i.state, s.id AS session, ${date} AS date,
			coalesce(s.path, '${layout.standing}') AS path, coalesce(s.ord, i.stamp, '') AS "order"
		FROM ${isScan ? 'items i' : 'item_words CROSS JOIN items i ON i.id = item_words.rowid'}
		LEFT JOIN sessions s ON s.key = i.source WHERE ${where.sql} ORDER BY ${id} DESC`,
		...where.values,
	);
}
