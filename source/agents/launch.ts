import fs from 'node:fs';
import {delimiter, join} from 'node:path';
import type {Location} from '../store/locate.js';
import {realFolder} from '../store/place.js';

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

function shellWord(word: string): string {
	// Double quotes and forward slashes are what cmd, PowerShell and Git Bash all take.
	const text = process.platform === 'win32' ? word.replaceAll('\\', '/') : word;
	if (/^[\w@+=:,./-]+$/.test(text)) return text;
	return process.platform === 'win32' ? `"${text}"` : `'${text.replaceAll("'", `'"'"'`)}'`;
}

export const shellLine = (words: readonly string[]): string => words.map(shellWord).join(' ');

/** The words of one simple command. A line that does more, with a pipe or a list, has none. */
export function wordsOf(line: string): string[] {
	const quotedPart = /'([^']*)'|"([^"]*)"/g;
	const command = line.replace(/^& /, '').trim();
	if (/[;&|<>()`\n'"]/.test(command.replace(quotedPart, ''))) return [];
	const words = command.match(/(?:'[^']*'|"[^"]*"|[^\s'"])+/g) ?? [];
	return words.map(word => word.replace(quotedPart, '$1$2'));
}

export type OwnCall = {
	/** The words that start the program. */
	program: string[];
	/** Such as `hook start`. */
	command: string;
	dir: string | null;
};

/** What these words ask of ctx, whether `connect` wrote them or a person did. Null if they start something else. */
export function ownCall(words: readonly string[]): OwnCall | null {
	const isOwn = (word: string) => /(?:^|[/\\])(?:ctx|context-agent)(?:\.cjs|\.cmd)?$/.test(word);
	const length = words.slice(0, 2).findIndex(isOwn) + 1;
	if (length === 0) return null;
	const rest = words.slice(length).flatMap(word => /^(--\w+)=(.*)/s.exec(word)?.slice(1) ?? word);
	const command = rest.filter(
		(word, index) => !word.startsWith('--') && !/^--(?:dir|agent)$/.test(rest[index - 1] ?? ''),
	);
	const dir = rest.find((_, index) => rest[index - 1] === '--dir') ?? null;
	return {program: words.slice(0, length), command: command.join(' '), dir};
}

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
	return shellLine([...(name && firstOnPath('node') ? [name] : programWords()), ...storeFlag(location)]);
}
