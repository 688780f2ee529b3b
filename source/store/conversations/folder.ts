import fs from 'node:fs';
import {join} from 'node:path';
import {isConversationName, isConversationPath} from '../../formats/conversation/path.js';
import {fileName, layout} from '../../formats/layout.js';
import {localPath} from '../../formats/local-files.js';
import type {Keeping} from '../../model/machine.js';
import {attempt, discard, fileRefusal, namesIn, readableBytes, replaceFile} from '../../system/files.js';

/** All that is in the folder; nothing if it cannot be read, which must not stop the notes. */
export function namesInConversations(dir: string): string[] {
	let names: string[] = [];
	attempt(() => {
		names = namesIn(join(dir, layout.conversations));
	});
	return names;
}

/** The names of the conversations' files. */
export const listConversations = (dir: string): string[] => namesInConversations(dir).filter(isConversationName);

export type FolderSize = {count: number; bytes: number};

const sizePath = (dir: string) => join(dir, localPath('conversationsSize'));

function statOf(path: string): {size: number; mtimeMs: number} {
	try {
		return fs.statSync(path);
	} catch {
		return {size: 0, mtimeMs: 0};
	}
}

/** It is measured anew only when a file has been added, replaced or removed, which changes the folder's time. */
export function sizeOfConversations(dir: string): FolderSize {
	const folder = join(dir, layout.conversations);
	const {mtimeMs} = statOf(folder);
	if (mtimeMs === 0) return {count: 0, bytes: 0};
	const [time, count = 0, bytes = 0] = String(readableBytes(sizePath(dir)))
		.split(' ')
		.map(Number);
	if (time === mtimeMs) return {count, bytes};

	const names = listConversations(dir);
	const size = {count: names.length, bytes: names.reduce((sum, name) => sum + statOf(join(folder, name)).size, 0)};
	if (fs.existsSync(join(dir, layout.local)))
		attempt(() => replaceFile(sizePath(dir), `${mtimeMs} ${size.count} ${size.bytes}`, {durable: false}));
	return size;
}

/** Deletes the conversations among these paths, with the copies that editors and cloud folders have made of them. */
export function eraseConversations(dir: string, paths: string[]): void {
	for (const own of paths.filter(isConversationPath).map(fileName)) {
		const isCopy = (name: string) => !isConversationName(name) && name.includes(own.slice(0, -'.md'.length));
		for (const name of namesInConversations(dir).filter(name => name === own || isCopy(name)))
			discard(join(dir, layout.conversations, name));
	}
}

/** It never lets itself be committed, so that one machine's choice is not another's. */
const ignoreFile = (keeping: Keeping) =>
	`# Written by ctx; \`ctx init --conversations\` changes it.\n${keeping === 'synced' ? '.*' : '*'}\n`;

const ignorePath = (dir: string) => join(dir, layout.conversations, '.gitignore');
const isLink = (path: string) => fs.lstatSync(path, {throwIfNoEntry: false})?.isSymbolicLink();

/** Git does not follow a link to it. */
export const isIgnoreFileRight = (dir: string, keeping: Keeping): boolean =>
	readableBytes(ignorePath(dir))?.toString() === ignoreFile(keeping) && !isLink(ignorePath(dir));

/** Makes the folder ignore itself in git, unless it is synced, whatever a pull has put there. */
export function ensureIgnoreFile(dir: string, keeping: Keeping): void {
	if (isIgnoreFileRight(dir, keeping)) return;
	const path = ignorePath(dir);
	try {
		if (isLink(path)) discard(path);
		replaceFile(path, ignoreFile(keeping));
	} catch (error) {
		throw fileRefusal(error, `write ${path}`);
	}
}
