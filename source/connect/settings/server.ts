import type {AllowList, Servers} from '../../agents/setup.js';
import {isRecord} from '../../formats/config.js';
import {programWords, shellLine} from '../hook-command.js';
import * as json from './json.js';
import {serverNames, serversIn} from './own-call.js';
import type {Part} from './part.js';
import * as toml from './toml.js';
import {hideTrailingCommas, restoreTrailingCommas} from './trailing-commas.js';

/** A file's table of MCP servers. */
type Table = {
	all(text: string): unknown;
	update(text: string, name: string, values: Record<string, unknown>): string;
	remove(text: string, name: string): string;
};

const jsonTable = (path: string[]): Table => ({
	all: text => json.valueAt(text, path),
	update: (text, name, values) =>
		Object.entries(values).reduce((edited, [key, value]) => json.setAt(edited, [...path, name, key], value), text),
	remove: (text, name) => json.removeAt(text, [...path, name]),
});

const tomlTable = (key: string): Table => ({
	all: text => toml.valueAt(text, [key]),
	update: (text, name, values) => toml.updateTable(text, [key, name], values),
	remove: (text, name) => toml.removeTable(text, [key, name]),
});

const allowed = (how: string) => `ctx’s tools run without asking: ${how}`;

const usualEntry = ([command, ...args]: string[]) => ({command, args});

const withTrailingCommas = ({all, update, remove}: Table): Table => ({
	all: text => all(hideTrailingCommas(text)),
	update: (text, name, values) => restoreTrailingCommas(update(hideTrailingCommas(text), name, values)),
	remove: (text, name) => restoreTrailingCommas(remove(hideTrailingCommas(text), name)),
});

function tableOf({file, key, allowsTrailingCommas}: Servers): Table {
	if (file().endsWith('.toml')) return tomlTable(key);
	const table = jsonTable(key.split('.'));
	return allowsTrailingCommas ? withTrailingCommas(table) : table;
}

/** The name that ctx has among the servers in this text, or would get. */
export function serverName(servers: Servers, text: string): string | undefined {
	const listed = serversIn(tableOf(servers).all(text));
	return (listed.find(({call}) => call) ?? listed.find(({isFree}) => isFree))?.name;
}

export function serverPart(servers: Servers, flags: string[]): Part {
	const {entry = usualEntry, trust = {}} = servers;
	const table = tableOf(servers);
	const fieldOf = (text: string, name: string, key: string) =>
		[name, key].reduce((value, step) => (isRecord(value) ? value[step] : undefined), table.all(text));
	const trustIn = (text: string, name: string) =>
		Object.entries(trust)
			.filter(([key, value]) => JSON.stringify(fieldOf(text, name, key)) === JSON.stringify(value))
			.map(([key, value]) => allowed(`${key} = ${JSON.stringify(value)}`));
	const own = (text: string) => serversIn(table.all(text)).filter(({call}) => call);
	return {
		entries: text =>
			own(text).flatMap(({name, words}) => [`MCP server ${name}: ${shellLine(words)}`, ...trustIn(text, name)]),
		add(text) {
			const name = serverName(servers, text);
			if (!name) throw new Error(`other MCP servers have both the names ${serverNames.join(' and ')}`);
			// Where the person has said whether to trust it, that stands.
			const unsaid = Object.entries(trust).filter(([key]) => fieldOf(text, name, key) === undefined);
			return table.update(text, name, {...entry([...programWords(), 'mcp', ...flags]), ...Object.fromEntries(unsaid)});
		},
		remove: text => own(text).reduce((edited, {name}) => table.remove(edited, name), text),
	};
}

export function allowListPart({key, rule}: AllowList, server: string): Part {
	const [path, own] = [key.split('.'), rule(server)];
	const rules = (text: string): unknown[] => [json.valueAt(text, path) ?? []].flat();
	const placeIn = (text: string) => rules(text).findIndex(one => JSON.stringify(one) === JSON.stringify(own));
	const shown = typeof own === 'string' ? own : JSON.stringify(own);
	return {
		isPlain: true,
		entries: text => (placeIn(text) >= 0 ? [allowed(`${shown} in ${key}`)] : []),
		add: text => (placeIn(text) >= 0 ? text : json.setAt(text, [...path, rules(text).length], own)),
		remove: text => (placeIn(text) >= 0 ? json.removeAt(text, [...path, placeIn(text)]) : text),
	};
}
