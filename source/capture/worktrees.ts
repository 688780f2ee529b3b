import fs from 'node:fs';
import {basename, dirname, join} from 'node:path';
import {sideFile} from '../agents/files.js';
import {layout} from '../formats/layout.js';
import {localPath} from '../formats/local-files.js';
import type {Place} from '../model/config.js';
import {isWithin} from '../model/paths.js';
import {attempt, replaceFile} from '../system/files.js';
import {commitOf, textOf, worktreesOf} from '../system/git-folder.js';
import {commonFolderOf, foldersUpFrom} from '../system/place.js';
import {parsed, text} from '../transcripts/loose-json.js';

// A worktree is often removed before its transcript is saved, and git then knows nothing of it.

export type Worktree = {checkout: string; repository: string};

const mostRemembered = 500;
const trunk = /^(?:main|master|trunk|dev|develop|development|staging|HEAD)$/;

const remembered = (dir: string): Worktree[] =>
	Object.entries(parsed(sideFile(join(dir, localPath('worktrees'))))).map(([checkout, repository]) => ({
		checkout,
		repository: text(repository),
	}));

/** It creates no store. */
export function rememberWorktree(dir: string, {checkout, repository, isGone}: Place): void {
	if (!checkout || !repository || checkout === repository || isGone || !fs.existsSync(join(dir, layout.local))) return;
	const known = remembered(dir);
	if (known.some(one => one.checkout === checkout && one.repository === repository)) return;
	const all = [...known.slice(-mostRemembered), {checkout, repository}].map(one => [one.checkout, one.repository]);
	const json = JSON.stringify(Object.fromEntries(all));
	attempt(() => replaceFile(join(dir, localPath('worktrees')), json, {durable: false}));
}

/** What a vanished folder may be by its name: `shop-fix` and `shop.worktrees/fix` are perhaps worktrees of `shop`. */
export const namesakesOf = (folder: string): Worktree[] =>
	foldersUpFrom(folder)
		.filter(checkout => !fs.existsSync(checkout))
		.flatMap(checkout => {
			const named = /[-._](?:work)?trees?$/.test(dirname(checkout)) ? dirname(checkout) : checkout;
			const name = basename(named);
			const stems = [...name.matchAll(/[-._]/g)].map(({index}) => name.slice(0, index)).reverse();
			return stems.map(stem => ({checkout, repository: join(dirname(named), stem)}));
		})
		.filter(({repository}) => commonFolderOf(repository));

/** The name alone would also fit a deleted repository, such as `shop-admin`. */
function vouchesFor({checkout, repository}: Worktree, branch: string | null): boolean {
	const common = commonFolderOf(repository) as string;
	if (worktreesOf(common).includes(checkout)) return true;
	if (!branch || trunk.test(branch)) return false;
	const wasMerged = () => textOf(join(common, 'logs/HEAD'))?.includes(`\tmerge ${branch}:`) === true;
	return ['heads', 'remotes/origin'].some(kind => commitOf(common, `refs/${kind}/${branch}`)) || wasMerged();
}

/** The worktree in which a vanished folder lay. `dir` is the store, and `branch` the one that was worked on there. */
export const removedWorktree = (folder: string, dir: string | undefined, branch: string | null): Worktree | undefined =>
	(dir ? remembered(dir) : []).findLast(({checkout}) => isWithin(folder, checkout) && !fs.existsSync(checkout)) ??
	namesakesOf(folder).find(worktree => vouchesFor(worktree, branch));
