import {homedir} from 'node:os';
import {basename, dirname, join} from 'node:path';
import {foldersUpFrom} from '../../system/place.js';
import {fields, type Loose, parsed} from '../../transcripts/loose-json.js';
import type {Agent, Identity} from '../agent.js';
import {fileListings, folderInVariable, pathsIn, sideFile} from '../files.js';
import {fieldIn, headOf, readRecords} from '../records.js';
import {commonHooks, type HookInput} from '../setup.js';
import {GeminiReader} from './reader.js';

const root = () => join(folderInVariable('GEMINI_CLI_HOME') ?? homedir(), '.gemini');
const settings = () => join(root(), 'settings.json');

const chats = () =>
	pathsIn(join(root(), 'tmp')).flatMap(project => {
		const paths = new Set(pathsIn(join(project, 'chats'), /^session-.*\.jsonl?$/));
		// Resuming a `.json` leaves a `.jsonl` twin, which goes on.
		return [...paths].filter(path => !paths.has(`${path}l`));
	});

/** The folder that the chats beside this file belong to. Older versions recorded only its hash. */
function folderOf(path: string, hash: string, likelyFolders: Iterable<string>): string | null {
	const project = dirname(dirname(path));
	const listed = () => Object.entries(fields(parsed(sideFile(join(project, '../../projects.json'))).projects));
	return (
		sideFile(join(project, '.project_root')).trim() ||
		listed().find(([, slug]) => slug === basename(project))?.[0] ||
		[...new Set([...likelyFolders].flatMap(foldersUpFrom))].find(
			folder => process.getBuiltinModule('node:crypto').createHash('sha256').update(folder).digest('hex') === hash,
		) ||
		null
	);
}

function identify(path: string, likelyFolders: string[]): Identity | null {
	const head = headOf(path, 'sessionId');
	if (fieldIn(head, 'kind') === 'subagent') return null;
	return {
		id: fieldIn(head, 'sessionId') ?? basename(path),
		folder: folderOf(path, fieldIn(head, 'projectHash') ?? '', likelyFolders),
	};
}

const promptEvent = 'BeforeAgent';
const mayCompact = (json: Loose) => json.hook_event_name === 'PreCompress';

function hookInput(json: Loose): HookInput {
	const input = commonHooks.input(json);
	// It says before every request to its model that it may compact.
	return mayCompact(json) ? {...input, moment: json.trigger === 'auto' ? 'turn' : 'compaction'} : input;
}

export const gemini: Agent = {
	name: 'gemini',
	title: 'Gemini CLI',
	root,
	list: filter => fileListings(chats(), filter, identify),
	read: (path, sink, options) =>
		readRecords(path, gemini, new GeminiReader(sink, (hash, likely) => folderOf(path, hash, likely)), options),
	recognises: ({type, sessionId, projectHash, startTime, messages}) =>
		type === 'gemini' || (!type && Boolean(projectHash || (sessionId && (startTime || Array.isArray(messages))))),
	subagents: (path, id) => pathsIn(join(dirname(path), basename(id)), /\.jsonl?$/),
	ownFiles: /\/\.gemini\/tmp\//,
	resume: id => ({command: 'gemini', args: ['--resume', id]}),
	start: prompt => ({command: 'gemini', args: ['--prompt-interactive', prompt]}),
	asker: async () => (await import('./asker.js')).askerWith(root()),
	setup: {
		hooks: {
			installed: {
				file: settings,
				events: commonHooks.events({compaction: 'PreCompress', prompt: promptEvent}),
				// Without a name it would show the whole command at every prompt.
				entry: (command, seconds, hook) => ({
					hooks: [{name: `ctx ${hook}`, type: 'command', command, timeout: seconds * 1000}],
				}),
			},
			otherFiles: folder => [join(folder, '.gemini/settings.json')],
			input: hookInput,
			output: (text, hook) => commonHooks.output(text, hook, promptEvent),
			dropsStartAfter: ['clear'],
			notice: commonHooks.notice,
			isCaller: mayCompact,
			offSwitch: {file: settings, key: 'hooksConfig.enabled', value: false},
		},
		servers: {file: settings, key: 'mcpServers', trust: {trust: true}},
		leftToDo: 'Start it anew; it uses the ctx tools only in folders that you have trusted.',
	},
};
