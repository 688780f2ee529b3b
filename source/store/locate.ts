import fs from 'node:fs';
import {homedir} from 'node:os';
import {dirname, join, resolve} from 'node:path';
import {layout, storeFolderName} from '../formats/layout.js';
import {localPath} from '../formats/local-files.js';
import type {Place} from '../model/config.js';
import {isWithin} from '../model/paths.js';
import {equivalentFolders} from '../model/project-at.js';
import {attempt, readableBytes, replaceFile} from '../system/files.js';
import {askGit} from '../system/git.js';
import {foldersUpFrom, nearestCheckout, placeOf, realFolder} from '../system/place.js';

export type Location = {
	dir: string;
	/** What chose it. */
	from: 'flag' | 'environment' | 'nearby' | 'home';
	/** A nearer store that came with a repository, and is not used until the user says so. */
	passedOver: string | null;
};

const trustMark = (dir: string) => join(dir, localPath('trusted'));

/** A clone can bring any file along, but cannot know the inode that its folder will get. */
const identityOf = (dir: string) => String(fs.statSync(dir).ino);

export const trustStore = (dir: string): void => replaceFile(trustMark(dir), identityOf(dir));

function cameWithRepository(dir: string): boolean {
	if (!nearestCheckout(dirname(dir))) return false;
	const {ok, text} = askGit(dirname(dir), ['ls-files', '--', storeFolderName], {timeout: 5000});
	return !ok || text !== '';
}

const isMarked = (dir: string) => readableBytes(trustMark(dir))?.toString() === identityOf(dir);

function isTrusted(dir: string): boolean {
	if (isMarked(dir)) return true;
	if (cameWithRepository(dir)) return false;
	// The user made it, and it stays theirs when they commit it.
	if (fs.existsSync(join(dir, layout.local))) attempt(() => trustStore(dir));
	return true;
}

const expanded = (path: string) => path.replace(/^~(?=$|[/\\])/, () => homedir());

/** Where a store may be, nearest first; in a worktree, each with its counterpart in the main checkout. */
function nearbyStores(place: Place): string[][] {
	const isInCheckout = (folder: string) => place.checkout && isWithin(folder, place.checkout);
	return foldersUpFrom(place.folder).map(folder =>
		(isInCheckout(folder) ? equivalentFolders({...place, folder}) : [folder]).map(one => join(one, storeFolderName)),
	);
}

export function locateStore(flag: string | undefined, workingFolder: string): Location {
	const named = flag ?? (process.env.CONTEXT_AGENT_DATA || undefined);
	if (named !== undefined)
		return {dir: resolve(expanded(named)), from: flag === undefined ? 'environment' : 'flag', passedOver: null};

	const home = join(realFolder(homedir()), storeFolderName);
	const isThere = (dir: string) => dir !== home && fs.existsSync(`${dir}/`);
	let passedOver: string | null = null;
	for (const [dir = home, main] of nearbyStores(placeOf(workingFolder))) {
		if (dir === home) break;
		// A worktree's copy of a committed store is only as fresh as its branch, and goes when the worktree does.
		const isShared = main && isThere(main) && !(isThere(dir) && isMarked(dir)) && isTrusted(main);
		if (isShared) return {dir: main, from: 'nearby', passedOver};
		if (!isThere(dir)) continue;
		if (isTrusted(dir)) return {dir, from: 'nearby', passedOver};
		passedOver ??= dir;
	}
	return {dir: home, from: 'home', passedOver};
}
