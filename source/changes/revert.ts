import {applyHunks, type Hunk, hunksBetween, matchLines} from '../formats/markdown/match-lines.js';

const isFrame = (line: string) => line.trim() === '' || line.startsWith('#');

/**
 * Takes the change from `before` to `after` back out of a file that has been edited again since. Null if that would
 * destroy the later edit.
 */
export function revertLines(before: string[], after: string[], current: string[]): string[] | null {
	const origins = matchLines(after, current);
	const positions = new Map(origins.map((origin, index) => [origin, index]));
	const hunks: Hunk[] = [];
	for (const {start, end, lines} of hunksBetween(after, before)) {
		const ours = after.slice(start, end).map((text, step) => ({text, at: positions.get(start + step)}));
		if (ours.some(({text, at}) => at === undefined && text.trim() !== '')) return null;

		let anchor = start - 1;
		while (anchor >= 0 && !positions.has(anchor)) anchor--;
		const at = ours[0]?.at ?? (anchor < 0 ? 0 : (positions.get(anchor) as number) + 1);
		hunks.push({start: at, end: at, lines});

		// A heading that we added stays if somebody has put lines under it since; they would land under another.
		const nextLine = positions.get(end) ?? current.length;
		const isBuiltOn = current.slice(at, nextLine).some((text, step) => origins[at + step] === -1 && text.trim() !== '');
		for (const line of ours) {
			if (line.at !== undefined && !(isBuiltOn && isFrame(line.text)))
				hunks.push({start: line.at, end: line.at + 1, lines: []});
		}
	}
	return applyHunks(current, hunks);
}
