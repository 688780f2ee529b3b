import fs from 'node:fs';
import {dirname, join} from 'node:path';
import {layout} from '../../formats/layout.js';
import {isLocal} from '../../formats/local-files.js';
import {
	attempt,
	discard,
	fileRefusal,
	flushFolder,
	makeFolder,
	prepareReplacement,
	type Replacement,
	readBytes,
	renameFile,
	replaceFile,
	sameBytes,
} from '../../system/files.js';
import {type Edits, type FileEdit, WriteConflict} from './stage.js';

function moveFile(from: string, to: string): void {
	if (fs.lstatSync(to, {throwIfNoEntry: false})) throw new WriteConflict(to);
	makeFolder(dirname(to));
	// A relative link would lead elsewhere from its new folder.
	if (fs.lstatSync(from).isSymbolicLink()) {
		fs.symlinkSync(fs.realpathSync(from), to);
		fs.unlinkSync(from);
	} else renameFile(from, to);
}

/** Should the process die halfway, text is at worst in two places: what is added comes before what is taken away. */
const turn = ({path, before, after}: FileEdit) =>
	after === null ? 4 : isLocal(path) ? 3 : path === layout.standing ? 0 : before === null ? 1 : 2;

/** Puts the edits on disk, all of them or none. Whatever can run out of space is done before any file is replaced. */
export function commit(dir: string, {files, moves}: Edits): void {
	const replacements = new Map<string, Replacement>();
	const rollback: Array<() => void> = [];
	let current = dir;
	try {
		for (const {path, after} of files) {
			current = join(dir, path);
			if (after) replacements.set(path, prepareReplacement(current, after));
		}
		for (const {from, to} of moves) {
			current = join(dir, to);
			moveFile(join(dir, from), current);
			rollback.push(() => moveFile(join(dir, to), join(dir, from)));
		}
		for (const {path, before} of files.toSorted((one, other) => turn(one) - turn(other))) {
			const file = join(dir, path);
			const replacement = replacements.get(path);
			current = file;
			if (!sameBytes(readBytes(file), before)) throw new WriteConflict(file);
			if (replacement) renameFile(replacement.temporary, replacement.target);
			else fs.unlinkSync(file);
			rollback.push(() => (before ? replaceFile(file, before) : fs.unlinkSync(file)));
		}
	} catch (error) {
		for (const {temporary} of replacements.values()) discard(temporary);
		for (const step of rollback.reverse()) attempt(step);
		throw error instanceof WriteConflict ? error : fileRefusal(error, `write ${current}`);
	}
	const paths = [...files.map(({path}) => path), ...moves.flatMap(({from, to}) => [from, to])];
	for (const folder of new Set(paths.map(path => dirname(join(dir, path))))) flushFolder(folder);
}
