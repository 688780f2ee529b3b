import {diffArrays} from 'diff';

/** Beyond this many differences the search gets slow, and lines are compared by position instead. */
const maxEditLength = 2000;

/** For each line of `after`, its index in `before`, or -1 if it is new. */
export function matchLines(before: readonly string[], after: readonly string[]): number[] {
	const shorter = Math.min(before.length, after.length);
	let head = 0;
	while (head < shorter && before[head] === after[head]) head++;
	let tail = 0;
	while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

	const origins = after.map((line, index) => {
		if (index >= after.length - tail) return index + before.length - after.length;
		return index < before.length - tail && before[index] === line ? index : -1;
	});
	if (head + tail === shorter) return origins;

	const middle = (lines: readonly string[]) => lines.slice(head, lines.length - tail);
	let [from, to] = [head, head];
	for (const {added, removed, count} of diffArrays(middle(before), middle(after), {maxEditLength}) ?? []) {
		if (removed) from += count;
		else for (let step = 0; step < count; step++) origins[to++] = added ? -1 : from++;
	}
	return origins;
}

/** Lines `start` to `end` of the old text give way to `lines`. */
export type Hunk = {start: number; end: number; lines: string[]};

export function hunksBetween(before: readonly string[], after: readonly string[]): Hunk[] {
	const hunks: Hunk[] = [];
	let hunk: Hunk = {start: 0, end: 0, lines: []};
	for (const [index, origin] of [...matchLines(before, after), before.length].entries()) {
		if (origin === -1) {
			hunk.lines.push(after[index] as string);
			continue;
		}
		if (origin > hunk.start || hunk.lines.length > 0) hunks.push({...hunk, end: origin});
		hunk = {start: origin + 1, end: origin + 1, lines: []};
	}
	return hunks;
}

/** Hunks must not overlap; they may come in any order. */
export function applyHunks(lines: readonly string[], hunks: readonly Hunk[]): string[] {
	const parts: Array<readonly string[]> = [];
	let next = 0;
	for (const hunk of hunks.toSorted((one, other) => one.start - other.start || one.end - other.end)) {
		parts.push(lines.slice(next, hunk.start), hunk.lines);
		next = Math.max(next, hunk.end);
	}
	return [...parts, lines.slice(next)].flat();
}
