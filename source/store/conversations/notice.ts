import fs from 'node:fs';
import {join} from 'node:path';
import {layout} from '../../formats/layout.js';
import {localPath} from '../../formats/local-files.js';
import {attempt, replaceFile} from '../../system/files.js';
import {readMachine} from '../machine.js';

// Whoever captured sessions with release 0.1.0 agreed to less than is kept now, and is told so once: by a command, the
// interface or a hook, whichever they meet first.

const toldMark = (dir: string) => join(dir, localPath('told'));

/** It creates no store. */
export function markTold(dir: string): void {
	if (fs.existsSync(join(dir, layout.local))) attempt(() => replaceFile(toldMark(dir), '', {durable: false}));
}

/** True once, for the caller that is to tell. */
export function claimTelling(dir: string): boolean {
	if (fs.existsSync(toldMark(dir)) || !fs.existsSync(join(dir, localPath('ledger')))) return false;
	markTold(dir);
	return fs.existsSync(toldMark(dir));
}

/** For where there is little room. Null if nothing is kept. */
export function keepingNotice(dir: string): string | null {
	const {conversations} = readMachine(dir);
	if (conversations === 'off') return null;
	const where = conversations === 'local' ? 'on this machine' : 'with the synced notes';
	return `ctx keeps each conversation’s words too, ${where}, with secrets masked; \`ctx init --conversations off\` stops that.`;
}
