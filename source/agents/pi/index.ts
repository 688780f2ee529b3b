import {homedir} from 'node:os';
import {basename, isAbsolute, join} from 'node:path';
import {parsed, text} from '../../transcripts/loose-json.js';
import type {Agent, Identity} from '../agent.js';
import {fileListings, pathsIn, sideFile} from '../files.js';
import {pluginProtocol} from '../plugin.js';
import {fieldIn, headOf, readRecords} from '../records.js';
import {extension} from './extension.js';
import {abandonedEntries, PiReader} from './reader.js';

/** A relative one would be another in every folder. */
function folderSetting(value: unknown): string | undefined {
	const folder = text(value).replace(/^~(?=[/\\]|$)/, homedir);
	return isAbsolute(folder) ? folder : undefined;
}

const root = () => folderSetting(process.env.PI_CODING_AGENT_DIR) ?? join(homedir(), '.pi', 'agent');

function transcripts(within = ''): string[] {
	const prefix = `--${within.replace(/^[/\\]/, '').replace(/[/\\:]/g, '-')}`;
	const usual = pathsIn(join(root(), 'sessions')).filter(folder => basename(folder).startsWith(prefix));
	const moved = process.env.PI_CODING_AGENT_SESSION_DIR || parsed(sideFile(join(root(), 'settings.json'))).sessionDir;
	return [...usual, folderSetting(moved) ?? []].flat().flatMap(folder => pathsIn(folder, /\.jsonl$/));
}

function identify(path: string): Identity {
	const head = headOf(path, 'cwd');
	return {id: fieldIn(head, 'id') ?? basename(path, '.jsonl'), folder: fieldIn(head, 'cwd')};
}

export const pi: Agent = {
	name: 'pi',
	title: 'pi',
	root,
	list: filter => fileListings(transcripts(filter.within), filter, identify),
	read: (path, sink, options) => readRecords(path, pi, new PiReader(sink, abandonedEntries(path)), options),
	identify,
	recognises: ({type, id, cwd}) => type === 'session' && Boolean(id && cwd),
	resume: id => ({command: 'pi', args: ['--session', id]}),
	start: prompt => ({command: 'pi', args: [prompt]}),
	asker: async () => (await import('./asker.js')).asker,
	setup: {
		hooks: {installed: {file: () => join(root(), 'extensions', 'ctx.js'), script: extension}, ...pluginProtocol},
		servers: {
			file: () => join(root(), 'mcp.json'),
			key: 'mcpServers',
			// Otherwise only its scripts can call the tools.
			entry: ([command, ...args]) => ({command, args, exposure: 'direct'}),
		},
		leftToDo: 'Start it anew, or type /reload.',
	},
};
