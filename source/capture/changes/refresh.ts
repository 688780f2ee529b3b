import {withGuesses} from '../../changes/guesses.js';
import {editableSession, reviseSession} from '../../changes/sessions.js';
import {taskNamed} from '../../changes/tasks.js';
import type {Change} from '../../changes/workspace.js';
import {readCommit} from '../../model/commits.js';
import type {Journal} from '../../model/journal.js';
import {linesIn, markedAs, markOf, onlyLines, textsIn} from '../../model/line-origins.js';
import {draftOf, type Session, type SessionDraft} from '../../model/session.js';
import {counted} from '../../model/text.js';
import type {Capture} from './capture.js';
import {countInstructions} from './instructions.js';
import {linkPlan} from './plan.js';

/** A session of release 0.1.0, its transcript as the rules read it now, and those of its lines that stand there. */
export type Refresh = {session: Session; capture: Capture; found: string[]};

export const isRefreshable = ({unreviewed, origins}: SessionDraft): boolean =>
	unreviewed && (origins?.isPartial ?? true);

/** The session with the old rules' lines replaced by the new rules'. */
export function refreshedDraft(journal: Journal, {session, capture: {draft}, found}: Refresh): SessionDraft {
	const marks = {...session.origins?.marks};
	const isDistilled = Object.values(marks).includes('model');
	for (const {field, text} of linesIn(session)) {
		if (field === 'stoppedAt' || !found.includes(text) || markedAs(session, field, text)) continue;
		const task = (field === 'completed' || field === 'pending') && taskNamed(journal, {text, project: session.project});
		// Without its line, a task that is mentioned elsewhere would change its state.
		const isNeeded = task && journal.mentions(task).some(({path}) => path !== session.path);
		marks[markOf(field, text)] = isNeeded ? 'exact' : (markedAs(draft, field, text) ?? 'guess');
	}
	// The old rules wrote every todo and answer, so one that is missing was deleted or reworded.
	const notes = onlyLines(draft, (field, text) => {
		if (textsIn(session, field).includes(text)) return true;
		return markedAs(draft, field, text) === 'guess' && !isDistilled;
	});
	for (const text of session.completed.filter(readCommit))
		if (markedAs(draft, 'completed', text) || found.includes(text)) marks[markOf('completed', text)] = 'exact';
	return withGuesses({...session, origins: {marks, isPartial: false}}, notes, 'guess');
}

export const refreshSessions =
	(refreshes: Refresh[]): Change<Session[]> =>
	work => {
		const sessions = refreshes.flatMap(refresh => {
			// The person may have changed it since the preview.
			const session = editableSession(work, refresh.session);
			if (!isRefreshable(session)) return [];
			const draft = refreshedDraft(work.journal, {...refresh, session});
			const {value} = reviseSession(session, draftOf(session), draft)(work);
			countInstructions(work, value, refresh.capture);
			return linkPlan(work, value, refresh.capture);
		});
		return {summary: `Refreshed ${counted(sessions.length, 'session')}`, value: sessions};
	};
