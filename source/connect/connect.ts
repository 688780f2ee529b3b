import fs from 'node:fs';
import {sep} from 'node:path';
import type {ConnectableAgent} from '../agents/agent.js';
import {connectableAgents} from '../agents/all.js';
import type {Setting, Setup} from '../agents/setup.js';
import type {Location} from '../store/locate.js';
import {attempt} from '../system/files.js';
import {storeFlag} from './hook-command.js';
import {contentOf, readText, type SettingsFile} from './settings/file.js';
import {hooksPart} from './settings/hooks.js';
import * as json from './settings/json.js';
import {noRecall} from './settings/own-call.js';
import {allowListPart, serverName, serverPart} from './settings/server.js';
import * as toml from './settings/toml.js';

function isInstalled({root, list, setup}: ConnectableAgent): boolean {
	if (fs.existsSync(setup.servers.file())) return true;
	// Its folder may be there only because another agent lives inside it.
	const isHost = connectableAgents
		.flatMap(other => (other.setup === setup ? [] : [other.root(), other.setup.servers.file()]))
		.some(path => path.startsWith(root() + sep) && fs.existsSync(path));
	return isHost ? list({}).length > 0 : fs.existsSync(root());
}

export const installedAgents = (): ConnectableAgent[] => connectableAgents.filter(isInstalled);

/** Where the servers cannot be read, the plan for their file says why. */
function allowListFile({allowList, servers}: Setup): SettingsFile[] {
	let server: string | undefined;
	attempt(() => {
		server = allowList && serverName(servers, contentOf(servers.file(), readText(servers.file())));
	});
	return allowList && server ? [{path: allowList.file(), parts: [allowListPart(allowList, server)]}] : [];
}

/** The files that connect an agent to a store. */
export function settingsFiles(
	{name, setup}: ConnectableAgent,
	location: Location,
	{recalls = true} = {},
): SettingsFile[] {
	const {hooks, servers} = setup;
	const flags = ['--agent', name, ...storeFlag(location), ...(recalls ? [] : [noRecall])];
	const all = [
		...(hooks ? [{path: hooks.installed.file(), parts: [hooksPart(hooks.installed, flags)]}] : []),
		...allowListFile(setup),
		{path: servers.file(), parts: [serverPart(servers, storeFlag(location))]},
	];
	const partsOf = (path: string) => all.flatMap(file => (file.path === path ? file.parts : []));
	return [...new Set(all.map(({path}) => path))].map(path => ({path, parts: partsOf(path)}));
}

/** Undefined if it is not set or cannot be read. */
export function valueOfSetting({file, key}: Setting): unknown {
	const path = file();
	let value: unknown;
	attempt(() => {
		value = (path.endsWith('.toml') ? toml : json).valueAt(contentOf(path, readText(path)), key.split('.'));
	});
	return value;
}

export function leftToDo({hooks, leftToDo: always}: Setup): string[] {
	const off = hooks?.offSwitch;
	const isOff = off && valueOfSetting(off) === off.value;
	return [...(isOff ? [`Its hooks are turned off; take ${off.key} out of ${off.file()}.`] : []), always];
}
