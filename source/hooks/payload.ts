import {homedir} from 'node:os';
import {resolve} from 'node:path';
import type {HookedAgent} from '../agents/agent.js';
import type {HookInput} from '../agents/setup.js';
import {isRecord} from '../formats/config.js';
import type {Place} from '../model/config.js';
import type {Location} from '../store/locate.js';
import type {Loose} from '../transcripts/loose-json.js';

/** What an agent tells a hook on standard input, once it is checked. */
export type Payload = Record<'folder' | 'conversation' | 'transcript' | 'cause' | 'prompt', string | null> &
	Pick<HookInput, 'moment'>;

/** One run of a hook. */
export type Hook = {
	/** As the log has it: `hook end (NAME)`. */
	name: string;
	agent: HookedAgent;
	payload: Payload;
	location: Location;
	place: Place;
};

const longestWait = 900;
/** A prompt may be a whole pasted log. */
const longestInput = 64 * 1024 * 1024;

const text = (value: unknown) => (typeof value === 'string' && value !== '' && !value.includes('\0') ? value : null);

function path(value: unknown): string | null {
	const named = text(value);
	return named && resolve(named.replace(/^~(?=[/\\])/, homedir));
}

export function payloadOf(agent: HookedAgent, json: Loose): Payload {
	const {folder, conversation, transcript, cause, prompt, moment} = agent.setup.hooks.input(json);
	return {
		folder: path(folder),
		conversation: text(conversation),
		transcript: path(transcript),
		cause: text(cause),
		prompt: typeof prompt === 'string' ? prompt : null,
		moment,
	};
}

function parseInput(input: string): Loose | null {
	try {
		const json: unknown = JSON.parse(input.trim());
		return isRecord(json) ? json : null;
	} catch {
		return null;
	}
}

/** Does not wait for the input to be closed. Null if it is something other than an object; none at all is an empty one. */
export const readInput = (): Promise<Loose | null> =>
	new Promise(settle => {
		const {stdin} = process;
		const chunks: Buffer[] = [];
		let length = 0;
		const input = () => Buffer.concat(chunks).toString();
		const finish = (payload = parseInput(input().trim() || '{}')) => {
			clearTimeout(timer);
			stdin.destroy();
			settle(payload);
		};
		// On a busy machine the time can be up with input still unread, so that gets one more turn.
		const timer = setTimeout(() => setImmediate(() => finish()), longestWait);
		stdin.on('data', chunk => {
			chunks.push(chunk);
			length += chunk.length;
			const payload = /}\s*$/.test(chunk.subarray(-64).toString()) ? parseInput(input()) : null;
			if (payload || length > longestInput) finish(payload);
		});
		stdin.on('end', () => finish()).on('error', () => finish());
	});
