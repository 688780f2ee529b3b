import fs from 'node:fs';
import {isSessionFileName, layout} from '../../formats/layout.js';
import {isTemporary, namesIn} from './files.js';

/** The Markdown truth files of a store, and enough of each one's `stat` to tell that it has changed. */
export type Listing = {
	paths: string[];
	/** Size, modification time, change time and inode of each path in turn. */
	marks: Float64Array;
	/** Changed so lately that a second change could leave the same marks. */
	unsettled: string[];
	/** Temporary files, which under the lock can only be those of a killed writer. */
	leftovers: string[];
	takenAt: number;
};

export type Snapshot = Pick<Listing, 'paths' | 'marks'>;

const markCount = 4;
const clockTick = {fine: 50, wholeSeconds: 2100};

function statOf(path: string): fs.Stats | undefined {
	try {
		return fs.statSync(path, {throwIfNoEntry: false});
	} catch {
		// Reading it will fail too, and say why.
		return undefined;
	}
}

export function listTruthFiles(dir: string): Listing {
	const takenAt = Date.now();
	const paths: string[] = [];
	const leftovers: string[] = [];
	const collect = (folder: string, depth: number) => {
		for (const name of namesIn(`${dir}/${folder}`)) {
			const path = `${folder}/${name}`;
			if (isSessionFileName(name)) paths.push(path);
			else if (isTemporary(name)) leftovers.push(path);
			else if (depth > 0 && !name.startsWith('.') && statOf(`${dir}/${path}`)?.isDirectory()) collect(path, depth - 1);
		}
	};
	const top = namesIn(dir);
	leftovers.push(...top.filter(isTemporary));
	if (top.includes(layout.standing)) paths.push(layout.standing);
	collect(layout.archive, 1);
	collect(layout.sessions, 1);

	const marks = new Float64Array(paths.length * markCount);
	const unsettled: string[] = [];
	for (let index = 0; index < paths.length; index++) {
		const stats = statOf(`${dir}/${paths[index]}`);
		if (!stats) continue;
		const at = index * markCount;
		marks[at] = stats.size;
		marks[at + 1] = stats.mtimeMs;
		marks[at + 2] = stats.ctimeMs;
		marks[at + 3] = stats.ino;
		const tick = stats.ctimeMs % 1000 === 0 ? clockTick.wholeSeconds : clockTick.fine;
		if (stats.ctimeMs > takenAt - tick && stats.ctimeMs < takenAt + 60_000) unsettled.push(paths[index] as string);
	}
	return {paths, marks, unsettled, leftovers, takenAt};
}

/** The paths that are new, changed or gone. */
export function changedPaths(old: Snapshot, next: Snapshot): string[] {
	const sameMarks = (from: number, to: number) => {
		for (let step = 0; step < markCount; step++) {
			if (old.marks[from * markCount + step] !== next.marks[to * markCount + step]) return false;
		}
		return true;
	};
	// Nearly always the two agree up to the newest files, so only the rest needs a map.
	const changed: string[] = [];
	let shared = 0;
	for (; shared < next.paths.length && old.paths[shared] === next.paths[shared]; shared++) {
		if (!sameMarks(shared, shared)) changed.push(next.paths[shared] as string);
	}
	const rest = new Map(old.paths.slice(shared).map((path, step) => [path, shared + step]));
	for (let index = shared; index < next.paths.length; index++) {
		const path = next.paths[index] as string;
		const from = rest.get(path);
		if (from === undefined || !sameMarks(from, index)) changed.push(path);
		rest.delete(path);
	}
	return [...changed, ...rest.keys()];
}
