import fs from 'node:fs';
import {homedir} from 'node:os';
import {basename, join} from 'node:path';
import {parsed, text} from '../../transcripts/loose-json.js';
import type {Agent, Identity, ListFilter} from '../agent.js';
import {fileListings, folderInVariable, pathsIn, sideFile} from '../files.js';
import {fieldIn, readRecords} from '../records.js';
import {commonHooks} from '../setup.js';
import {CodexReader, isOldHeader} from './reader.js';
import {headerOf, subagentsOf} from './subagents.js';

const root = () => folderInVariable('CODEX_HOME') ?? join(homedir(), '.codex');
const config = () => join(root(), 'config.toml');

function rollouts({isUrgent}: ListFilter): string[] {
	const paths = ['sessions', 'archived_sessions'].flatMap(folder =>
		pathsIn(join(root(), folder), /^rollout-.*\.jsonl(?:\.zst)?$/, {recursive: true}),
	);
	// Only old files are compressed, and a plain twin wins.
	return paths.filter(path => !(path.endsWith('.zst') && (isUrgent || fs.existsSync(path.slice(0, -4)))));
}

function identify(path: string): Identity | null {
	const header = headerOf(path);
	if (/"parent_thread_id":\s*"|"source":\s*\{\s*"subagent"/.test(header)) return null;
	return {id: fieldIn(header, 'id') ?? basename(path), folder: fieldIn(header, 'cwd')};
}

function indexedTitle(id: string): string {
	const lines = sideFile(join(root(), 'session_index.jsonl')).split('\n');
	return id && text(parsed(lines.findLast(line => line.includes(`"${id}"`))).thread_name);
}

export const codex: Agent = {
	name: 'codex',
	title: 'Codex',
	root,
	list: filter => fileListings(rollouts(filter), filter, identify),
	read: (path, sink, options) => readRecords(path, codex, new CodexReader(sink, indexedTitle), options),
	identify,
	recognises: record =>
		isOldHeader(record) ||
		(Boolean(record.payload) && /^(?:session_meta|turn_context|event_msg|response_item)$/.test(text(record.type))),
	ancestors: path => [fieldIn(headerOf(path), 'forked_from_id') ?? []].flat(),
	subagents: (path, id) => subagentsOf(path, id, join(root(), 'sessions')),
	conversationVariable: 'CODEX_THREAD_ID',
	// A subagent has a thread of its own, in its parent's session.
	conversationIn: ({sessionId, threadId}) => text(sessionId) || text(threadId),
	ownFiles: /\/\.codex\/memories\//,
	daemon: {
		is: words => words.includes('--managed-daemon'),
		isClient: ([program = '', ...args]) =>
			basename(program) === 'codex' && !args.some(word => ['app-server', 'exec', '--no-daemon'].includes(word)),
	},
	resume: id => ({command: 'codex', args: ['resume', id]}),
	start: prompt => ({command: 'codex', args: [prompt]}),
	asker: async () => (await import('./asker.js')).askerWith(config()),
	setup: {
		hooks: {
			installed: {file: () => join(root(), 'hooks.json'), events: commonHooks.events(), entry: commonHooks.entry},
			otherFiles: folder => [config(), ...['hooks.json', 'config.toml'].map(name => join(folder, '.codex', name))],
			input: commonHooks.input,
			output: commonHooks.output,
			notice: commonHooks.notice,
			// It cuts a hook's text at 2,500 tokens, which it counts as four bytes each.
			measure: briefing => Math.max(briefing.length, Buffer.byteLength(briefing) * 0.8 + 0.25),
			offSwitch: {file: config, key: 'features.hooks', value: false},
		},
		servers: {file: config, key: 'mcp_servers'},
		leftToDo: 'Start it anew, type /hooks and trust the ctx hooks; until then it skips them.',
	},
};
