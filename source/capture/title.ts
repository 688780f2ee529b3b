import type {Source} from '../agents/agent.js';
import {attempt} from '../system/files.js';
import {statsOf} from '../system/fingerprints.js';
import {readCapture} from './read.js';

/** In bytes. A longer one would keep a list waiting. */
const longestRead = 5_000_000;

/** What the session of a conversation that is not saved yet would be called. */
export function titleOfSource(source: Source): string | null {
	let title: string | null = null;
	if ((statsOf(source.locator)?.size ?? 0) <= longestRead)
		attempt(() => {
			title = readCapture(source).draft.topics[0] ?? null;
		});
	return title;
}
