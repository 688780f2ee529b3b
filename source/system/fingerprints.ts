import fs from 'node:fs';

// A file's fingerprint is its size, modification time, change time and inode: enough to tell that it has changed.

export const fingerprintLength = 4;
export const changeTimeField = 2;

/** Undefined for a file that is out of reach: reading it will fail too, and say why. */
export function statsOf(path: string): fs.Stats | undefined {
	try {
		return fs.statSync(path);
	} catch {
		return undefined;
	}
}

/** The fingerprint of each path in turn; zeros where there is none. */
export function fingerprintsOf(dir: string, paths: readonly string[]): Float64Array {
	const fingerprints = new Float64Array(paths.length * fingerprintLength);
	// Every command runs this before V8 has optimised anything, when an iterator or a small array is dear.
	for (let index = 0; index < paths.length; index++) {
		const stats = statsOf(`${dir}/${paths[index]}`);
		if (!stats) continue;
		const at = index * fingerprintLength;
		fingerprints[at] = stats.size;
		fingerprints[at + 1] = stats.mtimeMs;
		fingerprints[at + changeTimeField] = stats.ctimeMs;
		fingerprints[at + 3] = stats.ino;
	}
	return fingerprints;
}

/** Those of these files that hold something and were written to at this time, in milliseconds, or later. */
export const writtenSince = (paths: readonly string[], since: number) =>
	paths.flatMap(path => {
		const {size = 0, mtimeMs: modifiedAt = 0} = statsOf(path) ?? {};
		return size > 0 && modifiedAt >= since ? [{path, size, modifiedAt}] : [];
	});
