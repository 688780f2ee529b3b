import {homedir} from 'node:os';
import {basename, join} from 'node:path';
import {namesIn} from '../../system/files.js';
import {fields, text} from '../../transcripts/loose-json.js';
import type {Agent} from '../agent.js';
import {fileListings, folderInVariable, pathsIn} from '../files.js';
import {fieldIn, headOf, readRecords} from '../records.js';
import {commonHooks} from '../setup.js';
import {copiedRecords} from './copies.js';
import {ClaudeReader} from './reader.js';

const root = () => folderInVariable('CLAUDE_CONFIG_DIR') ?? join(homedir(), '.claude');
const settings = () => join(root(), 'settings.json');
const projects = () => join(root(), 'projects');

/** How the name of the folder for a project begins. It is the whole name, unless it had to be cut and given a hash. */
const projectName = (folder: string) => folder.replace(/[^a-zA-Z0-9]/g, '-').slice(0, 200);

function transcripts(within = ''): string[] {
	const prefix = projectName(within);
	const isWanted = (name: string) => name.startsWith(prefix) || name === process.env.CLAUDE_CODE_PROJECT_DIR_NAME;
	return pathsIn(projects())
		.filter(folder => isWanted(basename(folder)))
		.flatMap(folder => pathsIn(folder, /^(?!agent-).*\.jsonl$/));
}

function identify(path: string) {
	const head = headOf(path, 'cwd');
	return {id: basename(path, '.jsonl'), folder: fieldIn(head, 'cwd'), branch: fieldIn(head, 'gitBranch')};
}

/** A fork begins with copies of records, which name the conversation that they were first written in. */
function ancestors(path: string): string[] {
	const named = headOf(path, 'requestSessionId').matchAll(/"(?:requestSessionId|sessionId)":\s*"([\w-]+)"/g);
	return [...new Set(Array.from(named, ([, id = '']) => id))];
}

function memoryFolder(project: string): string | null {
	const name = projectName(project);
	const names = name.length < project.length ? namesIn(projects()).filter(known => known.startsWith(name)) : [name];
	return names.length === 1 ? join(projects(), names[0] as string, 'memory') : null;
}

const read: Agent['read'] = (path, sink, options) => {
	const copied = options.wasSavedEarlier && copiedRecords(path, options.wasSavedEarlier);
	const reader = new ClaudeReader(path, sink, copied);
	readRecords(path, claude, reader, options);
	if (reader.split === undefined) return;
	sink.restart();
	readRecords(path, claude, new ClaudeReader(path, sink, copied, reader.split), {});
};

export const claude: Agent = {
	name: 'claude',
	title: 'Claude Code',
	root,
	list: filter => fileListings(transcripts(filter.within), filter, identify),
	read,
	identify,
	recognises: ({type, sessionId, message, leafUuid}) =>
		typeof type === 'string' &&
		Boolean(text(sessionId) || leafUuid || type === 'file-history-snapshot' || fields(message).role === type),
	subagents: path => pathsIn(join(path.replace(/\.jsonl$/, ''), 'subagents'), /^agent-.*\.jsonl$/, {recursive: true}),
	ancestors,
	ownFiles: /\/\.claude\/(?:plans|projects)\//,
	worktree: /^(.+)\/\.claude\/worktrees\/[^/]+/,
	conversationVariable: 'CLAUDE_CODE_SESSION_ID',
	resume: id => ({command: 'claude', args: ['--resume', id]}),
	start: prompt => ({command: 'claude', args: [prompt]}),
	asker: async () => (await import('./asker.js')).asker,
	setup: {
		hooks: {
			installed: {file: settings, events: commonHooks.events(), entry: commonHooks.entry},
			otherFiles: folder => ['settings.json', 'settings.local.json'].map(name => join(folder, '.claude', name)),
			input: commonHooks.input,
			output: commonHooks.output,
			notice: commonHooks.notice,
			offSwitch: {file: settings, key: 'disableAllHooks', value: true},
		},
		servers: {
			file: () => join(folderInVariable('CLAUDE_CONFIG_DIR') ?? homedir(), '.claude.json'),
			key: 'mcpServers',
			folderVariable: 'CLAUDE_PROJECT_DIR',
		},
		allowList: {file: settings, key: 'permissions.allow', rule: server => `mcp__${server}`},
		memory: {
			fileName: 'MEMORY.md',
			folderFor: memoryFolder,
			// As `acme/api` and `acme-api` are.
			isShared: (project, other) => projectName(project) === projectName(other),
			override: {file: settings, key: 'autoMemoryDirectory'},
		},
		leftToDo: 'Start it anew.',
	},
};
