import fs from 'node:fs';
import {dirname, join} from 'node:path';
import {sideFile} from '../agents/files.js';
import {localPath} from '../formats/local-files.js';
import {attempt, replaceFile} from '../system/files.js';
import {fields, parsed} from '../transcripts/loose-json.js';

// Only a cache, which spares reading a source again to learn that it holds nothing new.

/** A source as it was when it was last read. `readTo` is its session's, or null if it gave none. */
export type CacheEntry = {id: string; version: string; readTo: string | null};

const cachePath = (dir: string) => join(dir, localPath('transcripts'));

export function readCache(dir: string): (locator: string) => Partial<CacheEntry> {
	const entries = parsed(sideFile(cachePath(dir)));
	return locator => {
		const entry = fields(entries[locator]);
		// Release 0.1.0 wrote a file's size, which is its version.
		return entry.size === undefined ? entry : {...entry, version: String(entry.size)};
	};
}

/** By their locators. It creates no store. */
export function updateCache(dir: string, entries: Record<string, CacheEntry>): void {
	const path = cachePath(dir);
	if (!fs.existsSync(dirname(path))) return;
	attempt(() => replaceFile(path, JSON.stringify({...parsed(sideFile(path)), ...entries}), {durable: false}));
}
