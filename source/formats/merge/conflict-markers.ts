import {mergeConfig} from '../config.js';
import {isConversationPath} from '../conversation/path.js';
import {layout, readSessionName} from '../layout.js';
import {parseSession} from '../session/parse.js';
import {mergeConversation} from './merge-conversation.js';
import {mergeMarkdown} from './merge-markdown.js';
import {isOneSession, twinPath} from './same-session.js';
import type {Sides} from './versions.js';

type Region = 'common' | 'first' | 'base' | 'second';

const opening = /^<{7}(?: |$)/;
const closing = /^>{7}(?: |$)/;
/**
 * The second side is the shared one if it was pulled, or is a remote's or a main branch. A topic branch, a stash and the
 * commit that a rebase applies (`1a2b3c4 (subject)`) come into what is shared.
 */
const closesSharedSide =
	/^>{7} (?:[\da-f]{7,}|(?:refs\/remotes|origin|upstream)\/\S+|FETCH_HEAD|main|master|trunk|develop)(?::.*)?$/;

/** The region that a marker starts, by the region that it stands in. */
const transitions: Record<Region, Array<[RegExp, Region]>> = {
	common: [[opening, 'first']],
	first: [
		[/^\|{7}(?: |$)/, 'base'],
		[/^={7}\s*$/, 'second'],
	],
	base: [[/^={7}\s*$/, 'second']],
	second: [[closing, 'common']],
};

/** The lines, each with whether it stands in a code fence that opened outside any conflict: there markers are quoted. */
function* withQuoting(lines: readonly string[]): Generator<[line: string, isQuoted: boolean]> {
	let [isFenced, isInConflict] = [false, false];
	for (const line of lines) {
		if (!isFenced && (opening.test(line) || closing.test(line))) isInConflict = opening.test(line);
		else if (!isInConflict && /^\s*(?:```[^`]*$|~~~)/.test(line)) isFenced = !isFenced;
		yield [line, isFenced];
	}
}

export function hasConflictMarkers(lines: readonly string[]): boolean {
	if (!lines.some(line => opening.test(line))) return false;
	return [...withQuoting(lines)].some(([line, isQuoted]) => !isQuoted && closing.test(line));
}

/** The whole file as each side had it. The base is known only if git wrote it into every conflict. */
function splitSides(lines: readonly string[]): Sides<string[]> | null {
	const versions: Record<Exclude<Region, 'common'>, string[]> = {first: [], base: [], second: []};
	const entered = {common: 0, first: 0, base: 0, second: 0};
	let region: Region = 'common';
	for (const [line, isQuoted] of withQuoting(lines)) {
		const next: Region | undefined = isQuoted
			? undefined
			: transitions[region].find(([marker]) => marker.test(line))?.[1];
		if (next) {
			region = next;
			entered[next]++;
		} else if (!isQuoted && (opening.test(line) || closing.test(line))) return null;
		else if (region === 'common') for (const version of Object.values(versions)) version.push(line);
		else versions[region].push(line);
	}
	if (region !== 'common' || entered.first === 0) return null;
	const {first, base, second} = versions;
	const [ours, theirs] = lines.some(line => closesSharedSide.test(line)) ? [first, second] : [second, first];
	return {base: entered.base === entered.first ? base : undefined, ours, theirs};
}

type Resolution = {files: Array<{path: string; lines: string[]}>; notes: string[]};

function resolveConfig({base, ours, theirs}: Sides<string[]>): Resolution | null {
	try {
		return {files: [{path: layout.config, lines: mergeConfig(base ?? null, theirs, ours)}], notes: []};
	} catch {
		return null;
	}
}

/**
 * What a truth file with git's conflict markers should become: one file, or two where it holds two sessions. Null if it
 * has no markers, or if only a person can make sense of them.
 */
export function resolveConflictMarkers(
	path: string,
	lines: readonly string[],
	isTaken: (id: string) => boolean,
): Resolution | null {
	const sides = splitSides(lines);
	if (!sides) return null;
	if (path === layout.config) return resolveConfig(sides);
	if (isConversationPath(path)) return {files: [{path, lines: mergeConversation(sides)}], notes: []};
	const {ours, theirs} = sides;
	if (path !== layout.standing && !isOneSession(parseSession(path, ours).session, parseSession(path, theirs).session)) {
		const twin = twinPath(path, isTaken);
		return {
			files: [
				{path, lines: theirs},
				{path: twin, lines: ours},
			],
			notes: [`${path} held two sessions, and one of them is now ${readSessionName(twin).id}.`],
		};
	}
	const merged = mergeMarkdown(path, sides, {hasLostBase: !sides.base});
	return {files: [{path, lines: merged.lines}], notes: merged.notes};
}
