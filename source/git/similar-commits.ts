import type {Commit, Graph} from './graph.js';
import {type History, type Range, rangeOf} from './history.js';
import {isDistinctive, mention} from './messages.js';

// The ways in which a commit's changes reach the default branch under another hash, and leave it again.

/** A commit as a session or a branch knows it. */
export type Change = {hash: string | null; subject: string; authored: number};

/** How many commits after a branch's last are compared with it. */
const mostCompared = 500;

/** The squashes whose message lists this change. One subject may be a coincidence, so another of the `others` must agree. */
export function squashesListing(graph: Graph, change: Change, others: readonly Change[]): Commit[] {
	const rest = others.map(({subject}) => subject).filter(subject => subject !== change.subject);
	const agrees = (squash: Commit) =>
		rest.length === 0 ? isDistinctive(change.subject) : rest.some(key => graph.mentions(squash, mention.subject(key)));
	return [
		...(change.hash ? graph.mentioning(mention.hash(change.hash)) : []),
		...graph.mentioning(mention.subject(change.subject), change.authored).filter(agrees),
	];
}

/** Whatever their message says: the commits that change the same lines as `end` does, alone or with its whole branch. */
export function sameChanges(history: History, end: Commit): Commit[] {
	const {graph} = history;
	if (graph.landedSince(end.committed, 1).length === 0) return [];
	const own = [...new Set([history.baseOf(end), end.parents[0]])].flatMap((base): Range[] =>
		base ? [[end.hash, base]] : [],
	);
	const alike = history.changingSameFiles(own, end.committed, graph.timeAfter(end.committed, mostCompared));
	if (alike.length === 0) return [];
	const prints = history.fingerprints('lines', [...alike.map(rangeOf), ...own]);
	const wanted = prints.slice(alike.length).filter(Boolean);
	return alike.filter((_, index) => wanted.includes(prints[index] ?? ''));
}

/** By itself or with the merge that brought it, and not brought back since. */
export function isReverted(graph: Graph, commit: Commit, pullRequests: readonly number[] = [], depth = 0): boolean {
	const since = (key: string) => graph.mentioning(key, commit.committed);
	const subject = commit.subject.replace(/ \(#\d+\)$/, '');
	const reverts = [
		...[commit.hash, commit.via ?? commit.hash].flatMap(hash => graph.mentioning(mention.revertedHash(hash))),
		// A revert that was squashed or rebased no longer names the right hash.
		...(isDistinctive(subject) ? since(mention.revertedSubject(subject)) : []),
		...pullRequests.flatMap(number => since(mention.revertedPullRequest(number))),
	];
	return depth < 6 && reverts.some(revert => revert.via !== commit.hash && !isReverted(graph, revert, [], depth + 1));
}
