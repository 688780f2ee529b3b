import fs from 'node:fs';
import {tmpdir} from 'node:os';
import {isAbsolute, posix} from 'node:path';
import {agents} from '../agents/all.js';
import type {Place} from '../model/config.js';
import {forwardSlashes, isWithin, pathDepth, portablePath, relativeTo} from '../model/paths.js';
import {equivalentFolders} from '../model/project-at.js';
import {bornAt, shareRemote} from '../model/repository.js';
import {oneLine, shorten} from '../model/text.js';
import {worktreesOf} from '../system/git-folder.js';
import {commonFolderOf, placeOf, plainPlace} from '../system/place.js';
import {plainRemote} from '../system/remotes.js';
import {makePathsSafe} from '../transcripts/apply-gate.js';
import type {Digest} from '../transcripts/digest.js';
import type {Doubt} from './changes/capture.js';
import {namesakesOf, removedWorktree, type Worktree} from './worktrees.js';

const temporaryFile = /^(?:\/private)?\/(?:tmp|var\/(?:tmp|folders))\/|\/AppData\/Local\/Temp\//;

const isAgentsOwn = (path: string) => agents.some(({ownFiles}) => ownFiles?.test(path));
const isRooted = (path: string) => /^(?:\/|\w:)/.test(path);

/** What may tell of a folder that is gone: the store's folder, and the branch that the transcript names. */
type Clues = {dir?: string; branch?: string | null};

/** A worktree inside its repository, as agents make them. */
function innerWorktree(path: string): Worktree | undefined {
	const patterns = [...agents.flatMap(({worktree}) => worktree ?? []), /^(.+)\/\.worktrees\/[^/]+/];
	const [checkout, repository] = patterns.map(pattern => pattern.exec(forwardSlashes(path))).find(Boolean) ?? [];
	return checkout && repository ? {checkout, repository} : undefined;
}

/** The folder may be gone, or may be one of Windows. */
function placeOnDisk(folder: string): Place {
	if (process.platform === 'win32' && isAbsolute(folder)) return placeOf(folder);
	const portable = portablePath(folder);
	const mounted = portable.replace(/^([A-Z]):/, (_, drive) => `/mnt/${drive.toLowerCase()}`);
	const isHere = isAbsolute(portable) || (isAbsolute(mounted) && fs.existsSync(mounted.slice(0, 6)));
	return isHere ? placeOf(isAbsolute(folder) && folder[1] !== '/' ? folder : mounted) : plainPlace(portable);
}

export function placeOfTranscript(folder: string, {dir, branch = null}: Clues = {}): Place {
	const place = placeOnDisk(folder);
	const worktree = innerWorktree(place.folder) ?? (place.isGone && removedWorktree(place.folder, dir, branch));
	if (!worktree || isWithin(place.checkout ?? '', worktree.checkout)) return place;
	const main = placeOnDisk(worktree.repository);
	const repository = (main.folder === main.checkout && main.repository) || main.folder;
	const known = main.folder === main.checkout ? main : place;
	return {...known, folder: place.folder, checkout: worktree.checkout, repository, branch, isGone: place.isGone};
}

/** Where a conversation began, as it was when it ended at `asOf`. */
function placeOfDigest(digest: Digest, folder: string, asOf: number, dir?: string): Place {
	const place = placeOfTranscript(folder, {dir, branch: digest.facts.branch?.text});
	const remote = digest.remote ? plainRemote(digest.remote) : null;
	const {clone, unaliased} = place;
	const isOther = remote && clone?.remotes.length && !shareRemote([remote], clone.remotes, unaliased);
	if (isOther && (place.isGone || bornAt(clone.id) > asOf)) {
		const checkout = place.checkout ?? place.folder;
		return {...plainPlace(place.folder), checkout, repository: checkout, remote, isGone: true};
	}
	return {...place, remote: place.remote ?? remote, asOf};
}

/** All that an ignored folder might be among: a vanished folder's name is reason enough not to save. */
const foldersTouched = (places: Place[]): string[] =>
	places.flatMap(place => [
		...equivalentFolders(place),
		...(place.isGone && !place.repository ? namesakesOf(place.folder).map(({repository}) => repository) : []),
	]);

const editedPaths = ({edits}: Digest) => [...edits.keys()].map(forwardSlashes).filter(path => !isAgentsOwn(path));

/** For a transcript that names no folder: `assumed`, unless all its edits lie elsewhere, in another project. */
function likelyFolder(digest: Digest, assumed: string | undefined): string | undefined {
	const paths = editedPaths(digest);
	const [first] = paths;
	if (!first || paths.some(path => !isRooted(path) || (assumed && isWithin(path, assumed)))) return assumed;
	let folder = posix.dirname(first);
	while (folder.length > 1 && !paths.every(path => isWithin(path, folder))) folder = posix.dirname(folder);
	return folder.length > 1 ? folder : assumed;
}

/** Where a conversation took place. `given` is where it is said to have, in case it does not say so itself. */
export function whereabouts(digest: Digest, given: string | undefined, ownFolder: string, asOf: number, dir?: string) {
	const [named, ...later] = digest.folders;
	// An agent that has no folder open runs its hooks in its own.
	const assumed = given && !isWithin(given, ownFolder) ? given : undefined;
	const folder = named ?? likelyFolder(digest, assumed);
	const doubt: Doubt | undefined = !folder ? 'unknown' : folder === (named ?? assumed) ? undefined : 'guessed';
	const place = folder ? placeOfDigest(digest, folder, asOf, dir) : plainPlace(ownFolder);
	const visited = later.map(other => placeOfTranscript(other, {dir, branch: digest.facts.branch?.text}));
	const touched = [...foldersTouched([place, ...visited]), ...(doubt ? editedPaths(digest).filter(isRooted) : [])];
	makePathsSafe(digest);
	// Nobody could tell what a path is relative to.
	const isRootless = doubt !== undefined && !place.repository;
	return {
		folder: folder ?? ownFolder,
		place,
		doubt,
		touched,
		files: isRootless
			? changedFiles(digest, ownFolder, plainPlace(ownFolder), [])
			: changedFiles(digest, folder ?? ownFolder, place, visited),
	};
}

/** From the top of whichever of the repository's checkouts they are in, without the agent's own and temporary files. */
export function changedFiles(digest: Digest, folder: string, place: Place, visited: Place[]) {
	const {repository} = place;
	const common = repository && commonFolderOf(repository);
	const checkouts = [
		place.checkout ?? place.folder,
		...(repository ? [repository] : []),
		...(common ? worktreesOf(common) : []),
		...visited.flatMap(other => (other.repository === repository && other.checkout) || []),
	].sort((one, other) => pathDepth(other) - pathDepth(one));
	const rootOf = (path: string) => {
		const [root = place.folder] = checkouts.filter(checkout => isWithin(path, checkout));
		const inner = innerWorktree(path);
		return inner && isWithin(inner.repository, root) ? inner.checkout : root;
	};
	return [...digest.edits].flatMap(([written, edit]) => {
		const named = forwardSlashes(written);
		const whole = posix.normalize(isRooted(named) ? named : `${forwardSlashes(folder)}/${named}`);
		// The transcript may reach the folder through a link.
		const path = isWithin(whole, folder) ? posix.join(forwardSlashes(place.folder), relativeTo(whole, folder)) : whole;
		const root = rootOf(path);
		const isTemporary = !isWithin(path, root) && (temporaryFile.test(path) || isWithin(path, tmpdir()));
		if (isTemporary || isAgentsOwn(path)) return [];
		return {...edit, path: shorten(oneLine(relativeTo(path, root)), 1000)};
	});
}
