import {idsPerDay} from '../index/item-rows.js';
import type {Match} from './matches.js';
import {positionsPerRank} from './positions.js';

// Matches come from the index nearly in their final order. These mend the rest as they pass, without reading them all.

/** Within a day ids are only roughly in order, so its matches are sorted, this many at a time. */
const longestRun = 300;

const rankAt = ({position}: Match) => Math.floor(position / positionsPerRank);
const dayAt = ({position}: Match) => Math.floor(position / idsPerDay);
const newestFirst = (one: Match, other: Match) =>
	one.order === other.order ? one.line - other.line : one.order < other.order ? 1 : -1;

export function* inOrder(matches: Iterable<Match>): Generator<Match> {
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

/** So many matches wait for better ones at the most. */
const longestWait = 100;

/** Holds some matches back until the others have passed, or with `withinRank` only the others of their rank. */
export function* deferring(
	matches: Iterable<Match>,
	mustWait: (match: Match) => boolean,
	{withinRank = false} = {},
): Generator<Match> {
	const waiting: Match[] = [];
	for (const match of matches) {
		const isOver = withinRank && waiting[0] && rankAt(waiting[0]) !== rankAt(match);
		if (isOver || waiting.length === longestWait) yield* waiting.splice(0);
		if (mustWait(match)) waiting.push(match);
		else yield match;
	}
	yield* waiting;
}
