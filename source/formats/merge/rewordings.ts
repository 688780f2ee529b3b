import {hunksBetween} from '../markdown/match-lines.js';
import type {Piece} from './outline.js';

/** Beyond this many pairs a hunk is a rewrite, and its lines count as removed and added. */
const mostPairs = 10_000;

const wordsOf = ({item, lines}: Piece) =>
	new Set((item?.text ?? lines.join(' ')).toLowerCase().match(/[\p{L}\p{N}]+/gu));

const statementsOf = ({kind, key, children}: Piece): string[] =>
	kind === 'heading' ? children.flatMap(statementsOf) : kind === 'fields' ? [] : [key];

const shareOf = (old: Set<string>, next: Set<string>) =>
	[...old].filter(entry => next.has(entry)).length / Math.max(old.size, 1);

/** Above zero if `next` may be `old` reworded; the higher, the likelier. */
function likeness(old: Piece, next: Piece, isInItsPlace: boolean): number {
	if (old.kind !== next.kind || old.kind === 'fields' || old.kind === 'metric') return 0;
	// Only what stands under a heading can tell a renamed project from another one.
	if (old.kind === 'heading') return shareOf(new Set(statementsOf(old)), new Set(statementsOf(next))) - 0.5;
	const [before, after] = [wordsOf(old), wordsOf(next)];
	const shared = (shareOf(before, after) + shareOf(after, before)) / 2;
	// Rewording a task keeps its stamp, whereas a new task in its place has its own.
	if (isInItsPlace && old.item?.stamp === next.item?.stamp) return 1 + shared;
	return shared >= 0.5 ? shared : 0;
}

/** The pieces of a later version, in which each reworded one has the key of the piece that it was. */
export function followRewordings(base: readonly Piece[], side: readonly Piece[]): Piece[] {
	const [old, next] = [base, side].map(pieces => new Map(pieces.map(piece => [piece.key, piece]))) as [
		Map<string, Piece>,
		Map<string, Piece>,
	];
	const formerKeys = new Map<Piece, string>();
	const followed = new Set<Piece>();
	for (const {start, end, lines} of hunksBetween([...old.keys()], [...next.keys()])) {
		const gone = base.slice(start, end).filter(({key}) => !next.has(key));
		const come = lines.flatMap(key => (old.has(key) ? [] : (next.get(key) ?? [])));
		if (gone.length * come.length > mostPairs) continue;
		const pairs = gone.flatMap((from, row) =>
			come.map((to, column) => ({from, to, score: likeness(from, to, row === column && gone.length <= come.length)})),
		);
		for (const {from, to, score} of pairs.sort((one, other) => other.score - one.score)) {
			if (score <= 0 || followed.has(from) || formerKeys.has(to)) continue;
			followed.add(from);
			formerKeys.set(to, from.key);
		}
	}
	return side.map(piece => ({...piece, key: formerKeys.get(piece) ?? piece.key}));
}
