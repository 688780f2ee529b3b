import fs from 'node:fs';
import {homedir} from 'node:os';
import {basename, join, resolve} from 'node:path';
import {Refusal} from '../../model/errors.js';
import type {Sql} from '../../system/database.js';
import {count, parsed, text} from '../../transcripts/loose-json.js';
import type {Agent, ListFilter, Listing} from '../agent.js';
import {databaseListings, readDatabase, rowIn, rowLocator} from '../database.js';
import {folderInVariable, pathsIn} from '../files.js';
import {pluginProtocol} from '../plugin.js';
import {plugin} from './plugin.js';
import {readSession} from './reader.js';
import {sessionsIn} from './tables.js';

const root = () => join(folderInVariable('XDG_DATA_HOME') ?? join(homedir(), '.local', 'share'), 'opencode');
const settingsFolder = () => join(folderInVariable('XDG_CONFIG_HOME') ?? join(homedir(), '.config'), 'opencode');

function settings(): string {
	const withComments = join(settingsFolder(), 'opencode.jsonc');
	return fs.existsSync(withComments) ? withComments : join(settingsFolder(), 'opencode.json');
}

/** Each release channel has its own. */
function databases(): string[] {
	const named = process.env.OPENCODE_DB;
	return named ? [resolve(root(), named)].filter(fs.existsSync) : pathsIn(root(), /^opencode(?:-.+)?\.db$/);
}

function listings(db: Sql, path: string, {since = 0, id: wanted, skips}: ListFilter): Listing[] {
	return sessionsIn(db, 'parent_id IS NULL').flatMap(({id, directory, time_updated, revert, generation}) => {
		const locator = rowLocator(path, id);
		if ((wanted && id !== wanted) || skips?.(locator)) return [];
		// A session's own time is not kept up while the agent works.
		const last = db.get<{id: string; time_updated: number}>(generation.lastMessage, id);
		const modifiedAt = Math.max(count(time_updated), count(last?.time_updated));
		if (!last || modifiedAt < since) return [];
		const version = [last.id, last.time_updated, time_updated, text(parsed(revert).messageID)].join(' ');
		return {locator, version, modifiedAt, identify: () => ({id, folder: text(directory) || null})};
	});
}

const read: Agent['read'] = (locator, sink) => {
	const {path, id} = rowIn(locator);
	readDatabase(path, db => {
		const [session] = sessionsIn(db, 'id = ?', id);
		if (!session) throw new Refusal(`OpenCode no longer has the session ${id}.`);
		sink.restart();
		readSession(session, session.generation.messages(db, id), sink);
	});
};

function subagents(locator: string, id: string): string[] {
	const {path} = rowIn(locator);
	return readDatabase(path, db => {
		const ids = new Set([id]);
		for (const parent of ids) for (const child of sessionsIn(db, 'parent_id = ?', parent)) ids.add(child.id);
		return [...ids].slice(1).map(child => rowLocator(path, child));
	});
}

export const opencode: Agent = {
	name: 'opencode',
	title: 'OpenCode',
	root,
	list: filter => databases().flatMap(path => databaseListings(path, filter, db => listings(db, path, filter))),
	read,
	subagents,
	ownFiles: /\/\.?opencode\/plans\//,
	daemon: {
		is: ([, command, ...args]) => command === 'serve' && args.includes('--service'),
		isClient: ([program = '', ...args]) =>
			basename(program).startsWith('opencode') && !args.some(word => ['serve', '--standalone'].includes(word)),
	},
	resume: id => ({command: 'opencode', args: ['--session', id]}),
	start: prompt => ({command: 'opencode', args: ['--prompt', prompt]}),
	asker: async () => (await import('./asker.js')).askerWith(databases),
	setup: {
		hooks: {installed: {file: () => join(settingsFolder(), 'plugins', 'ctx.js'), script: plugin}, ...pluginProtocol},
		servers: {file: settings, key: 'mcp', entry: command => ({type: 'local', command}), allowsTrailingCommas: true},
		leftToDo: 'Start it anew.',
	},
};
