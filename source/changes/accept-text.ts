import {Refusal} from '../model/errors.js';
import {secretIn} from '../model/secrets/mask.js';
import {itemText, oneLine, quoted} from '../model/text.js';
import type {Workspace} from './workspace.js';

/** All new text enters the store through here. An agent's passes the gate; a person's secrets are kept, with a warning. */
export function acceptText(work: Workspace, text: string, what = 'text'): string {
	const accepted = acceptOptional(work, text, what);
	if (accepted === '') throw new Refusal(`The ${what} is private or repeats private text, so it was not stored.`);
	return accepted;
}

/** Empty where nothing of it passes the gate. */
export function acceptOptional(work: Workspace, text: string, what: string): string {
	const line = itemText(text, what);
	// The gate sees the text with its line ends, by which it tells sentences and settings apart.
	return work.author === 'agent' ? oneLine(work.gate.pass(text)) : acceptBlock(work, line, what);
}

/** For text of several lines. */
export function acceptBlock(work: Workspace, text: string, what: string): string {
	if (work.author === 'agent') return work.gate.pass(text);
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
