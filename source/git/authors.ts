import {type Commit, readCommit} from '../model/commits.js';
import type {Journal} from '../model/journal.js';
import type {Scope} from '../model/project.js';
import type {SessionSummary} from '../model/session.js';
import {day, spanOf} from './decide-fate.js';
import type {Logged} from './graph.js';
import {isDistinctive, mention, mentionsIn, subjectKey} from './messages.js';

export type Recorded = {session: SessionSummary; commit: Commit};

/** A squash comes at most this long after the work, in seconds. */
export const longestReview = 60 * day;

/** Finds the sessions that made a commit or a pull request, from what they recorded. */
export class Authors {
	/** By the mentions that would name them; newest first. */
	private readonly recorded = new Map<string, Recorded[]>();

	constructor(journal: Journal, scope: Scope | undefined) {
		for (const {session, lines} of journal.sessionsCommitting(scope)) {
			for (const commit of lines.flatMap(line => readCommit(line) ?? [])) {
				const {title, hash, number} = commit;
				const keys = [
					title && mention.subject(subjectKey(title)),
					hash && mention.hash(hash),
					number && mention.pullRequest(number),
				];
				for (const key of keys) if (key) this.recorded.set(key, [...this.named(key), {session, commit}]);
			}
		}
	}

	get isEmpty(): boolean {
		return this.recorded.size === 0;
	}

	private named(key: string): Recorded[] {
		return this.recorded.get(key) ?? [];
	}

	ofPullRequest(number: number): Recorded[] {
		return this.named(mention.pullRequest(number));
	}

	ofHash(hash: string): Recorded[] {
		const isSame = (own: string) => own.startsWith(hash) || hash.startsWith(own);
		return this.named(mention.hash(hash)).filter(({commit}) => isSame(commit.hash ?? ''));
	}

	/** By its hash; else by its subject, which outlives a rebase; else by what it says that it squashes. */
	of({hash, subject, body, authored}: Logged): Recorded[] {
		const exact = this.ofHash(hash);
		if (exact.length > 0) return exact;
		const between = (key: string, before: number, after: number) =>
			this.named(key).filter(({session}) => {
				const {start, end} = spanOf(session);
				return authored >= start - before && authored <= end + after;
			});
		const key = mention.subject(subjectKey(subject));
		const rebased = between(key, 600, 600);
		if (rebased.length > 0) return rebased;
		const squashed = mentionsIn(subject, body).flatMap(named =>
			between(named, day, longestReview).filter(
				({commit}) => !named.startsWith('subject') || isDistinctive(commit.title),
			),
		);
		return [...(isDistinctive(subject) ? between(key, day, longestReview) : []), ...squashed];
	}
}
