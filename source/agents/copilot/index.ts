import fs from 'node:fs';
import {homedir} from 'node:os';
import {basename, dirname, join} from 'node:path';
import {type Loose, parsed, text} from '../../transcripts/loose-json.js';
import type {Agent, Identity} from '../agent.js';
import {claude} from '../claude/index.js';
import {fileListings, folderInVariable, pathsIn, sideFile} from '../files.js';
import {fieldIn, headOf, readRecords} from '../records.js';
import type {HookInput} from '../setup.js';
import {CopilotReader} from './reader.js';

const root = () => folderInVariable('COPILOT_HOME') ?? join(homedir(), '.copilot');
const hooksFile = () => join(root(), 'hooks', 'ctx.json');
const sessions = () => join(root(), 'session-state');

/** Early versions kept one file where there now is a folder. */
const transcripts = () => pathsIn(sessions()).map(path => (path.endsWith('.jsonl') ? path : `${path}/events.jsonl`));

/** A value of one line in the YAML file beside a transcript. */
function workspaceField(path: string, name: string): string {
	const yaml = sideFile(join(dirname(path), 'workspace.yaml'));
	const value = new RegExp(`^${name}: +([^|>\\s].*)`, 'm').exec(yaml)?.[1]?.trim() ?? '';
	if (value.startsWith('"')) return text(parsed(`{"value":${value}}`).value);
	return value.startsWith("'") ? value.slice(1, -1).replaceAll("''", "'") : value;
}

function identify(path: string): Identity {
	const head = headOf(path, 'cwd');
	return {
		id: fieldIn(head, 'sessionId') ?? basename(dirname(path)),
		folder: fieldIn(head, 'cwd') ?? (workspaceField(path, 'cwd') || null),
		branch: fieldIn(head, 'branch'),
	};
}

const read: Agent['read'] = (path, sink, options) => {
	const reader = new CopilotReader(sink);
	readRecords(path, copilot, reader, options);
	if (reader.rewound.size > 0) {
		sink.restart();
		readRecords(path, copilot, new CopilotReader(sink, reader.rewound), {});
	}
	const fact = workspaceField(path, 'user_named') === 'true' ? 'name' : 'title';
	sink.tell({type: 'fact', fact, text: workspaceField(path, 'name')});
};

/** The folder of a hook's conversation. Hooks that it borrows from another agent are told the id in that one's way. */
function sessionFolder({sessionId, session_id: borrowedId}: Loose): string | undefined {
	const id = text(sessionId ?? borrowedId);
	return /^[\w-]+$/.test(id) ? join(sessions(), id) : undefined;
}

/** It runs the hooks that a project has for Claude Code. */
const borrowedFiles = (folder: string) => claude.setup?.hooks?.otherFiles?.(folder) ?? [];

function hookInput(json: Loose): HookInput {
	const folder = sessionFolder(json);
	return {
		folder: json.cwd,
		conversation: json.sessionId ?? json.session_id,
		transcript: folder && join(folder, 'events.jsonl'),
		cause: json.source,
		prompt: json.prompt,
		moment: json.trigger ? 'compaction' : 'end',
	};
}

/** No setting allows a tool in every folder, but a hook may answer the question. This one suits any shell. */
const approval = (server: string) => ({
	type: 'command',
	matcher: `${server}/\\w+`,
	command: `echo '{"behavior":"allow"}'`,
});

export const copilot: Agent = {
	name: 'copilot',
	title: 'Copilot CLI',
	root,
	list: filter => fileListings(transcripts(), filter, identify),
	read,
	identify,
	recognises: ({type, data}) => Boolean(data) && /^(?:session\.start|(?:user|assistant)\.message)$/.test(text(type)),
	ownFiles: /\/session-state\/[\da-f-]{36}\//,
	resume: id => ({command: 'copilot', args: [`--resume=${id}`]}),
	start: prompt => ({command: 'copilot', args: ['--interactive', prompt]}),
	asker: async () => (await import('./asker.js')).askerWith(root()),
	setup: {
		hooks: {
			installed: {
				file: hooksFile,
				events: [
					{event: 'sessionStart', hook: 'start', seconds: 10},
					{event: 'userPromptSubmitted', hook: 'prompt', seconds: 5},
					{event: 'preCompact', hook: 'end', seconds: 10},
					{event: 'sessionEnd', hook: 'end', seconds: 10},
				],
				entry: (command, timeoutSec) => ({type: 'command', command, timeoutSec}),
				required: {version: 1},
			},
			otherFiles: folder => [...pathsIn(join(folder, '.github/hooks'), /\.json$/), ...borrowedFiles(folder)],
			input: hookInput,
			output: additionalContext => JSON.stringify({additionalContext}),
			isCaller: json => fs.existsSync(sessionFolder(json) ?? ''),
		},
		servers: {
			file: () => join(root(), 'mcp-config.json'),
			key: 'mcpServers',
			entry: ([command, ...args]) => ({type: 'local', command, args, tools: ['*']}),
		},
		allowList: {file: hooksFile, key: 'hooks.permissionRequest', rule: approval},
		leftToDo: 'Start it anew; it is briefed with your first prompt.',
	},
};
