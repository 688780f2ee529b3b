import {Gate} from '../model/gate.js';
import {oneLine} from '../model/text.js';
import type {Digest} from './digest.js';

/** A pasted briefing holds what is saved already. */
const briefing = /^# Briefing\b[\s\S]*/m;

/** For a text that is about to be cut up or reworded: half a secret is no longer recognised. Echoes are left to `makeSafe`. */
export const safe = (text: string): string => new Gate().pass(text);

/** Passes all the words of the digest through its gate. Returns the last check, of a finished line, which may empty it. */
export function makeSafe(digest: Digest): (line: string) => string {
	const {gate, facts} = digest;
	// The agent makes its title and its recaps from the prompts, private parts and all.
	if (gate.hasPrivate) delete facts.title;
	if (gate.hasPrivate) for (const turn of digest.turns) turn.recap = undefined;
	const said = digest.turns.flatMap(turn =>
		[turn.prompts, turn.closings, turn.memories, turn.proposal ?? [], turn.recap ?? []].flat(),
	);
	for (const one of [...said, ...digest.plans]) one.text = gate.pass(one.text.replace(briefing, ''));
	for (const contribution of digest.contributions.made) {
		const {title, body} = contribution;
		// A secret may begin in the title and go on in the body.
		const [first = '', ...rest] = gate.echoes(title) ? [] : gate.pass(`${title}\n${body ?? ''}`).split('\n');
		contribution.title = title && oneLine(first);
		contribution.body = rest.join('\n');
	}
	for (const [name, fact] of Object.entries(facts))
		fact.text = name === 'model' ? safe(fact.text) : gate.passWhole(fact.text);
	return line => gate.passWhole(line);
}

/** The same for the paths of its edits. */
export function makePathsSafe({gate, edits, folders}: Digest): void {
	// The folder's own name was not the agent's to choose.
	const [folder = ''] = folders;
	for (const [path, edit] of [...edits]) {
		const own = path.startsWith(folder) ? folder : '';
		const rest = gate.passWhole(path.slice(own.length));
		if (own + rest === path) continue;
		edits.delete(path);
		if (rest !== '') edits.set(own + rest, edit);
	}
}

/** What is left of a line that the agent recorded itself, before ctx knew what was private. Any other line stays. */
export function clearerOf({gate, recorded}: Digest): (stored: string) => string {
	const leaks = recorded.filter(text => gate.echoes(text)).map(text => oneLine(safe(text)));
	return stored => (leaks.some(leak => leak.includes(stored)) ? oneLine(gate.pass(stored)) : stored);
}
