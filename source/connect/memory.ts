import fs from 'node:fs';
import {dirname, join} from 'node:path';
import {agents} from '../agents/all.js';
import type {Memory} from '../agents/setup.js';
import {buildBriefing} from '../formats/briefing/briefing.js';
import {localPath} from '../formats/local-files.js';
import {withFates} from '../git/session-fates.js';
import type {Place} from '../model/config.js';
import {Refusal} from '../model/errors.js';
import type {Journal} from '../model/journal.js';
import {sameProject} from '../model/project.js';
import {discard, replaceFile} from '../system/files.js';
import {agentScope} from './briefing.js';
import {readText, type SettingsFile} from './settings/file.js';
import {blockIn, memoryPart} from './settings/memory-block.js';

// A short briefing inside an agent's own memory file, for the projects where the user asked for it.

/** An agent loads only the start of the file, and its own notes need them. */
const blockBudget = 1200;

const listPath = (dir: string) => join(dir, localPath('memoryFiles'));

/** The agent may drop the marks when it tidies the file, so the store remembers which files have a block. */
const listedFiles = (dir: string): string[] => readText(listPath(dir))?.split('\n').filter(Boolean) ?? [];

function memoryPath({folderFor, fileName}: Memory, {repository, folder}: Place): string | null {
	const found = folderFor(repository ?? folder);
	return found && join(found, fileName);
}

/** Another project's folder that the agent gives the same memory. */
function memorySharer(memory: Memory, journal: Journal, place: Place): string | undefined {
	const folder = place.repository ?? place.folder;
	const own = agentScope(journal, place).project;
	return journal.config.projects
		.filter(({name}) => !own || !sameProject(name, own))
		.flatMap(({paths, detected}) => [...paths, ...detected])
		.find(other => other !== folder && memory.isShared(folder, other));
}

function block(memory: Memory, journal: Journal, place: Place): string {
	if (memorySharer(memory, journal, place)) return 'ctx keeps no notes here, since two projects share this file.';
	// Every worktree reads this one file, so no branch is preferred.
	const {text} = withFates(journal, place, fates =>
		buildBriefing(journal, {scope: agentScope(journal, place), budget: blockBudget, command: null, fates}),
	);
	return text || 'ctx has no notes on this project yet.';
}

export function memoryFile(title: string, memory: Memory, journal: Journal, place: Place): SettingsFile {
	const path = memoryPath(memory, place);
	if (!path)
		throw new Refusal(`${title}’s memory folder for so long a path is not known; start it here once, then try again.`);
	const sharer = memorySharer(memory, journal, place);
	if (sharer)
		throw new Refusal(
			`${title} uses this memory file for ${sharer} too, which is another project; leave out --memory.`,
		);
	return {path, parts: [memoryPart(block(memory, journal, place))]};
}

export function keepFresh(dir: string, {path}: SettingsFile): void {
	const listed = listedFiles(dir);
	if (!listed.includes(path)) replaceFile(listPath(dir), `${[...listed, path].join('\n')}\n`);
}

/** Those of every project, and this place's even if another store wrote it. */
export const memoryFiles = (memory: Memory, dir: string, place: Place): SettingsFile[] =>
	[...new Set([...listedFiles(dir), memoryPath(memory, place) ?? []].flat())].map(path => ({
		path,
		parts: [memoryPart('')],
	}));

export const stopKeepingFresh = (dir: string): void => void discard(listPath(dir));

/** Empties each block that holds a trace of what was purged. Returns the files whose own notes hold one too. */
export function purgeMemory(dir: string, holdsTrace: (text: string) => boolean): string[] {
	const part = memoryPart('ctx writes its notes here again when the agent next starts.');
	return listedFiles(dir).filter(path => {
		const text = readText(path) ?? '';
		if (holdsTrace(blockIn(text))) replaceFile(path, part.add(text));
		return holdsTrace(part.remove(text));
	});
}

export function refreshMemory(dir: string, journal: Journal, place: Place): void {
	const listed = listedFiles(dir);
	for (const memory of listed.length > 0 ? agents.flatMap(({setup}) => setup?.memory ?? []) : []) {
		const path = memoryPath(memory, place);
		if (!path || !listed.includes(path) || !fs.existsSync(dirname(path))) continue;
		// Made first, to leave the agent the least time to write between our read and our write.
		const part = memoryPart(block(memory, journal, place));
		const text = readText(path) ?? '';
		const fresh = part.add(text);
		if (fresh !== text) replaceFile(path, fresh);
	}
}
