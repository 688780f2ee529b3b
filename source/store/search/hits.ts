import {isConsolidatedArchive} from '../../formats/layout.js';
import {joinStretches, locateLiteral, locateTerms, type Stretches} from '../../formats/search/highlights.js';
import {looseSpellings, type Term} from '../../formats/search/terms.js';
import {inScope} from '../../model/project.js';
import type {SearchHit, SearchOptions} from '../../model/search.js';
import {maskSecrets} from '../../model/secrets.js';
import type {TaskState} from '../../model/task.js';
import {textKey} from '../../model/text.js';
import type {Database} from '../disk/database.js';
import {idsPerDay} from '../index/item-rows.js';
import {withdrawnInStanding} from '../queries/entries.js';
import type {Match} from './matches.js';
import {positionsPerRank} from './positions.js';

const defaultLimit = 20;

/** Within a day ids are only roughly in order, so its matches are sorted, this many at a time. */
const longestRun = 300;

const rankAt = ({position}: Match) => Math.floor(position / positionsPerRank);
const dayAt = ({position}: Match) => Math.floor(position / idsPerDay);
const newestFirst = (one: Match, other: Match) =>
	one.order === other.order ? one.line - other.line : one.order < other.order ? 1 : -1;

function* inOrder(matches: Iterable<Match>): Generator<Match> {
	let run: Match[] = [];
	for (const match of matches) {
		if (run[0] && (dayAt(run[0]) !== dayAt(match) || run.length === longestRun)) {
			yield* run.sort(newestFirst);
			run = [];
		}
		run.push(match);
	}
	yield* run.sort(newestFirst);
}

/** A withdrawn decision, or one that STANDING.md adopted, comes after those that sessions still hold; so does an adopted task. */
const comesLater = ({struck, order, section, state}: Match) =>
	struck === 1 || (order === '' && (section === 'decisions' || state !== null));

type TaskNow = {id: string; project: string | null; state: TaskState};

/** The best hits so far. Matches are offered from the best kind down, until there are enough. */
export class Hits {
	private readonly taken: Array<Omit<SearchHit, 'highlights'>> = [];
	private readonly seen = new Set<number | string>();
	private readonly limit: number;
	private withdrawn: Set<string> | undefined;

	constructor(
		private readonly db: Database,
		private readonly today: string,
		private readonly options: SearchOptions,
	) {
		this.limit = options.limit ?? defaultLimit;
	}

	get isEmpty(): boolean {
		return this.taken.length === 0;
	}

	get hasMore(): boolean {
		return this.taken.length > this.limit;
	}

	/** `terms` are what these matches hold. */
	offer(matches: Iterable<Match>, terms: Term[]): void {
		const later: Match[] = [];
		const takeLater = () => {
			for (const match of later.splice(0)) this.take(match, terms);
		};
		for (const match of inOrder(matches)) {
			if (later[0] && rankAt(later[0]) !== rankAt(match)) takeLater();
			if (this.isWithdrawnElsewhere(match)) match.struck = 1;
			if (comesLater(match)) later.push(match);
			else this.take(match, terms);
			if (this.hasMore) return;
		}
		takeLater();
	}

	/** With highlights, and the terms that any hit holds. */
	finish(terms: Term[], literal: string): {hits: SearchHit[]; found: Term[]} {
		const phrases = terms.map(looseSpellings);
		const found = new Set<number>();
		const hits = this.taken.slice(0, this.limit).map(hit => {
			const places = locateTerms(hit.text, phrases);
			for (const [index, stretches] of places.entries()) if (stretches.length > 0) found.add(index);
			const asTyped: Stretches = literal === '' ? [] : locateLiteral(hit.text, literal);
			return {...hit, highlights: joinStretches([...places.flat(), ...asTyped])};
		});
		return {hits, found: terms.filter((_, index) => found.has(index))};
	}

	private isWithdrawnElsewhere({section, path, text}: Match): boolean {
		if (section !== 'decisions' || !isConsolidatedArchive(path)) return false;
		this.withdrawn ??= withdrawnInStanding(this.db);
		return this.withdrawn.has(textKey(text));
	}

	private isNew(key: number | string): boolean {
		return this.seen.size < this.seen.add(key).size;
	}

	/** A mention without a project belongs to the task that took it in. */
	private taskOf({text, projectKey}: Match): TaskNow | undefined {
		return this.db.get<TaskNow>(
			`SELECT id, project, iif(state = 'open' AND lapsesOn <= ?, 'unconfirmed', state) AS state
			FROM tasks WHERE textKey = ? ORDER BY projectKey = ? DESC, sinceDate LIMIT 1`,
			this.today,
			textKey(text),
			projectKey,
		);
	}

	/** A task is one hit however often it is mentioned, and so is a changed file, or a decision and its adopted copy. */
	private isRepeat({id, section, state, text, projectKey, session}: Match): boolean {
		if (!this.isNew(id)) return true;
		if (state) return !this.isNew(`task\n${projectKey}\n${textKey(text)}`);
		if (section === 'files_modified') return !this.isNew(`file\n${projectKey}\n${text}`);
		return section === 'decisions' && !this.isNew(`decision\n${projectKey}\n${textKey(text)}`) && session === null;
	}

	private take(match: Match, terms: Term[]): void {
		if (this.hasMore || this.isRepeat(match)) return;
		const task = match.state ? this.taskOf(match) : undefined;
		if (task && !(inScope(task.project, this.options.scope) && this.isNew(task.id))) return;
		const text = this.options.masked ? maskSecrets(match.text) : match.text;
		// A hit on a secret would tell what the secret is.
		if (text !== match.text && locateTerms(text, terms.map(looseSpellings)).some(places => places.length === 0)) return;
		const {session, date, project, section, path, line, struck} = match;
		this.taken.push({
			session,
			date,
			project,
			section,
			text,
			path,
			line,
			struck: struck === 1,
			state: task?.state ?? null,
		});
	}
}
