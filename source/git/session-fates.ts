import fs from 'node:fs';
import {dirname, join} from 'node:path';
import {localPath} from '../formats/local-files.js';
import type {Place} from '../model/config.js';
import {type Fate, type Fates, mostCommitsCounted, unknownFate} from '../model/fate.js';
import {contentHash} from '../model/hash.js';
import type {Journal} from '../model/journal.js';
import {projectKey, sameProject} from '../model/project.js';
import {projectHere} from '../model/project-at.js';
import {foldersOf} from '../model/repository.js';
import type {SessionSummary} from '../model/session.js';
import {Database, sqliteFault} from '../system/database.js';
import {attempt, discard, makeFolder} from '../system/files.js';
import {commonFolderOf, placeOf} from '../system/place.js';
import {branchTips, day, judge, type Verdict, type Work, workOf} from './decide-fate.js';
import type {Commit} from './graph.js';
import {History} from './history.js';

/** In milliseconds. What git has said by then is kept, and the next command goes on from there. */
const usualTimeout = 1500;

/** In milliseconds. `performance` would have to be loaded first. */
const clock = () => process.uptime() * 1000;

/** Null where the commit that is checked out does not hold the work. */
function commitsSince(history: History, place: Place, work: Work, {state, branch, carriers}: Verdict): number | null {
	const {graph} = history;
	const head = place.clone?.head() ?? '';
	const since = (time: number) => {
		graph.preload(time, mostCommitsCounted);
		return graph.walk([head], ({committed}) => committed >= time, mostCommitsCounted + 1);
	};
	const isHeld = (commit: Commit, line: Commit[]) =>
		line.some(({hash, via}) => hash === commit.hash || (line.length > mostCommitsCounted && via && commit.via));
	const line = carriers.length > 0 ? since(Math.min(...carriers.map(({committed}) => committed))) : [];
	const held = carriers.find(commit => isHeld(commit, line));
	const isOwn = branch === null || branch === place.branch || (state === 'direct' && carriers.length === 0);
	if (!held && !isOwn) return null;
	if (!held || (work.commits.length === 0 && state !== 'merged')) return since(work.end + 1).length;
	const arrival = line.find(({hash}) => hash === held.via) ?? held;
	const before = new Set(graph.walk([arrival.hash], ({committed}) => committed >= arrival.committed));
	return line.filter(commit => commit.committed >= arrival.committed && !before.has(graph.get(commit.hash) as Commit))
		.length;
}

function judged(history: History, works: Work[], head?: string | null): Verdict[] {
	const tips = works.flatMap(({branch}) => branchTips(history, branch));
	const hashes = works.flatMap(({commits}) => commits.flatMap(({hash}) => hash ?? []));
	const earliest = works.reduce((time, {start}) => Math.min(time, start), Date.now() / 1000);
	history.cover([...tips, ...(head ? [head] : [])], [...tips, ...hashes], Math.max(0, Math.floor(earliest) - day));
	return works.map(work => judge(history, work));
}

const keyOf = ({path, id}: SessionSummary) => `${path} ${id}`;

class Repositories implements Fates {
	private readonly opened = new Map<string, History>();
	/** Of the working folder's repository. */
	private readonly verdicts = new Map<string, Verdict>();
	private readonly checkouts = new Map<string | null, string[]>();
	private readonly databases: Database[] = [];
	private readonly here: string | null;
	private readonly head: string | null;

	constructor(
		private readonly journal: Journal,
		private readonly place: Place,
		private readonly deadline: number,
		private readonly waits: boolean,
	) {
		this.here = place.checkout ? projectHere(journal, place) : null;
		this.head = place.clone?.head() ?? null;
	}

	private isHere(project: string | null): boolean {
		return this.here !== null && sameProject(project, this.here);
	}

	/** The working folder's if it is the project's, then those that config.json lists. */
	private checkoutsOf(project: string | null): string[] {
		const known = this.checkouts.get(project);
		if (known) return known;
		const {journal, place} = this;
		const listed = journal.config.projects.filter(({name}) => sameProject(name, project));
		const own = this.isHere(project) ? [place] : [];
		const others = [...new Set(listed.flatMap(foldersOf))]
			.filter(folder => folder !== own[0]?.repository && fs.existsSync(folder))
			.map(placeOf)
			.filter(other => other.checkout && sameProject(projectHere(journal, other), project));
		const checkouts = [...new Set([...own, ...others].flatMap(({checkout}) => checkout ?? []))];
		this.checkouts.set(project, checkouts);
		return checkouts;
	}

	/** A cache that is busy, damaged or read-only is done without. */
	private ask<Answer>(checkout: string, question: (history: History) => Answer): Answer {
		const common = commonFolderOf(checkout) ?? checkout;
		const folder = join(this.journal.dir, localPath('git'));
		const path = join(folder, `${contentHash(common)}.db`);
		const open = (source: string) => {
			const db = new Database(source, this.waits ? 200 : 0);
			this.databases.push(db);
			const history = new History(checkout, common, db, () => this.deadline - clock());
			this.opened.set(common, history);
			return history;
		};
		const canKeep = () => fs.existsSync(dirname(folder)) && attempt(() => makeFolder(folder));
		try {
			return question(this.opened.get(common) ?? open(canKeep() ? path : ':memory:'));
		} catch (error) {
			const fault = sqliteFault(error);
			if (!fault) throw error;
			if (fault === 'CORRUPT' || fault === 'NOTADB') discard(path);
			return question(open(':memory:'));
		}
	}

	of(sessions: readonly SessionSummary[]): Fate[] {
		const {journal, place} = this;
		const fates = new Map<SessionSummary, Fate>();
		for (const key of new Set(sessions.map(({project}) => projectKey(project)))) {
			const own = sessions.filter(({project, date}) => date && projectKey(project) === key);
			for (const checkout of this.checkoutsOf(own[0]?.project ?? null)) {
				// Another of the project's repositories may have what the one before has not.
				const asked = own
					.filter(session => (fates.get(session)?.state ?? 'gone') === 'gone')
					.map(session => ({session, work: workOf(journal, session)}))
					.filter(({work}) => work.branch || work.commits.length + work.pullRequests.length > 0);
				if (asked.length === 0) break;
				const works = asked.map(({work}) => work);
				const verdicts = this.ask(checkout, history =>
					judged(history, works, checkout === place.checkout ? this.head : null),
				);
				for (const [index, {session}] of asked.entries()) {
					const {state, branch, carriers} = verdicts[index] as Verdict;
					if (checkout === place.checkout) this.verdicts.set(keyOf(session), verdicts[index] as Verdict);
					if (state !== 'unknown') fates.set(session, {state, branch, commits: carriers.map(({hash}) => hash)});
				}
			}
		}
		return sessions.map(session => fates.get(session) ?? unknownFate(session));
	}

	commitsSince(session: SessionSummary): number | null {
		const {journal, place} = this;
		if (!place.checkout || !this.head || !session.date || !this.isHere(session.project)) return null;
		const work = workOf(journal, session);
		return this.ask(place.checkout, history => {
			const verdict = this.verdicts.get(keyOf(session)) ?? (judged(history, [work], this.head)[0] as Verdict);
			return history.knownSince > work.end ? null : commitsSince(history, place, work, verdict);
		});
	}

	close(): void {
		for (const db of this.databases) db.close();
	}
}

/** Lends `use` what the projects' repositories say at this moment. */
export function withFates<Result>(
	journal: Journal,
	place: Place,
	use: (fates: Fates) => Result,
	{timeout = usualTimeout, waits = true} = {},
): Result {
	const repositories = new Repositories(journal, place, clock() + timeout, waits);
	try {
		return use(repositories);
	} finally {
		repositories.close();
	}
}

export const fatesOf = (journal: Journal, place: Place, sessions: readonly SessionSummary[]): Fate[] =>
	withFates(journal, place, fates => fates.of(sessions));
