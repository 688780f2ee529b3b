import {layout} from '../../formats/layout.js';
import type {Database} from '../../system/database.js';
import {dayOf, idsPerDay} from '../index/item-rows.js';
import type {ItemRow} from '../index/schema.js';
import {Conditions} from '../queries/conditions.js';
import type {Bounds} from './bounds.js';
import {remembered} from './cache.js';
import {allOf, anyOf, nothing, word} from './expressions.js';
import {filesRank, itemIdAt, positionsPerRank} from './positions.js';
import {projectTag, sectionTag} from './tags.js';

/** What an item must hold. */
export type Pattern = {
	/** An FTS5 expression. */
	words: string;
	/** Texts with their punctuation. */
	literals?: string[];
	/** Leaves out changed files, whose words follow one another by accident. */
	isProse?: boolean;
	/** Tells the closer ones among the matches. */
	prefers?: (text: string) => boolean;
};

export type Match = Pick<
	ItemRow,
	'id' | 'line' | 'section' | 'text' | 'project' | 'projectKey' | 'struck' | 'state'
> & {
	session: string | null;
	date: string | null;
	path: string;
	/** Sorts sessions by time. */
	order: string;
	position: number;
};

/** As FTS5 expressions. */
const filtersOf = ({projects, sections}: Bounds): string[] =>
	[sections?.map(sectionTag), projects?.map(projectTag)].flatMap(tags => (tags ? anyOf(tags.map(word)) : []));

/** For a lower-case text between spaces. SQLite knows the case of ASCII only, so any other letter fits all. */
function globOf(literal: string): string {
	const body = literal
		.replace(/[*?[]/g, '[$&]')
		.replace(/[^ -~]/gu, '?')
		.replaceAll("'", "['’]");
	const edge = (pattern: RegExp) => (pattern.test(literal) ? '[^a-z0-9]' : '');
	return `*${edge(/[a-z\d]/i)}${body.toLowerCase()}${edge(/[a-z\d]$/i)}*`;
}

/** The stretches of positions to read. Within each rank, the items since a day stand together at its start. */
function positionRanges({isProse}: Pattern, {since}: Bounds): Array<[bigint, bigint]> {
	const ranks = isProse ? filesRank : filesRank + 1;
	const range = (rank: number, length: number): [bigint, bigint] => [
		BigInt(rank * positionsPerRank),
		BigInt(rank * positionsPerRank + length),
	];
	if (!since) return [range(0, ranks * positionsPerRank)];
	return Array.from({length: ranks}, (_, rank) => range(rank, positionsPerRank - dayOf(since) * idsPerDay));
}

const itemDate = 'coalesce(s.date, substr(i.stamp, 1, 10))';

const matchRows = `SELECT w.rowid AS position, i.id, i.line, i.section, i.text, i.project, i.projectKey, i.struck, i.state,
	s.id AS session, ${itemDate} AS date, coalesce(s.path, '${layout.standing}') AS path, coalesce(s.ord, i.stamp, '') AS "order"
FROM item_words w CROSS JOIN items i ON i.id = ${itemIdAt('w.rowid')} LEFT JOIN sessions s ON s.key = i.source`;

/** What guessing at a query needs of the notes, or of the passages. */
export type Corpus = Pick<Items, 'db' | 'count' | 'has' | 'remembered'>;

/** The items within some bounds. */
export class Items {
	private readonly filters: string[];

	constructor(
		readonly db: Database,
		private readonly bounds: Bounds,
	) {
		this.filters = filtersOf(bounds);
	}

	/** How many hold these words, up to `most`, whatever their date. */
	count(words: string, most: number): number {
		if (this.isHopeless(words)) return 0;
		const sql = 'SELECT count(*) FROM (SELECT 1 FROM item_words(?) LIMIT ?)';
		const count = this.remembered(
			['count', words, most],
			() => this.db.value<number>(sql, allOf([words, ...this.filters]), most) ?? 0,
		);
		this.knowledgeOf(words).isMatched = count > 0;
		return count;
	}

	has(words: string): boolean {
		return this.knowledgeOf(words).isMatched ?? this.count(words, 1) > 0;
	}

	remembered<Answer>(question: unknown[], work: () => Answer): Answer {
		return remembered(this.db, [this.bounds.projects, this.bounds.sections, ...question], work);
	}

	/** By position, and only as far as they are asked for. */
	*each(pattern: Pattern): Generator<Match> {
		const {words, literals = [], isProse} = pattern;
		if (this.isHopeless(words)) return;
		const {projects, since} = this.bounds;
		const where = new Conditions()
			.add('item_words MATCH ?', allOf([words, ...this.filters]))
			// A project's tag is only a hash.
			.add('i.projectKey IN (SELECT value FROM json_each(?))', projects && JSON.stringify(projects))
			.add(`${itemDate} >= ?`, since);
		for (const literal of literals) where.add("' ' || lower(i.text) || ' ' GLOB ?", globOf(literal));
		const sql = `${matchRows} WHERE ${where.sql} AND w.rowid >= ? AND w.rowid < ? ORDER BY w.rowid`;
		const knowledge = this.knowledgeOf(words);
		for (const range of positionRanges(pattern, this.bounds)) {
			for (const match of this.db.each<Match>(sql, ...where.values, ...range)) {
				knowledge.isMatched = true;
				yield match;
			}
		}
		if (!since && !isProse && literals.length === 0) knowledge.isMatched ??= false;
	}

	/** To learn that nothing matches is the dearest thing that the index does, so it is learnt once. */
	private knowledgeOf(words: string): {isMatched?: boolean} {
		return this.remembered(['matched', words], () => ({}));
	}

	private isHopeless(words: string): boolean {
		const {projects, sections} = this.bounds;
		const isNowhere = projects?.length === 0 || sections?.length === 0;
		return isNowhere || words.includes(nothing) || this.knowledgeOf(words).isMatched === false;
	}
}
