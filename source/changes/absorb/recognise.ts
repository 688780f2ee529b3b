import {shown, shownLength} from '../../formats/derived/shown.js';
import type {Statement} from '../../formats/derived/statement.js';
import type {Entry} from '../../model/entry.js';
import {sessionsNamed} from '../../model/find-by-name.js';
import type {Journal} from '../../model/journal.js';
import {secretMask} from '../../model/secrets/mask.js';
import type {Session} from '../../model/session.js';
import {type Task, taskStates} from '../../model/task.js';
import {textKey, unaccented} from '../../model/text.js';
import {taskNamed} from '../tasks.js';

// Finding, in the truth files, what a line of a derived file stands for.

/** The line is not the whole truth: we shortened or masked it, or disarmed a tag. */
export const isLossy = (text: string): boolean =>
	(text.endsWith('…') && text.length > shownLength.item / 2) || text.includes(secretMask) || text.includes('‹');

const showsAs = (text: string) => (thing: {text: string}) => textKey(shown(thing.text)) === textKey(text);

export function taskOf(journal: Journal, {text, project}: Statement): Task | undefined {
	const scope = project ? {project} : undefined;
	return (
		taskNamed(journal, {text, project}) ??
		(isLossy(text) ? journal.tasks({scope, states: taskStates}).find(showsAs(text)) : undefined)
	);
}

/** A line that names no project stands for an entry without one, if there is such. */
export function entriesOf(journal: Journal, {kind, text, project}: Statement): Entry[] {
	if (kind === 'task' || kind === 'session' || kind === 'comment') return [];
	const scope = project ? {project} : undefined;
	let found = journal.entries(kind, {scope, text, withStruck: true});
	if (found.length === 0 && isLossy(text))
		found = journal.entries(kind, {scope, withStruck: true}).filter(showsAs(text));
	const shared = found.filter(entry => entry.project === null);
	return shared.length > 0 ? shared : found;
}

/** The project of what a line stands for, which the line itself may not name. */
export function ownerOf(journal: Journal, statement: Statement): string | null {
	const known = statement.kind === 'task' ? taskOf(journal, statement) : entriesOf(journal, statement)[0];
	return known ? (known.project ?? statement.project) : impliedOwner(journal, statement);
}

const projectLabel = /^(?:projec?to|project)\b[\s:]*/i;

/** The project of a new line: the one that it names, else that of its session, of the item above it or of its heading. */
export function impliedOwner(journal: Journal, {project, since, parent, heading}: Statement): string | null {
	return (
		project ??
		(since ? sessionsNamed(journal, since)[0]?.project : null) ??
		(parent && ownerOf(journal, parent)) ??
		(heading ? journal.projectNamed(heading.replace(projectLabel, '').replace(/:$/, '')) : null)
	);
}

const wordsOf = (text: string): string[] => unaccented(text).match(/\p{L}{2,}/gu) ?? [];

/** A line of the recent sessions has only words of its session, whole or cut short, unless somebody added to it. */
function sumsUp(text: string, {items, title, slug}: Session): boolean {
	if (isLossy(text)) return true;
	const said = unaccented([title, slug, ...items.map(item => item.text)].join('\n'));
	return wordsOf(text).every(word => said.includes(word));
}

/** Whether the truth files already say this, in these words or at greater length. */
export function isKnown(journal: Journal, statement: Statement): boolean {
	const {kind, text, since} = statement;
	if (kind === 'task') return taskOf(journal, statement) !== undefined;
	if (entriesOf(journal, statement).length > 0) return true;
	const sessions = since ? sessionsNamed(journal, since) : [];
	if (kind === 'session')
		return sessions.some(summary => sumsUp(text, journal.session(summary))) || isKnown(journal, asNote(statement));
	const start = textKey(text).replace(/(?:…|\.\.)$/, '');
	return sessions.some(summary => journal.session(summary).items.some(item => textKey(item.text).startsWith(start)));
}

export const asNote = (statement: Statement): Statement => ({
	...statement,
	kind: 'note',
	text: statement.kind === 'session' ? `${statement.since}: ${statement.text}` : statement.text,
	parent: statement,
	since: null,
	state: null,
	priority: null,
});
