import fs from 'node:fs';
import {join} from 'node:path';
import {sideFile} from '../agents/files.js';
import {localPath} from '../formats/local-files.js';
import {errorCode} from '../model/errors.js';
import {contentHash} from '../model/hash.js';
import {attempt, discard, makeFolder, namesIn} from '../system/files.js';
import {realFolder} from '../system/place.js';
import type {Hook} from './payload.js';

// An agent runs the hooks of all its settings files, some of which may be another agent's. One of them is to speak.

/** In milliseconds. The hooks of one event are all over by then. */
const eventLength = 15_000;

/** By their text, since a hook may be any line of shell. */
function hooksRunning(command: string, {agent, place}: Hook): number {
	const {installed, otherFiles} = agent.setup.hooks;
	const folders = [place.folder, place.checkout ?? place.folder];
	const files = [installed.file(), ...folders.flatMap(folder => otherFiles?.(folder) ?? [])].filter(fs.existsSync);
	const call = new RegExp(`\\bhook[\\s"',]+${command}\\b`, 'g');
	return [...new Set(files.map(realFolder))].flatMap(file => sideFile(file).match(call) ?? []).length;
}

/** How many have come before, each of which has created a file. */
function takeNumber(folder: string, event: string): number {
	makeFolder(folder);
	for (const path of namesIn(folder).map(name => join(folder, name)))
		attempt(() => Math.abs(Date.now() - fs.statSync(path).mtimeMs) > eventLength && discard(path));
	for (let number = 0; ; number++) {
		try {
			fs.writeFileSync(join(folder, `${event}.${number}`), '', {flag: 'wx', mode: 0o600});
			return number;
		} catch (error) {
			if (errorCode(error) !== 'EEXIST') throw error;
		}
	}
}

/** Whether this is the first `ctx hook COMMAND` with something to say at this event. In doubt it is. */
export function isFirstToSpeak(command: string, hook: Hook): boolean {
	const {conversation, cause} = hook.payload;
	const count = conversation ? hooksRunning(command, hook) : 1;
	let number = 0;
	if (count > 1) {
		attempt(() => {
			const event = contentHash(`${command}\n${conversation}\n${cause}`);
			number = takeNumber(join(hook.location.dir, localPath('spoken')), event) % count;
		});
	}
	return number === 0;
}
