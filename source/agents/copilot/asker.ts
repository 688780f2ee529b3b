import {join} from 'node:path';
import {fields} from '../../transcripts/loose-json.js';
import type {Asker} from '../asker.js';
import {sideFile} from '../files.js';
import {eachRecord} from '../records.js';

/** Whether its last request went to a provider of the person's own, and not to GitHub. Early versions do not say. */
function hadOwnProvider(path: string): boolean | undefined {
	let isOwn: boolean | undefined;
	eachRecord(path, ({type, data}) => {
		if (type === 'session.usage_record') isOwn = fields(fields(data).usage).isByok === true;
		return true;
	});
	return isOwn;
}

export const askerWith = (root: string): Asker => ({
	call: ({folder, model}) => ({
		command: 'copilot',
		args: [
			...['--silent', '--available-tools=none', '--disable-builtin-mcps', '--no-custom-instructions'],
			...['--no-remote-export', '--no-auto-update', ...(model ? ['--model', model] : [])],
		],
		// It keeps every prompt in a database, so it gets a home that is thrown away. That knows only who is signed in.
		env: {COPILOT_HOME: join(folder, '.copilot')},
		files: {
			'.copilot/config.json': sideFile(join(root, 'config.json')) || '{}',
			'.copilot/settings.json': JSON.stringify({disableAllHooks: true}),
		},
	}),
	read: answer => ({answer}),
	isSameProvider({model, locator}) {
		const path = locator();
		const wasOwn = path ? hadOwnProvider(path) : undefined;
		return process.env.COPILOT_PROVIDER_BASE_URL
			? wasOwn === true && model === process.env.COPILOT_MODEL
			: wasOwn === false;
	},
});
