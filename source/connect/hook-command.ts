import fs from 'node:fs';
import {delimiter, join} from 'node:path';
import type {Location} from '../store/locate.js';
import {realFolder} from '../system/place.js';

// Command lines that start this very program, for an agent whose PATH may hold neither it nor Node.

export const programPath = (): string => realFolder(process.argv[1] ?? '');

/** A store that was named is named again. Any other is found from the working folder, as it was this time. */
export const storeFlag = ({dir, from}: Location): string[] =>
	from === 'flag' || from === 'environment' ? ['--dir', dir] : [];

/** Homebrew deletes a version's folder when it upgrades Node, and keeps a link to the current one. */
function nodePath(): string {
	const linked = process.execPath.replace(/\/Cellar\/(node[^/]*)\/[^/]+\//, '/opt/$1/');
	return realFolder(linked) === process.execPath ? linked : process.execPath;
}

export const programWords = (): string[] => [nodePath(), programPath()];

/** In a form that PowerShell and Git Bash both take. Both expand `$` between double quotes. */
function windowsWord(word: string): string {
	const text = word.replaceAll('\\', '/');
	if (/^[\w+=:./-]+$/.test(text)) return text;
	return /[$`]/.test(text) && !text.includes("'") ? `'${text}'` : `"${text}"`;
}

function shellWord(word: string): string {
	if (process.platform === 'win32') return windowsWord(word);
	return /^[\w@+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`;
}

export const shellLine = (words: readonly string[]): string => words.map(shellWord).join(' ');

/** PowerShell takes a line that starts with a quote for a string, and Git Bash refuses the `&` that would make it a call. */
function nodeWord(): string {
	const word = shellWord(nodePath());
	return process.platform === 'win32' && /^["']/.test(word) ? 'node' : word;
}

/** A Node that is not the system's is a version manager's, and may be uninstalled: the one on the PATH then takes over. */
export function hookLine(args: readonly string[]): string {
	const node = nodeWord();
	const mayGo = process.platform !== 'win32' && !/^\/(?:usr|opt\/homebrew)\//.test(node) && !/["$`]/.test(node);
	return `${mayGo ? `"$(command -v ${node} || echo node)"` : node} ${shellLine([programPath(), ...args])}`;
}

/** The line as it would be without what `hookLine` falls back on. */
export const withoutFallback = (line: string): string => line.replace(/^"\$\(command -v (.+?) \|\| echo node\)"/, '$1');

function firstOnPath(name: string): string | undefined {
	const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
	return folders.map(folder => join(folder, name)).find(path => fs.existsSync(path));
}

/** How a command for this store starts in the agent's shell: with `ctx` where that is this program, else in full. */
export function commandPrefix(location: Location): string {
	const isThisProgram = (name: string) => {
		const path = firstOnPath(name);
		return path !== undefined && realFolder(path) === programPath();
	};
	const name = ['ctx', 'context-agent'].find(isThisProgram);
	const start = name && firstOnPath('node') ? name : `${nodeWord()} ${shellWord(programPath())}`;
	return [start, ...storeFlag(location).map(shellWord)].join(' ');
}
