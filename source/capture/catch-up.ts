import fs from 'node:fs';
import {dirname, join} from 'node:path';
import type {Source} from '../agents/agent.js';
import {sideFile} from '../agents/files.js';
import {localPath} from '../formats/local-files.js';
import type {Place} from '../model/config.js';
import type {Journal} from '../model/journal.js';
import {isWithin} from '../model/paths.js';
import {attempt, replaceFile} from '../system/files.js';
import {parsed} from '../transcripts/loose-json.js';
import {type Listed, listed, pendingAmong} from './find.js';
import {placeOfTranscript} from './place.js';

// This runs at every start of an agent, and Codex keeps all folders' conversations together. So the folder in which each
// one began, which never changes, is cached, and those of other folders are passed over by their names alone.

/** Locators by their folder. That is empty for those which no folder's hook saves, such as a subagent's. */
type FolderCache = Map<string, string[]>;

/** Two weeks. Older conversations are for `ctx import`, which asks first. */
const oldestLeftover = 14 * 86_400_000;
/** Bounds the time that one hook spends on filling the cache. */
const mostCachedAtOnce = 5000;

const readFolderCache = (path: string): FolderCache =>
	new Map(Object.entries(parsed(sideFile(path))).map(([folder, value]) => [folder, Array.isArray(value) ? value : []]));

function addToCache(path: string, cache: FolderCache, listings: Listed[], place: Place, since: number): void {
	// Without a store there is nowhere to keep what this finds out.
	if (listings.length === 0 || !attempt(() => fs.accessSync(dirname(path), fs.constants.W_OK))) return;
	const realFolders = new Map([['', '']]);
	let hasGrown = false;
	for (const {identify, locator, modifiedAt} of listings.slice(0, mostCachedAtOnce)) {
		const identity = identify([place.folder]);
		// One that has only begun may name its folder yet.
		if (identity?.folder === null && modifiedAt >= since) continue;
		const named = identity?.folder ?? '';
		const folder = realFolders.get(named) ?? placeOfTranscript(named).folder;
		realFolders.set(named, folder);
		if (!cache.has(folder)) cache.set(folder, []);
		cache.get(folder)?.push(locator);
		hasGrown = true;
	}
	if (hasGrown) attempt(() => replaceFile(path, JSON.stringify(Object.fromEntries(cache)), {durable: false}));
}

/** The conversations of this place that no hook has saved to their end, as when their agent was killed. */
export function leftovers(dir: string, journal: Journal, place: Place): Source[] {
	const path = join(dir, localPath('transcriptFolders'));
	const cache = readFolderCache(path);
	const isElsewhere = new Map<string, boolean>();
	for (const [folder, locators] of cache) {
		const verdict = folder === '' || !isWithin(folder, place.checkout ?? place.folder);
		for (const locator of locators) isElsewhere.set(locator, verdict);
	}

	const since = Date.now() - oldestLeftover;
	const listings = listed({place, skips: locator => isElsewhere.get(locator) === true}, true);
	const uncached = listings.filter(({locator}) => !isElsewhere.has(locator));
	addToCache(path, cache, uncached, place, since);
	const recent = listings.filter(({modifiedAt}) => modifiedAt >= since);
	return recent.length === 0 ? [] : pendingAmong(recent, dir, journal, {place});
}
