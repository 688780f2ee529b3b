import fs from 'node:fs';
import {join} from 'node:path';
import {renderActiveContext, renderMemory} from '../../formats/derived/active-context.js';
import {renderRegistry} from '../../formats/derived/registry.js';
import {sameContent, type Unsealed, unseal} from '../../formats/derived/seal.js';
import {layout} from '../../formats/layout.js';
import {localPath} from '../../formats/local-files.js';
import {decodeText, encodeNewText} from '../../formats/markdown/encoding.js';
import {contentHash} from '../../model/hash.js';
import type {Journal} from '../../model/journal.js';
import {
	attempt,
	causeOf,
	discard,
	isTemporary,
	namesIn,
	prepareReplacement,
	readBytes,
	renameFile,
	replaceFile,
	sameBytes,
} from '../../system/files.js';

export type DerivedFile = {
	name: string;
	bytes: Buffer | null;
	/** Null if it is missing or is not text. */
	text: (Unsealed & {sealed: string[]}) | null;
	/** Why it could not be read. Such a file is never replaced. */
	fault: string | null;
};

export function readDerivedFile(dir: string, name: string): DerivedFile {
	try {
		const bytes = readBytes(join(dir, name));
		const sealed = bytes && decodeText(bytes)?.lines;
		return {name, bytes, text: sealed ? {...unseal(sealed), sealed} : null, fault: null};
	} catch (error) {
		return {name, bytes: null, text: null, fault: causeOf(error)};
	}
}

export const readEditableFiles = (dir: string) => ({
	active: readDerivedFile(dir, layout.activeContext),
	registry: readDerivedFile(dir, layout.registry),
});
export type EditableFiles = ReturnType<typeof readEditableFiles>;

const copies = localPath('derived');
export const copiesFolder = (dir: string): string => join(dir, copies);
export const replacedFolder = (dir: string): string => join(dir, localPath('replaced'));
/** Our copy of what a derived file with this hash said, and the edits already taken from it. */
export const copyPath = (hash: string): string => `${copies}/${hash}.md`;
export const absorbedPath = (hash: string): string => `${copies}/${hash}.absorbed`;

const keptCopies = 200;

function pruneCopies(dir: string): void {
	const paths = namesIn(copiesFolder(dir)).map(name => join(copiesFolder(dir), name));
	for (const path of paths.filter(isTemporary)) discard(path);
	if (paths.length < keptCopies * 1.5) return;
	const dated = paths
		.map(path => ({path, time: fs.statSync(path).mtimeMs}))
		.sort((one, other) => other.time - one.time);
	for (const {path} of dated.slice(keptCopies)) discard(path);
}

/** Keeps a file that holds somebody's own words before it is written over. Returns where. */
function keepReplaced(dir: string, {name, bytes}: DerivedFile): string | null {
	if (!bytes?.length) return null;
	const folder = join(replacedFolder(dir), contentHash(bytes).slice(0, 8));
	const path = join(folder, name);
	for (const leftover of namesIn(folder).filter(isTemporary)) discard(join(folder, leftover));
	replaceFile(path, bytes);
	return path;
}

/** False if the file has changed since it was read: the next write takes that edit in. */
function replaceUnlessEdited(dir: string, old: DerivedFile, lines: string[]): boolean {
	const path = join(dir, old.name);
	const {temporary, target} = prepareReplacement(path, encodeNewText(lines), {durable: false});
	try {
		if (!sameBytes(readBytes(path), old.bytes)) return false;
		renameFile(temporary, target);
		return true;
	} finally {
		discard(temporary);
	}
}

/** Returns what the file says afterwards. */
function updateEditable(dir: string, old: DerivedFile, fresh: string[], updated: string[]): string[] {
	const isCurrent = old.text?.isIntact && sameContent(old.text.sealed, fresh);
	const lines = isCurrent && old.text ? old.text.sealed : fresh;
	const hash = unseal(lines).hash as string;
	const copy = join(dir, copyPath(hash));
	if (!isCurrent || !fs.existsSync(copy)) replaceFile(copy, encodeNewText(lines), {durable: false});
	if (isCurrent) return lines;
	if (!old.text?.isIntact) keepReplaced(dir, old);
	if (replaceUnlessEdited(dir, old, lines)) {
		discard(join(dir, absorbedPath(hash)));
		updated.push(old.name);
	}
	return lines;
}

/** Rewrites those that are out of date, and returns their names. The truth is saved by now, so a failure is only told. */
export function regenerate(
	dir: string,
	journal: Journal,
	now: string,
	old: EditableFiles,
	notify: (message: string) => void,
): string[] {
	const {language} = journal.config;
	const projects = journal.projects();
	const updated: string[] = [];
	const tryTo = (file: DerivedFile, update: () => void) => {
		try {
			if (file.fault) throw new Error(file.fault);
			update();
		} catch (error) {
			notify(`${file.name} is not up to date because ${causeOf(error)}; the next write tries again.`);
		}
	};

	let active = renderActiveContext(journal, projects, now);
	const registry = renderRegistry(projects, now, language);
	tryTo(old.active, () => {
		active = updateEditable(dir, old.active, active, updated);
	});
	tryTo(old.registry, () => updateEditable(dir, old.registry, registry, updated));

	const memory = readDerivedFile(dir, layout.memory);
	tryTo(memory, () => {
		const lines = renderMemory(active, language);
		if (sameBytes(memory.bytes, encodeNewText(lines))) return;
		const [header = '', ...copy] = memory.text?.sealed ?? [];
		const isOurs = header.startsWith('<!-- Auto-generated') && unseal(copy).isIntact;
		const kept = isOurs ? null : keepReplaced(dir, memory);
		const isThePythonTools = header.startsWith('<!-- Auto-generated') && !memory.text?.hash;
		if (kept && !isThePythonTools)
			notify(`MEMORY.md is only a copy of ACTIVE_CONTEXT.md, so it was replaced; what it said is kept in ${kept}.`);
		if (replaceUnlessEdited(dir, memory, lines)) updated.push(memory.name);
	});
	if (updated.length > 0) attempt(() => pruneCopies(dir));
	return updated;
}
