import {spawner} from '../../system/programs.js';
import {fields, parsed, text} from '../../transcripts/loose-json.js';
import type {Asker} from '../asker.js';
import {readDatabase, rowIn} from '../database.js';
import {providersOf} from '../providers.js';
import {sessionsIn} from './tables.js';

const {chosen, isSameProvider} = providersOf(locator => {
	const {path, id} = rowIn(locator);
	const messages = readDatabase(path, db =>
		sessionsIn(db, 'id = ?', id).flatMap(one => [...one.generation.messages(db, id)]),
	);
	const data = messages.findLast(({role}) => role === 'assistant')?.data ?? {};
	const [provider, model] = [data.providerID ?? fields(data.model).providerID, data.modelID ?? fields(data.model).id];
	return provider && model ? {provider: text(provider), model: text(model)} : undefined;
});

/** An agent of our own, since the person's may allow tools. */
const settings = {
	share: 'disabled',
	snapshot: false,
	agent: {notes: {mode: 'primary', prompt: 'Answer in JSON.', permission: {'*': 'deny', skill: 'deny'}}},
};

const opencode = (args: string[], cwd: string) =>
	spawner().sync('opencode', args, {
		cwd,
		env: {...process.env, PWD: cwd, CTX_OFF: '1'},
		encoding: 'utf8',
		timeout: 30_000,
		windowsHide: true,
	});

export function askerWith(databases: () => string[]): Asker {
	let apart: string | undefined;
	/** The first generation is kept from its plugins, and the second from its service, which would outlive the call. */
	function apartFlag(folder: string): string {
		apart ??= /^\D*[01]\./.test(opencode(['--version'], folder).stdout ?? '') ? '--pure' : '--standalone';
		return apart;
	}
	return {
		call(question) {
			const {provider, model} = chosen(question);
			return {
				command: 'opencode',
				args: [
					...['run', apartFlag(question.folder), '--agent', 'notes', '--title', 'ctx distill', '--format', 'json'],
					...(model ? ['--model', provider ? `${provider}/${model}` : model] : []),
				],
				files: {'opencode.json': JSON.stringify(settings)},
			};
		},
		read(output) {
			const events = output.split('\n').map(parsed);
			const error = fields(events.find(({type}) => type === 'error')?.error);
			const failure = text(error.message ?? fields(error.data).message ?? error.name);
			return failure ? {failure} : {answer: text(fields(events.findLast(({type}) => type === 'text')?.part).text)};
		},
		isSameProvider,
		// The database also holds the sign-in, so the call cannot be given another.
		cleanUp(folder) {
			const own = databases().flatMap(path =>
				readDatabase(path, db => sessionsIn(db, 'directory IN (?, ?)', folder, folder.replaceAll('\\', '/'))),
			);
			for (const {id} of own) opencode(['session', 'delete', apartFlag(folder), id], folder);
		},
	};
}
