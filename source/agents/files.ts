import fs from 'node:fs';
import {resolve, sep} from 'node:path';
import {attempt} from '../system/files.js';
import {writtenSince} from '../system/fingerprints.js';
import type {Identity, ListFilter, Listing} from './agent.js';

// Finding the files of an agent that keeps one for each conversation.

export const folderInVariable = (name: string): string | undefined =>
	process.env[name] ? resolve(process.env[name]) : undefined;

/** The paths in a folder whose names match. An agent's folder that is missing or cannot be read holds none. */
export function pathsIn(folder: string, pattern = /^/, {recursive = false} = {}): string[] {
	const paths: string[] = [];
	// Node's own recursion, its file types, `join` or `flatMap` would double the time that a hook takes over thousands of files.
	const collect = (parent: string): boolean =>
		attempt(() => {
			for (const name of fs.readdirSync(parent)) {
				if (pattern.test(name)) paths.push(parent + sep + name);
				else if (recursive && fs.lstatSync(parent + sep + name, {throwIfNoEntry: false})?.isDirectory())
					collect(parent + sep + name);
			}
		});
	collect(folder);
	return paths;
}

/** A small file that is kept beside the transcripts; empty if there is none. */
export function sideFile(path: string): string {
	try {
		return fs.readFileSync(path, 'utf8');
	} catch {
		return '';
	}
}

/** For files that grow with their conversation, and have the start of its id in their path. */
export const fileListings = (
	paths: string[],
	{since = 0, id, skips}: ListFilter,
	identify: (path: string, likelyFolders: string[]) => Identity | null,
): Listing[] =>
	writtenSince(
		paths.filter(path => (!id || path.includes(id.slice(0, 8))) && !skips?.(path)),
		since,
	).map(({path, size, modifiedAt}) => ({
		locator: path,
		version: String(size),
		modifiedAt,
		identify: likelyFolders => identify(path, likelyFolders),
	}));

/** A folder that changed this lately may change again without its time showing it. */
const settlingMilliseconds = 50;

/**
 * Lists a folder's files, each with what its start says. A file's start never changes, so it is read once, and the
 * folder again only when files came or went: an import would otherwise open every pair.
 */
export function headsByFolder<Head>(pattern: RegExp, read: (path: string) => Head | undefined) {
	type File = {path: string; modifiedAt: number; head(): Head | undefined};
	const folders = new Map<string, {changedAt: number; files: File[]}>();
	const withHead = ({path, modifiedAt}: Omit<File, 'head'>): File => {
		let head: Head | undefined;
		return {path, modifiedAt, head: () => (head ??= read(path))};
	};
	return (folder: string, since = 0): File[] => {
		let changedAt = 0;
		attempt(() => {
			changedAt = fs.statSync(folder, {throwIfNoEntry: false})?.ctimeMs ?? 0;
		});
		if (changedAt === 0) return [];
		const known = folders.get(folder);
		const files =
			known?.changedAt === changedAt ? known.files : writtenSince(pathsIn(folder, pattern), 0).map(withHead);
		if (Date.now() - changedAt > settlingMilliseconds) folders.set(folder, {changedAt, files});
		return files.filter(({modifiedAt}) => modifiedAt >= since);
	};
}
