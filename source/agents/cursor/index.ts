import {homedir} from 'node:os';
import {basename, dirname, join} from 'node:path';
import {fields, type Loose, texts} from '../../transcripts/loose-json.js';
import type {Agent, Identity, ListFilter} from '../agent.js';
import {claude} from '../claude/index.js';
import {fileListings, folderInVariable, pathsIn} from '../files.js';
import {readRecords} from '../records.js';
import type {HookInput} from '../setup.js';
import {editorListings, readComposer, tellEditorFacts} from './editor.js';
import {folderOf, slugOf} from './folder.js';
import {transcriptReader} from './reader.js';

const root = () => join(homedir(), '.cursor');
const idOf = (path: string) => basename(path, '.jsonl');
const isDelegated = (path: string) => basename(dirname(path)) === 'subagents';

function transcripts(within = ''): string[] {
	const roots = new Set([root(), folderInVariable('CURSOR_DATA_DIR') ?? root()]);
	return [...roots]
		.flatMap(folder => pathsIn(join(folder, 'projects')))
		.filter(project => slugOf(basename(project)).startsWith(slugOf(within)))
		.flatMap(project => pathsIn(join(project, 'agent-transcripts'), /^[^.]+(?:\.jsonl)?$/))
		.map(path => (path.endsWith('.jsonl') ? path : join(path, `${basename(path)}.jsonl`)));
}

const identify = (path: string, likelyFolders: string[]): Identity => ({
	id: idOf(path),
	folder: folderOf(path, likelyFolders),
});

/** The editor keeps its conversations both ways. The transcript counts, since it is written first. */
function list(filter: ListFilter) {
	const own = transcripts(filter.within);
	let ids: Set<string> | undefined;
	const hasTranscript = (id: string) => {
		ids ??= new Set(fileListings(transcripts(), {}, identify).map(({locator}) => idOf(locator)));
		return ids.has(id);
	};
	return [...fileListings(own, filter, identify), ...editorListings(filter, hasTranscript)];
}

const read: Agent['read'] = (locator, sink, options) => {
	if (/\.vscdb#[^/\\]*$/.test(locator)) return readComposer(locator, sink);
	sink.tell({type: 'identity', id: idOf(locator), isSubagent: isDelegated(locator)});
	tellEditorFacts(idOf(locator), sink);
	sink.tell({type: 'folder', path: folderOf(locator, []) ?? ''});
	readRecords(locator, cursor, transcriptReader(sink), options);
};

const moments: Record<string, HookInput['moment']> = {stop: 'turn', preCompact: 'compaction'};

const hookInput = (json: Loose): HookInput => ({
	// On Windows it is written `/c:/…`.
	folder: texts(json.workspace_roots)[0]?.replace(/^\/(?=\w:)/, ''),
	conversation: json.conversation_id,
	transcript: json.transcript_path,
	moment: moments[String(json.hook_event_name)] ?? 'end',
});

/** It runs Claude Code's hooks too. */
function borrowedFiles(folder: string): string[] {
	const {installed, otherFiles} = claude.setup?.hooks ?? {};
	return [installed?.file() ?? [], otherFiles?.(folder) ?? []].flat();
}

export const cursor: Agent = {
	name: 'cursor',
	title: 'Cursor',
	root,
	list,
	read,
	identify,
	recognises: ({role, type, message}) =>
		!type && (role === 'user' || role === 'assistant') && 'content' in fields(message),
	subagents: path => pathsIn(join(dirname(path), 'subagents'), /\.jsonl$/),
	ownFiles: /\/\.cursor\/(?:plans|projects)\//,
	resume: id => ({command: 'cursor-agent', args: ['--resume', id]}),
	start: prompt => ({command: 'cursor-agent', args: [prompt]}),
	setup: {
		hooks: {
			installed: {
				file: () => join(root(), 'hooks.json'),
				events: [
					{event: 'sessionStart', hook: 'start', seconds: 10},
					// A conversation in the editor is seldom ended.
					{event: 'stop', hook: 'end', seconds: 10},
					{event: 'preCompact', hook: 'end', seconds: 10},
					{event: 'sessionEnd', hook: 'end', seconds: 10},
				],
				entry: (command, timeout) => ({command, timeout}),
				required: {version: 1},
			},
			otherFiles: folder => [join(folder, '.cursor', 'hooks.json'), ...borrowedFiles(folder)],
			input: hookInput,
			output: (text, hook) => (hook === 'start' ? JSON.stringify({additional_context: text}) : ''),
			// Its variables would also reach another agent that is started in its terminal.
			isCaller: json => 'cursor_version' in json || ('conversation_id' in json && 'workspace_roots' in json),
		},
		servers: {file: () => join(root(), 'mcp.json'), key: 'mcpServers', folderVariable: 'WORKSPACE_FOLDER_PATHS'},
		leftToDo: 'Start it anew. This follows its documentation, and has not been tried with Cursor itself.',
	},
};
