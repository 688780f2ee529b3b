import fs from 'node:fs';
import {homedir} from 'node:os';
import {basename, join, resolve} from 'node:path';
import {attempt} from '../../system/files.js';
import {type Loose, parsed, text, texts} from '../../transcripts/loose-json.js';
import type {Agent} from '../agent.js';
import {readDatabase} from '../database.js';
import {fileListings, pathsIn, sideFile} from '../files.js';
import {readRecords} from '../records.js';
import {AntigravityReader} from './reader.js';

const home = () => join(homedir(), '.gemini');
/** The command line's, and the app's. */
const roots = () => ['antigravity-cli', 'antigravity'].map(name => join(home(), name));

const transcripts = () =>
	roots()
		.flatMap(root => pathsIn(join(root, 'brain')))
		.map(folder => join(folder, '.system_generated', 'logs', 'transcript_full.jsonl'))
		.map(full => (fs.existsSync(full) ? full : full.replace(/_full\.jsonl$/, '.jsonl')));

/** The address may be one of another system. */
function pathOf(uri: string): string {
	let path = '';
	attempt(() => {
		if (uri.startsWith('file:')) path = decodeURIComponent(new URL(uri).pathname).replace(/^\/(?=\w:)/, '');
	});
	return path;
}

/** A transcript names neither itself nor its folder. Two lists in the root do, though either may lack it. */
function about(path: string): {id: string; folder: string | null; title: string} {
	const id = /([^/\\]+)[/\\]\.system_generated[/\\]/.exec(path)?.[1];
	if (!id) return {id: basename(path, '.jsonl'), folder: null, title: ''};
	const root = resolve(path, '../../../../..');
	const summaries = join(root, 'conversation_summaries.db');
	const query = 'SELECT title, workspace_uris FROM conversation_summaries WHERE conversation_id = ?';
	let summary: Loose = {};
	attempt(() => {
		if (fs.existsSync(summaries)) summary = readDatabase(summaries, db => db.get<Loose>(query, id)) ?? {};
	});
	const [uri = ''] = texts(parsed(`{"uris":${text(summary.workspace_uris)}}`).uris);
	const inHistory = () =>
		sideFile(join(root, 'history.jsonl'))
			.split('\n')
			.filter(line => line.includes(id))
			.map(parsed)
			.find(({conversationId}) => conversationId === id)?.workspace;
	return {id, folder: pathOf(uri) || text(inHistory()) || null, title: text(summary.title)};
}

const read: Agent['read'] = (path, sink, options) => {
	const {id, folder, title} = about(path);
	sink.tell({type: 'identity', id, isSubagent: false});
	sink.tell({type: 'folder', path: folder ?? ''});
	sink.tell({type: 'fact', fact: 'title', text: title});
	readRecords(path, antigravity, new AntigravityReader(sink, !path.endsWith('_full.jsonl')), options);
};

export const antigravity: Agent = {
	name: 'antigravity',
	title: 'Antigravity',
	root: () => roots().find(fs.existsSync) ?? (roots()[0] as string),
	list: filter => fileListings(transcripts(), filter, about),
	read,
	identify: about,
	recognises: ({step_index, source, type}) => typeof step_index === 'number' && Boolean(source && type),
	ownFiles: /\/antigravity(?:-cli)?\/brain\//,
	resume: id => ({command: 'agy', args: ['--conversation', id]}),
	setup: {
		servers: {file: () => join(home(), 'config', 'mcp_config.json'), key: 'mcpServers'},
		leftToDo:
			'Start it anew. It gets no hooks: ask it for ctx’s briefing, and save with `ctx import`. This has not been tried with Antigravity itself.',
	},
};
