import type {Loose} from '../transcripts/loose-json.js';
import type {HookInput, Hooks, Plugin} from './setup.js';

// For an agent that has no command hooks. A plugin of ours runs them, so the protocol between the two is ours too.

/** The start of a plugin. `hook` gives what the hook printed, and never fails: the agent must not suffer for ctx. */
export const pluginStart: Plugin['script'] = (wordsOf, recalls) => `import {execFile} from 'node:child_process';
import {existsSync} from 'node:fs';

const hook = ([node, ...args], input) =>
	new Promise(resolve => {
		const done = (_, printed) => resolve(String(printed ?? '').trim());
		const child = execFile(existsSync(node) ? node : 'node', args, {timeout: 10000, windowsHide: true}, done);
		child.stdin?.on('error', () => {}).end(JSON.stringify(input));
	}).catch(() => '');

const start = ${JSON.stringify(wordsOf('start'))};
const end = ${JSON.stringify(wordsOf('end'))};
const recall = ${recalls ? `input => hook(${JSON.stringify(wordsOf('prompt'))}, input)` : "async () => ''"};
`;

export const pluginProtocol: Pick<Hooks, 'input' | 'output'> = {
	input: (json: Loose): HookInput => ({
		folder: json.folder,
		conversation: json.conversation,
		transcript: json.transcript,
		cause: json.cause,
		prompt: json.prompt,
		moment: json.moment === 'turn' || json.moment === 'compaction' ? json.moment : 'end',
	}),
	output: text => text,
};
