import fs from 'node:fs';
import {basename, join} from 'node:path';
import {replaceFile} from '../../system/files.js';
import {fields, parsed, text} from '../../transcripts/loose-json.js';
import type {Asker} from '../asker.js';
import {pathsIn, sideFile} from '../files.js';

const settings = {hooksConfig: {enabled: false}, tools: {core: []}};

/** It saves every conversation, under a name that it gives the folder. */
function forgetFolder(root: string, folder: string): void {
	const hash = process.getBuiltinModule('node:crypto').createHash('sha256').update(folder).digest('hex');
	const registry = join(root, 'projects.json');
	const known = parsed(sideFile(registry));
	const {[folder]: name, ...projects} = fields(known.projects);
	const isOwn = (path: string) =>
		[hash, name].includes(basename(path)) || sideFile(join(path, '.project_root')).trim() === folder;
	for (const path of ['tmp', 'history'].flatMap(own => pathsIn(join(root, own))).filter(isOwn))
		fs.rmSync(path, {recursive: true, force: true});
	if (name) replaceFile(registry, JSON.stringify({...known, projects}, null, 2));
}

export const askerWith = (root: string): Asker => ({
	call: ({model}) => ({
		command: 'gemini',
		args: [
			...['-p', 'Answer in JSON.', '-e', 'none', '--allowed-mcp-server-names', 'none', '-o', 'json'],
			...(model ? ['--model', model] : []),
		],
		// The settings of a folder that is not trusted are passed over.
		env: {GEMINI_CLI_TRUST_WORKSPACE: 'true'},
		files: {'.gemini/settings.json': JSON.stringify(settings)},
	}),
	read(output) {
		const {response, error} = parsed(output.slice(Math.max(0, output.search(/^\{/m))));
		return error ? {failure: text(fields(error).message)} : {answer: text(response)};
	},
	isSameProvider: ({model}) => model === null || /gemini|auto/i.test(model),
	cleanUp: folder => forgetFolder(root, folder),
});
