import {revertLines} from '../../changes/revert.js';
import {mergeConfig} from '../../formats/config.js';
import {isConversationPath} from '../../formats/conversation/path.js';
import {fileName, layout} from '../../formats/layout.js';
import {isLocal} from '../../formats/local-files.js';
import {decodeText} from '../../formats/markdown/encoding.js';
import {sameBytes} from '../../system/files.js';
import {undoConversation} from './conversations.js';
import type {Edits, FileEdit, Stage} from './stage.js';

const linesOf = (bytes: Buffer | null) => (bytes && decodeText(bytes)?.lines) ?? null;

function mergedLines({path, before, after}: FileEdit, current: string[] | null): string[] | null {
	if (path === layout.config) {
		try {
			return mergeConfig(linesOf(after), linesOf(before), current);
		} catch {
			return null;
		}
	}
	// A list of this machine's may have been begun by the write; a session that was must go whole or not at all.
	const old = linesOf(before) ?? (isLocal(path) ? [] : null);
	const written = linesOf(after);
	return old && written && current && revertLines(old, written, current);
}

/** A session may have been archived since it was written. */
function pathNow(stage: Stage, {path, after}: FileEdit, step: FileEdit[]): string {
	const archived = `${layout.archive}/${fileName(path)}`;
	const isGone = after !== null && path.startsWith(`${layout.sessions}/`) && !stage.exists(path);
	return isGone && stage.exists(archived) && !step.some(edit => edit.path === archived) ? archived : path;
}

/** Stages the opposite of these edits. Returns the path where that would destroy a later edit, if there is one. */
export function stageUndo(stage: Stage, {files, moves}: Edits): string | null {
	for (const edit of files.map(file => ({...file, path: pathNow(stage, file, files)}))) {
		if (isConversationPath(edit.path)) {
			if (undoConversation(stage, edit)) continue;
			return edit.path;
		}
		const current = stage.bytes(edit.path);
		if (sameBytes(current, edit.before)) continue;
		if (sameBytes(current, edit.after)) {
			stage.setBytes(edit.path, edit.before);
			continue;
		}
		const lines = mergedLines(edit, stage.lines(edit.path));
		if (lines) stage.write(edit.path, lines);
		else if (!isLocal(edit.path)) return edit.path;
	}
	for (const {from, to} of moves) {
		if (!stage.exists(to)) continue;
		if (stage.exists(from)) return from;
		stage.move(to, from);
	}
	return null;
}
