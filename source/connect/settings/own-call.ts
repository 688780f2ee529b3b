import fs from 'node:fs';
import {homedir} from 'node:os';
import {isAbsolute} from 'node:path';
import {isRecord} from '../../formats/config.js';
import {withoutFallback} from '../hook-command.js';

// Recognises ctx among the commands in an agent's settings.

/** The words of one simple command. A line that does more, with a pipe or a list, has none. */
export function wordsOf(line: string): string[] {
	const quotedPart = /'([^']*)'|"([^"]*)"/g;
	const command = withoutFallback(line).replace(/^& /, '').trim();
	if (/[;&|<>()`\n'"]/.test(command.replace(quotedPart, ''))) return [];
	const words = command.match(/(?:'[^']*'|"[^"]*"|[^\s'"])+/g) ?? [];
	return words.map(word => word.replace(quotedPart, '$1$2'));
}

/** On a hook's line it records the choice, so that the connection is not taken for an older release's. */
export const noRecall = '--no-recall';

export type OwnCall = {
	/** The words that start the program. */
	program: string[];
	/** Such as `hook start`. */
	command: string;
	dir: string | null;
	/** The person chose to go without the prompt hook. */
	declinesRecall: boolean;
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
	return {program: words.slice(0, length), command: command.join(' '), dir, declinesRecall: rest.includes(noRecall)};
}

/** A word as a shell would take it, as far as that does not depend on the agent's own variables. */
export const expanded = (word: string): string =>
	word.replace(/^(?:~|\$HOME|\$\{HOME\}|%USERPROFILE%)(?=[/\\])/, () => homedir());

/** A file that the call starts and that is gone, as after an upgrade of Node. */
export const missingFile = ({program}: OwnCall): string | null =>
	program.map(expanded).find(path => isAbsolute(path) && !fs.existsSync(path)) ?? null;

/** A person chose how it starts, perhaps to suit all their machines, and that works whatever the agent's PATH. */
export function isDeliberate(call: OwnCall): boolean {
	const [first = '', second] = call.program;
	const isPortable = call.program.some(word => /^(?:[~$%]|\w+=)/.test(word));
	return (isPortable || (isAbsolute(first) && !second)) && !missingFile(call);
}

/** Other tools are called ctx too; where one has that name, we take the next. */
export const serverNames = ['ctx', 'context-agent'];

/** What a table of MCP servers has under each of our names. `call` is set where that is ctx. */
export const serversIn = (table: unknown) =>
	serverNames.map(name => {
		const server = isRecord(table) ? table[name] : undefined;
		const words = isRecord(server) ? [server.command, server.args ?? []].flat().map(String) : [];
		const call = ownCall(words);
		return {name, words, isFree: server === undefined, call: call?.command === 'mcp' ? call : null};
	});
