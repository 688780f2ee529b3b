import {readCommit} from '../model/commits.js';
import type {Turn} from '../model/conversation.js';
import type {Entry} from '../model/entry.js';
import {Refusal} from '../model/errors.js';
import {shortHash} from '../model/hash.js';
import type {Journal} from '../model/journal.js';
import {linesIn, markedAs} from '../model/line-origins.js';
import {lastActive, type SessionDraft, type SessionSummary} from '../model/session.js';
import type {Task} from '../model/task.js';
import {textKey} from '../model/text.js';

/** What a model is told, and what its answer is checked against. */
export type Subject = {
	session: SessionDraft;
	turns: Turn[];
	/** The session's lines that will stay. */
	written: string[];
	/** Those that the conversation could have finished, or replaced. */
	tasks: Task[];
	decisions: Array<Entry & {id: string}>;
};

const mostTasks = 20;
const mostDecisions = 15;

export function keptTurns(journal: Journal, session: SessionSummary): Turn[] {
	const turns = journal.conversation(session)?.turns ?? [];
	if (turns.length > 0) return turns;
	throw new Refusal(
		session.transcript
			? `The conversation of ${session.id} is not kept here; \`ctx import\` adds it if its transcript remains and conversations are not off.`
			: `${session.id} was not saved from an agent's transcript, so there is no conversation to distill.`,
	);
}

/** A session that is not saved yet has no id. */
export function subjectOf(journal: Journal, session: SessionDraft & {id?: string}, turns: Turn[]): Subject {
	const scope = {project: session.project};
	const lastDay = lastActive(session).slice(0, 10);
	const lines = linesIn(session).filter(({text}) => !readCommit(text));
	const guessed = lines.filter(({field, text}) => /guess|model/.test(markedAs(session, field, text) ?? ''));
	const leaving = new Set(guessed.map(({text}) => textKey(text)));
	const tasks = journal
		.tasks({scope})
		.filter(({text, sinceDate}) => (sinceDate ?? '') <= lastDay && !leaving.has(textKey(text)));
	const decisions = journal
		.entries('decision', {scope})
		.filter(entry => entry.session !== session.id && (entry.date ?? '') <= lastDay);
	return {
		session,
		turns,
		written: lines.filter(line => !guessed.includes(line) && line.field !== 'completed').map(({text}) => text),
		tasks: tasks.slice(0, mostTasks),
		decisions: decisions.slice(0, mostDecisions).map(entry => ({...entry, id: shortHash(textKey(entry.text))})),
	};
}
