import fs from 'node:fs';
import {dirname, join} from 'node:path';
import {layout} from '../formats/layout.js';
import {localPath} from '../formats/local-files.js';
import {contentHash} from '../model/hash.js';
import {attempt, discard, makeFolder, namesIn, readableBytes} from '../system/files.js';
import {statsOf} from '../system/fingerprints.js';
import {shinglesOf} from './shingles.js';

// What ctx has told each conversation, as a file of shingles, so that it says nothing twice.

/** In milliseconds. Agents keep a conversation for about as long. */
const keptFor = 30 * 86_400_000;

const pathOf = (dir: string, conversation: string) => join(dir, localPath('heard'), contentHash(conversation));

/** It creates no store. */
function append(dir: string, path: string, shingles: number[]): void {
	if (!fs.existsSync(join(dir, layout.index))) return;
	attempt(() => {
		makeFolder(dirname(path));
		fs.appendFileSync(path, Buffer.from(Uint32Array.from(shingles).buffer), {mode: 0o600});
	});
}

export const addHeard = (dir: string, conversation: string, texts: string[]): void =>
	append(dir, pathOf(dir, conversation), texts.flatMap(shinglesOf));

export const heardBy = (dir: string, conversations: string[]): number[] =>
	conversations.flatMap(conversation => {
		const {buffer, length} = Uint8Array.from(readableBytes(pathOf(dir, conversation)) ?? []);
		return [...new Uint32Array(buffer, 0, length >> 2)];
	});

/** Counts a prompt, and returns its number in the conversation. */
export function countPrompt(dir: string, conversation: string): number {
	const path = `${pathOf(dir, conversation)}.prompts`;
	append(dir, path, [0]);
	return (statsOf(path)?.size ?? 0) / Uint32Array.BYTES_PER_ELEMENT;
}

/** For an agent that drops what its start hook prints. */
export const oweBriefing = (dir: string, conversation: string): void =>
	append(dir, `${pathOf(dir, conversation)}.owed`, []);

/** True once. */
export const takeOwedBriefing = (dir: string, conversation: string): boolean =>
	discard(`${pathOf(dir, conversation)}.owed`);

export function forgetOldHeard(dir: string): void {
	const folder = join(dir, localPath('heard'));
	for (const path of namesIn(folder).map(name => join(folder, name)))
		attempt(() => Date.now() - fs.statSync(path).mtimeMs > keptFor && discard(path));
}
