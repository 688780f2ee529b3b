import {Refusal} from '../model/errors.js';
import {maskSecrets, secretIn} from '../model/secrets.js';
import {itemText, quoted} from '../model/text.js';
import type {Workspace} from './workspace.js';

/** All new text enters the store through here. An agent's secrets are masked; a person's are kept, with a warning. */
export function acceptText(work: Workspace, text: string, what = 'text'): string {
	return guardSecrets(work, itemText(text, what), what);
}

export function guardSecrets(work: Workspace, text: string, what: string): string {
	if (work.author === 'agent') return maskSecrets(text);
	const secret = secretIn(text);
	if (secret)
		work.notify(`The ${what} seems to hold a ${secret}. It is stored as typed, and masked in what agents read.`);
	return text;
}

const longestName = 100;

/** The store's own spelling of a project's name, if it has that project. */
export function acceptProject(work: Workspace, typed: string): string {
	const name = itemText(typed, 'project name').replace(/\s+/g, ' ');
	if (name.length > longestName)
		throw new Refusal(`The project name ${quoted(name)} is over ${longestName} characters; shorten it.`);
	return work.journal.projectNamed(name) ?? name;
}
