import {mergeDrafts} from '../../changes/merge-drafts.js';
import {currentSession, reviseSession, slugOf} from '../../changes/sessions.js';
import {editItems, type ItemEdit} from '../../changes/standing.js';
import {setTaskState, taskNamed} from '../../changes/tasks.js';
import type {Workspace} from '../../changes/workspace.js';
import {isConsolidatedArchive} from '../../formats/layout.js';
import {readCommit} from '../../model/commits.js';
import {
	type LineField,
	lineFields,
	linesIn,
	markedAs,
	markOf,
	onlyLines,
	originOf,
	textsIn,
} from '../../model/line-origins.js';
import {draftOf, type Session, type SessionHeader} from '../../model/session.js';
import {oneLine, textKey} from '../../model/text.js';
import {text, texts} from '../../transcripts/loose-json.js';
import type {OwnCall} from '../../transcripts/own-calls.js';
import {type Capture, positionKey} from './capture.js';
import {unreadBy} from './save-again.js';

// Taking out of a saved session what its conversation has since taken back. What a person touched stays.

/** The session without the captured lines that a rewind or an amend has overtaken, and with those that a rewind brings back. */
export function withoutRewound(session: Session, {draft, positions, rewinds = [], amended = []}: Capture): Session {
	const isUnread = unreadBy(session);
	const isRewound = rewinds.some(({from, at}) => isUnread(at) && !isUnread(from));
	if (!session.origins || !(isRewound || amended.length > 0)) return session;
	const isGone = (field: LineField, line: string) => {
		if (!originOf(session, field, line) || textsIn(draft, field).includes(line)) return false;
		const commit = field === 'completed' ? readCommit(line) : null;
		if (!commit) return isRewound;
		return amended.some(({ref, title}) => (ref ? ref.slice(0, 7) === commit.hash : title === commit.title));
	};
	const marks = {...session.origins.marks};
	for (const {field, text} of linesIn(session)) if (isGone(field, text)) delete marks[markOf(field, text)];
	const kept = onlyLines(session, (field, line) => !isGone(field, line));
	kept.origins = {...session.origins, marks};
	if (!isRewound) return kept;

	// A todo that the rewind reopened has its position. Any other marked line that is missing, the person deleted.
	const isBack = (field: LineField, line: string) =>
		!textsIn(kept, field).some(own => textKey(own) === textKey(line)) &&
		(markedAs(session, field, line)
			? field === 'pending' && markedAs(draft, field, line) === 'exact' && isUnread(positions[positionKey(field, line)])
			: !session.origins?.isPartial && (field !== 'stoppedAt' || !kept.stoppedAt));
	const back = onlyLines(draft, isBack);
	for (const {field, text} of linesIn(back)) marks[markOf(field, text)] = markedAs(draft, field, text) ?? 'guess';
	return {
		...kept,
		...mergeDrafts(draftOf(kept), {
			...Object.fromEntries(lineFields.map(field => [field, back[field]])),
			unreviewed: true,
		}),
		unreviewed: session.unreviewed,
		files: session.files.filter(({path}) => !session.unreviewed || draft.files.some(file => file.path === path)),
		metrics: {...session.metrics, messages: draft.metrics.messages},
		slug: session.slug === slugOf(session) && kept.topics[0] !== session.topics[0] ? slugOf(draft) : session.slug,
	};
}

/** A task that this call added, and that nobody has changed or named since. */
function addedTask(work: Workspace, {project}: Session, {input, output}: OwnCall): ItemEdit[] {
	const task = taskNamed(work.journal, {text: oneLine(text(input.text)), project});
	if (!/\bAdded\b/.test(output) || task?.state !== 'open') return [];
	if (task.priority !== (input.priority ?? 'medium')) return [];
	if (task.notes.length > texts(input.notes).length || (task.due && !input.due)) return [];
	const [mention, other] = work.journal.mentions(task);
	return mention && !other ? [{path: mention.path, line: mention.line, change: null}] : [];
}

/** The decision that this call overruled stands again. */
function replacedDecision(work: Workspace, {project}: Session, {input}: OwnCall): ItemEdit[] {
	const piece = textKey(text(input.replaces));
	if (piece === '') return [];
	const struck = work.journal
		.entries('decision', {scope: {project}, withStruck: true})
		.filter(entry => entry.struck && textKey(entry.text).includes(piece) && !isConsolidatedArchive(entry.path));
	const isOne = new Set(struck.map(entry => textKey(entry.text))).size === 1;
	return isOne ? struck.map(({path, line}) => ({path, line, change: {struck: false}})) : [];
}

function undo(work: Workspace, session: Session, call: OwnCall, summary: string | null): void {
	const {tool, input, output} = call;
	const linesOf = (section: string, said: unknown): ItemEdit[] =>
		session.items
			.filter(item => item.section === section && !item.struck && texts(said).map(oneLine).includes(item.text))
			.map(({line}) => ({path: session.path, line, change: null}));
	if (tool === 'add_task') editItems(work, addedTask(work, session, call));
	else if (tool === 'record_decision') {
		const own = linesOf('decisions', input.text);
		if (own.length > 0) editItems(work, [...own, ...replacedDecision(work, session, call)]);
	} else if (tool === 'close_task' && input.task) {
		const [, state = '', closed = ''] = /\b(Done|Dropped)(?:, in \S+)?: (.*?)(?: \[ctx .*)?$/m.exec(output) ?? [];
		const task = taskNamed(work.journal, {text: closed, project: session.project});
		if (task?.state !== state.toLowerCase()) return;
		editItems(work, linesOf('tasks_completed', closed));
		if (taskNamed(work.journal, task)) setTaskState([task], 'open')(work);
	} else if (tool === 'record_summary') {
		const base = draftOf(session);
		const said = {topics: input.topic, findings: input.findings, questions: input.questions, stoppedAt: input.summary};
		const isSaid = (field: LineField, line: string) =>
			texts(said[field as keyof typeof said])
				.map(oneLine)
				.includes(line) && !markedAs(session, field, line);
		const draft = onlyLines(base, (field, line) => !isSaid(field, line));
		if (base.stoppedAt && !draft.stoppedAt) draft.stoppedAt = summary;
		if (base.slug === slugOf(base)) draft.slug = slugOf(draft) ?? base.slug;
		reviseSession(session, base, draft)(work);
	}
}

/** Undoes what the agent recorded in turns that were rewound since `saved`, the session as it was before this save. */
export function undoRewoundCalls(
	work: Workspace,
	session: Session,
	{takenBack}: Capture,
	saved?: SessionHeader,
): Session {
	const isUnread = unreadBy(saved);
	let current = session;
	for (const call of takenBack?.calls.filter(({position}) => isUnread(position)).reverse() ?? []) {
		undo(work, current, call, takenBack?.summary ?? null);
		current = currentSession(work, session);
	}
	return current;
}
