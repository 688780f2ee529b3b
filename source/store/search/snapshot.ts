import fs from 'node:fs';
import {join} from 'node:path';
import {parseConfig} from '../../formats/config.js';
import {layout} from '../../formats/layout.js';
import {decodeText} from '../../formats/markdown/encoding.js';
import {contentHash} from '../../model/hash.js';
import type {Journal} from '../../model/journal.js';
import type {Scope} from '../../model/project.js';
import {Database} from '../../system/database.js';
import {readableBytes, readBytes} from '../../system/files.js';
import {ConversationIndex} from '../conversations/index.js';
import {isIndexFault} from '../index/index.js';
import {schemaVersion} from '../index/schema.js';
import {Conditions} from '../queries/conditions.js';
import {journalOver} from '../queries/journal.js';
import {wholeScope} from './bounds.js';
import {forgetIfChanged} from './cache.js';
import {inAnyForm} from './expressions.js';
import {type Found, Hits} from './hits.js';
import {type Corpus, Items, type Match} from './matches.js';
import {keywordSets, keywordsOf, keywordTiers} from './partial.js';
import {evidenceOf} from './passages/evidence.js';
import {Passages} from './passages/passages.js';
import {bestFirst, Ranking} from './passages/ranking.js';
import {first} from './passages/search.js';
import {type Keyword, keywordsIn} from './query/questions.js';
import type {Term} from './query/terms.js';

/** A keyword, and about how many sessions use it. */
export type UsedKeyword = Keyword & {sessions: number};

export type Likeness = {
	/** How many were searched. */
	sessions: number;
	keywords: UsedKeyword[];
	/** The best first. None is struck out. They are not masked yet, which is dear and seldom needed. */
	hits: Array<Found & {score: number; isRecent: boolean}>;
};

export type Withdrawn = {text: string; session: string | null};

const usuallyCompeting = {notes: 6, passages: 10, read: 24};
/** Its rare words leave few that come close, and each is dearer to score. */
const competingForWordy = {notes: 4, passages: 5, read: 10};
/** A word in this many notes is as common as can be. */
const mostCounted = 500;

/** Of a prompt with more keywords than `wordy`, only so many are searched for. */
const [mostSearched, wordy] = [6, 10];
/** So many of a project's latest sessions are recent, however long ago they were. */
const recentSessions = 30;

/** Common words tell least, and cost most. One that nothing holds stays, to count against every hit. */
function rarest(corpus: Corpus, terms: Term[]): Term[] {
	const uses = new Map(terms.map(term => [term, corpus.count(inAnyForm(corpus.db, term), mostCounted / 2)]));
	const known = terms
		.filter(term => uses.get(term))
		.sort((one, other) => Number(uses.get(one)) - Number(uses.get(other)));
	return terms.filter(term => !known.slice(mostSearched).includes(term));
}

/** Both indexes as they are: it writes nothing and waits for nobody. */
export class Snapshot {
	readonly journal: Journal;

	constructor(
		private readonly dir: string,
		private readonly db: Database,
		private readonly index: ConversationIndex,
		private readonly today: string,
	) {
		const linesOf = (bytes: Buffer | null) => bytes && (decodeText(bytes)?.lines ?? ['not text']);
		const settings = parseConfig(linesOf(readBytes(join(dir, layout.config))));
		const readableLines = (path: string) => linesOf(readableBytes(join(dir, path)));
		this.journal = journalOver(question => question({dir, db, settings, today, readableLines}), index);
		forgetIfChanged(db);
	}

	/** The notes and passages that are most like these terms. `except` are the ids of transcripts whose sessions are left out. */
	like(all: Term[], literal: string, scope: Scope, except: string[]): Likeness {
		const {db, index} = this;
		const bounds = {...wholeScope(scope), except};
		const passages = Passages.within(db, index, bounds) ?? new Passages(db, index.db, bounds);
		const items = new Items(db, bounds);
		const isWordy = keywordsIn(all).length > wordy;
		const competing = isWordy ? competingForWordy : usuallyCompeting;
		const terms = isWordy ? rarest(passages.size > 0 ? passages : items, all) : all;
		const ofNotes = keywordsOf(items, terms, terms);
		const keywords = passages.size > 0 ? keywordsOf(passages, terms, terms) : ofNotes;
		const ranking = new Ranking(passages, keywords, literal);

		const leftOut = new Set(
			db.column('SELECT id FROM sessions WHERE transcript IN (SELECT value FROM json_each(?))', JSON.stringify(except)),
		);
		function* others(matches: Iterable<Match>) {
			for (const match of matches) if (!match.struck && !leftOut.has(match.session)) yield match;
		}
		const notes = new Hits(db, this.today, {scope, limit: competing.notes});
		// A note that holds few of the keywords has them by chance.
		const fewest = Math.min(Math.ceil(ofNotes.filter(({weight}) => weight >= 1).length / 3.5), 3);
		let mostHeld = 0;
		for (const set of keywordSets(items, ofNotes).filter(({length}) => length >= fewest)) {
			if (notes.hasMore || set.length < mostHeld) continue;
			for (const tier of keywordTiers(items, set, false)) notes.offer(others(items.each(tier)), set, tier.prefers);
			if (!notes.isEmpty) mostHeld = Math.min(set.length, 3);
		}

		const standing = notes.taken.filter(({struck}) => !struck).map(hit => ranking.scoreNote(hit));
		const hits = [...standing, ...first(ranking.best({}, competing.read), competing.passages)].sort(bestFirst);
		const recent = this.latestSessions(scope, [...leftOut]);
		return {
			...this.usesOf(keywords, passages, items, scope),
			hits: hits.map(({hit, score}) => ({...hit, score, isRecent: recent.includes(hit.session)})),
		};
	}

	private latestSessions({project}: Scope, except: unknown[]): Array<string | null> {
		const where = new Conditions()
			.scope({project})
			.add('id NOT IN (SELECT value FROM json_each(?))', JSON.stringify(except));
		const sql = `SELECT id FROM sessions WHERE ${where.sql} ORDER BY ord DESC LIMIT ?`;
		return this.db.column(sql, ...where.values, recentSessions);
	}

	/** By the conversations, unless most sessions have none. */
	private usesOf(keywords: Keyword[], passages: Passages, items: Items, scope: Scope): Omit<Likeness, 'hits'> {
		const [all, kept] = [
			this.journal.countSessions({scope}) - (passages.bounds.except?.length ?? 0),
			passages.keys.length,
		];
		const distinct = [...new Map(keywords.map(keyword => [keyword.term.words.join(' '), keyword])).values()];
		if (kept * 2 < all) {
			const count = (term: Term) => Math.min(all, items.count(inAnyForm(this.db, term), mostCounted));
			return {sessions: all, keywords: distinct.map(keyword => ({...keyword, sessions: count(keyword.term)}))};
		}
		const evidence = evidenceOf(passages, distinct);
		const count = (position: number) => {
			const {uses, ways} = evidence[position] as (typeof evidence)[number];
			// One that is too common to list has passages, and no uses.
			return uses.size || (ways.some(({ids}) => ids.length > 0) ? kept / 2 : 0);
		};
		return {sessions: kept, keywords: distinct.map((keyword, position) => ({...keyword, sessions: count(position)}))};
	}

	/** Every line of the project that was struck out. */
	withdrawn(scope: Scope): Withdrawn[] {
		const where = new Conditions().scope(scope, 'i.projectKey');
		return this.db.all(
			`SELECT i.text, coalesce(s.id, i.since) AS session FROM items i LEFT JOIN sessions s ON s.key = i.source
			WHERE i.struck = 1 AND ${where.sql}`,
			...where.values,
		);
	}

	/** Whether the files that a hit comes of are as they were indexed. */
	isCurrent({path, said, session}: Found): boolean {
		const {db} = this;
		const notes = said ? db.value<string>('SELECT path FROM sessions WHERE id = ?', session) : path;
		const bytes = notes && readableBytes(join(this.dir, notes));
		const isSame = bytes && contentHash(bytes) === db.value('SELECT hash FROM files WHERE path = ?', notes);
		return Boolean(isSame) && (!said || this.index.isCurrent(path));
	}
}

/** Undefined while an index is missing, locked, damaged or another release's. */
export function withSnapshot<Result>(
	dir: string,
	today: string,
	use: (snapshot: Snapshot) => Result,
): Result | undefined {
	const path = join(dir, layout.index);
	const index = new ConversationIndex(dir, {isPassive: true});
	let db: Database | undefined;
	try {
		if (!fs.existsSync(path)) return undefined;
		db = new Database(path);
		return db.value('PRAGMA user_version') === schemaVersion ? use(new Snapshot(dir, db, index, today)) : undefined;
	} catch (error) {
		if (isIndexFault(error)) return undefined;
		throw error;
	} finally {
		db?.close();
		index.close();
	}
}
