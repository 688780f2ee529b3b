import {commitsAmong} from '../model/commits.js';
import type {Fate, FateState} from '../model/fate.js';
import type {Journal} from '../model/journal.js';
import {lastActive, localStart, type SessionSummary} from '../model/session.js';
import type {Commit} from './graph.js';
import type {History} from './history.js';
import {isDistinctive, mention, subjectKey} from './messages.js';
import {type Change, isReverted, sameChanges, squashesListing} from './similar-commits.js';

/** What a session says that git can be asked about. Times are in seconds since 1970. */
export type Work = {
	branch: string | null;
	commits: Array<Omit<Change, 'authored'>>;
	pullRequests: number[];
	changedFiles: boolean;
	start: number;
	end: number;
};

/** `carriers` are the commits that hold the work now. */
export type Verdict = Omit<Fate, 'commits'> & {carriers: Commit[]};

/** A change, with the commits that it has been through rebases. */
type Traced = Change & {versions: Commit[]};

export const day = 86_400;

const seconds = (stamp: string) => Math.floor(new Date(stamp.replace(' ', 'T')).getTime() / 1000);

export function spanOf(session: SessionSummary): Pick<Work, 'start' | 'end'> {
	const {transcript, readTo, durationMinutes} = session;
	const {date, time} = localStart(session);
	const began = seconds(`${date} ${time ?? '00:00'}:00`);
	return {
		// The time of a session that a person typed is when they saved it.
		start: began - (transcript ? 0 : (durationMinutes ?? 0) * 60 || day / 2),
		end: readTo ? seconds(lastActive(session)) : began + (time ? 59 : day),
	};
}

export function workOf(journal: Journal, session: SessionSummary): Work {
	const items = journal.items(session);
	const recorded = commitsAmong(items);
	return {
		branch: session.branch,
		commits: recorded
			.filter(({kind}) => kind === 'commit')
			.map(({hash, title}) => ({hash, subject: subjectKey(title)})),
		pullRequests: recorded.flatMap(({number}) => number ?? []),
		changedFiles: items.some(({section}) => section === 'files_modified'),
		...spanOf(session),
	};
}

/** Decides what became of one session's work. */
class Inquiry {
	private readonly graph;
	private readonly isDefault: boolean;
	private readonly isAlive: boolean;
	private readonly tips: string[];
	/** What its branch has that the default branch has not. */
	private readonly chain: Commit[];

	constructor(
		private readonly history: History,
		private readonly work: Work,
	) {
		this.graph = history.graph;
		this.isDefault = work.branch === history.refs.defaultBranch;
		this.isAlive = history.tipsOf(work.branch).length > 0;
		this.tips = branchTips(history, work.branch);
		this.chain = history.unmerged(this.tips);
	}

	/** A rebase keeps a commit's subject and the time when it was authored. */
	private traced({hash, subject}: Work['commits'][number]): Traced {
		const {graph, work} = this;
		const original = graph.get(hash);
		const slack = isDistinctive(subject) ? day : 600;
		const versions = original
			? graph.withSubject(original.subject, original.authored, original.authored)
			: graph.withSubject(subject, work.start - slack, work.end + slack);
		return {hash, subject, authored: work.start, ...(original ?? versions[0]), versions};
	}

	private isOnBranch({versions}: Traced): boolean {
		return versions.some(({hash}) => this.chain.some(commit => commit.hash === hash));
	}

	/** The commits of the default branch that name its pull requests or its branch. */
	private merges(): Commit[] {
		const {branch, pullRequests, start} = this.work;
		const keys = [
			...pullRequests.map(mention.pullRequest),
			...(branch && !this.isDefault ? [mention.branch(branch)] : []),
		];
		return keys.flatMap(key => this.graph.mentioning(key, start));
	}

	/** For each change, the commits that carry it on the default branch. The cheapest evidence is tried first. */
	private landings(changes: Traced[]): Commit[][] {
		const {graph, history, chain} = this;
		const siblings = [...changes, ...chain.filter(({parents}) => parents.length === 1)];
		const plain = changes.map(change => [
			...change.versions.filter(({via}) => via),
			...squashesListing(graph, change, siblings),
		]);
		if (plain.some(found => found.length > 0)) return plain;

		const merges = this.merges();
		// A true merge would have brought along what is still on the branch.
		const named = changes.map(change =>
			merges.filter(
				({committed, parents}) => committed >= change.authored && (parents.length === 1 || !this.isOnBranch(change)),
			),
		);
		if (named.some(found => found.length > 0)) return named;

		const last = changes.at(-1);
		const tips = last && this.isOnBranch(last) ? this.tips.flatMap(hash => graph.get(hash) ?? []) : [];
		const ends = new Map([...tips, ...(last?.versions ?? [])].map(end => [end.hash, end]));
		const same = [...ends.values()].flatMap(end => (end.via ? [] : sameChanges(history, end)));
		return changes.map(() => same);
	}

	private verdictOf(state: FateState, carriers: Commit[] = [], branch = this.work.branch): Verdict {
		// What is not seen proves nothing where part of the history is missing.
		const isBlind = (state === 'unmerged' || state === 'gone') && this.history.knownSince > this.work.start;
		return {state: isBlind ? 'unknown' : state, branch, carriers};
	}

	private landed(landings: Commit[][], changes: Traced[] = []): Verdict {
		const {graph, work} = this;
		const found = landings.filter(carriers => carriers.length > 0);
		const undone = found.filter(carriers => carriers.every(commit => isReverted(graph, commit, work.pullRequests)));
		const carriers = found.at(-1) ?? [];
		if (undone.length * 2 > found.length) return this.verdictOf('reverted', carriers);
		// A session that ends on the default branch may have left it in between.
		const isPull = (merge?: Commit) =>
			merge && graph.mentions(merge, mention.branch(this.history.refs.defaultBranch ?? ''));
		const isSquash = (commit: Commit) => changes.some(({subject}) => graph.mentions(commit, mention.subject(subject)));
		const cameFromAnother = (commit: Commit) =>
			commit.via === commit.hash ? isSquash(commit) : !isPull(graph.get(commit.via));
		const isMerged =
			(work.branch !== null && !this.isDefault) || work.pullRequests.length > 0 || found.flat().some(cameFromAnother);
		return this.verdictOf(isMerged ? 'merged' : 'direct', carriers);
	}

	/** By the commits that it recorded; nothing if none of them is to be found. */
	private byCommits(changes: Traced[]): Verdict | undefined {
		const {history} = this;
		const landings = this.landings(changes);
		const waiting = changes.findLast((change, index) => landings[index]?.length === 0 && this.isOnBranch(change));
		if (waiting && this.isAlive) return this.verdictOf('unmerged', waiting.versions);
		if (landings.some(found => found.length > 0)) return this.landed(landings, changes);
		const hashes = new Set(changes.flatMap(({versions}) => versions.map(({hash}) => hash)));
		const holder = history.refs.local.find(name =>
			history.unmerged(history.tipsOf(name)).some(({hash}) => hashes.has(hash)),
		);
		return holder ? this.verdictOf('unmerged', changes.at(-1)?.versions, holder) : undefined;
	}

	/** Work that somebody committed by hand goes the way of its branch. */
	private byBranch(): Verdict {
		const {graph, work, chain} = this;
		const next = chain.findLast(({authored, parents}) => authored >= work.start && parents.length === 1);
		const [merge] = this.merges();
		const wentOn = merge && next && next.authored > merge.committed && next.authored <= work.end;
		if (merge && !wentOn) return this.landed([[merge]]);
		const own = next ?? chain[0];
		if (own) {
			const carriers = this.landings([this.traced(own)])
				.flat()
				.filter(({committed}) => committed >= work.start);
			return carriers.length > 0 ? this.landed([carriers]) : this.verdictOf(this.isAlive ? 'unmerged' : 'gone', [own]);
		}
		const tip = graph.get(this.tips[0]);
		const arrival = graph.get(tip?.via);
		if (tip && arrival && arrival.committed >= work.start && this.history.wasCommittedOn(work.branch ?? ''))
			return this.landed([[tip]]);
		return this.verdictOf(this.isAlive && work.changedFiles ? 'unmerged' : 'unknown');
	}

	/** On the default branch, a commit whose message and content were both amended still has its parent and its time. */
	private wasAmended(change: Traced): boolean {
		const isAmendment = (old: Commit) => (later: Commit) =>
			later.authored === old.authored && later.parents.join() === old.parents.join();
		return change.versions.some(old => this.graph.landedSince(old.committed + 1, 50).some(isAmendment(old)));
	}

	verdict(): Verdict {
		const {graph, history, work, isDefault} = this;
		if (!history.refs.defaultBranch) return this.verdictOf('unknown');
		const changes = work.commits.map(commit => this.traced(commit));
		const verdict = changes.length > 0 ? this.byCommits(changes) : undefined;
		if (verdict) return verdict;

		const wasHere = changes.some(({versions}) => versions.length > 0);
		const isLost = wasHere || (history.shallow.length === 0 && changes.some(({hash}) => hash));
		if (isDefault) {
			if (isLost && !changes.some(change => this.wasAmended(change))) return this.verdictOf('gone');
			return this.verdictOf('direct', graph.landedSince(work.start, 1));
		}
		// Its commits may have been reworded, on a branch that has others.
		const fallback = isLost && this.chain.length === 0 ? undefined : this.byBranch();
		return fallback && (fallback.state !== 'unknown' || !isLost) ? fallback : this.verdictOf('gone');
	}
}

/** The tips of a branch other than the default one, or where it stood before it was deleted. */
export function branchTips(history: History, branch: string | null): string[] {
	if (branch === null || branch === history.refs.defaultBranch) return [];
	return history.refs.tips.get(branch) ?? [history.refs.leftAt.get(branch) ?? []].flat();
}

export const judge = (history: History, work: Work): Verdict => new Inquiry(history, work).verdict();
