import fs from 'node:fs';
import {join} from 'node:path';
import {isEdited, parseConversation} from '../../formats/conversation/parse.js';
import {conversationName, isConversationName, isConversationPath} from '../../formats/conversation/path.js';
import {fileName, layout} from '../../formats/layout.js';
import {localPath} from '../../formats/local-files.js';
import type {Journal} from '../../model/journal.js';
import {attempt, discard, isTemporary, namesIn} from '../../system/files.js';
import {ensureIgnoreFile, listConversations, namesInConversations} from '../conversations/folder.js';
import type {Edits, FileEdit, Stage} from './stage.js';
import type {History} from './undo-history.js';

// What every write does for the kept conversations, so that no change has to think of them.

/** The paths of those of these files whose session was forgotten, here or on another machine. */
export function forgottenAmong(
	journal: Journal,
	fileNames: string[],
	list: 'ignoredTranscripts' | 'purgedTranscripts' = 'ignoredTranscripts',
): string[] {
	const names = new Set(fileNames);
	const agents = [...new Set([...names].map(name => name.slice(0, name.indexOf('-'))))];
	return journal.config[list].flatMap(transcript =>
		agents
			.map(agent => conversationName(agent, transcript))
			.filter(name => names.has(name) && journal.sessions({transcript, limit: 1}).length === 0)
			.map(name => `${layout.conversations}/${name}`),
	);
}

/** Returns their paths. */
export function removeForgotten(stage: Stage, dir: string, beforeEach?: (path: string) => void): string[] {
	const {journal} = stage;
	if (journal.config.ignoredTranscripts.length === 0) return [];
	return forgottenAmong(journal, listConversations(dir)).filter(path =>
		attempt(() => {
			if (!stage.exists(path)) return;
			beforeEach?.(path);
			stage.remove(path);
		}),
	);
}

/** In milliseconds. Not for ever, since the purge of release 0.1.0 looks like any forget. */
const longestSetAside = 30 * 86_400_000;

/**
 * For a forget that no undo step of this machine holds: its conversation is set aside, and comes back if its session
 * does. Returns the paths of those that left.
 */
export function setAsideForgotten(stage: Stage, dir: string): string[] {
	const folder = localPath('setAside');
	const hasFolder = () => fs.existsSync(join(dir, layout.conversations));
	for (const name of namesIn(join(dir, folder)).filter(isConversationName)) {
		const [aside, path] = [`${folder}/${name}`, `${layout.conversations}/${name}`];
		attempt(() => {
			const isOld = Date.now() - fs.statSync(join(dir, aside)).mtimeMs > longestSetAside;
			const isBack = stage.db.value('SELECT 1 FROM sessions WHERE conversation = ?', name) !== undefined;
			if (isBack && hasFolder() && !stage.exists(path)) stage.setBytes(path, stage.bytes(aside));
			if (isBack || isOld || !hasFolder()) stage.remove(aside);
		});
	}
	return removeForgotten(stage, dir, path => {
		if (forgottenAmong(stage.journal, [fileName(path)], 'purgedTranscripts').length === 0)
			stage.setBytes(`${folder}/${fileName(path)}`, stage.bytes(path));
	});
}

/**
 * Readies the folder for the staged edits, and returns those of conversations.
 * One that is removed and `mayReturn` is written again with its session; any other counts as deleted by the person.
 */
export function prepareFolder(stage: Stage, dir: string, mayReturn: (path: string) => boolean): FileEdit[] {
	const edits = stage.allEdits().files.filter(({path}) => isConversationPath(path));
	const ensure = () => ensureIgnoreFile(dir, stage.machine.conversations);
	if (edits.some(({after}) => after)) ensure();
	else if (fs.existsSync(join(dir, layout.conversations))) attempt(ensure);
	if (edits.length === 0) return [];

	for (const name of namesInConversations(dir).filter(isTemporary)) discard(join(dir, layout.conversations, name));
	const listed = new Set(stage.readableLines(localPath('kept')));
	for (const {path, after} of edits) {
		if (after) listed.add(fileName(path));
		else if (mayReturn(path)) listed.delete(fileName(path));
	}
	stage.setBytes(localPath('kept'), Buffer.from([...listed].map(name => `${name}\n`).join('')));
	return edits;
}

const mostIndexedAtOnce = 2 * 2 ** 20;

/** A huge new one takes seconds, and has nothing to clear out of the index, so it is left to the next search or save. */
export const isDueForIndex = ({before, after}: FileEdit): boolean =>
	before !== null || (after?.length ?? 0) <= mostIndexedAtOnce;

/** An undo step holds a conversation only if it removed it. One that grew stays grown, and of a new one the path is enough. */
export const withoutWords = ({files, moves}: Edits): Edits => ({
	moves,
	files: files.flatMap(edit => {
		if (!isConversationPath(edit.path)) return edit.path === localPath('kept') ? [] : edit;
		if (!edit.after) return edit;
		return edit.before ? [] : {...edit, after: Buffer.alloc(0)};
	}),
});

/** Stages the opposite of such an edit. False if that would destroy what the person wrote. */
export function undoConversation(stage: Stage, {path, before}: FileEdit): boolean {
	if (!before && parseConversation(stage.readableLines(path) ?? []).turns.some(isEdited)) return false;
	if (!before || !stage.exists(path)) stage.setBytes(path, before);
	return true;
}

/** A redo must not hold on to words that have since been cleared or erased. */
export function dropOutdatedRedos(history: History, edits: FileEdit[]): void {
	if (edits.length === 0) return;
	const changed = new Set(edits.map(({path}) => path));
	for (const step of history.steps().filter(({side}) => side === 'undone'))
		if (history.read(step)?.files.some(({path, before}) => before && changed.has(path))) history.remove(step);
}
