import {withGuesses} from '../../changes/guesses.js';
import {mergeDrafts} from '../../changes/merge-drafts.js';
import {isTouched, linesIn, markedAs, markOf, onlyLines, textsIn} from '../../model/line-origins.js';
import {draftOf, metricNames, type Session, type SessionDraft} from '../../model/session.js';
import {textKey} from '../../model/text.js';
import {isAfter, type Position, readPosition} from '../../transcripts/clock.js';
import {type Capture, positionKey} from './capture.js';

/** Whether a place in the transcript lies beyond what the session has taken from it. */
export function unreadBy(
	session: Pick<SessionDraft, 'readTo'> | undefined,
): (position: Position | undefined) => boolean {
	const readTo = readPosition(session?.readTo ?? null);
	return position => !readTo || (position !== undefined && isAfter(position, readTo));
}

const hasGrown = (session: SessionDraft, {draft}: Capture): boolean =>
	unreadBy(session)(readPosition(draft.readTo) ?? undefined);

/** A review makes the guesses the person's own, but for where it stopped, which more work outdates. */
function vouchedFor(session: Session): Session {
	if (session.unreviewed || !session.origins) return session;
	const marks = {...session.origins.marks};
	for (const {field, text} of linesIn(session))
		if (field !== 'stoppedAt' && markedAs(session, field, text) === 'guess') delete marks[markOf(field, text)];
	return {...session, origins: {...session.origins, marks}};
}

/**
 * The session with what the transcript has gained since it was saved, and without the guesses that this outdates.
 * Nothing that a person did to it is undone.
 */
export function withLaterItems(session: Session, capture: Capture): SessionDraft {
	const base = draftOf(session);
	if (!hasGrown(base, capture)) return base;
	const {draft, positions} = capture;
	const isUnread = unreadBy(base);
	const isLater = (field: keyof SessionDraft, text = '') => isUnread(positions[positionKey(field, text)]);
	const keysOf = (texts: string[]) => new Set(texts.map(textKey));
	const closed = keysOf(
		base.pending.filter(({state}) => state === 'done' || state === 'dropped').map(({text}) => text),
	);
	// Where all guesses are on record and still stand, any can be revised. Else only those that came later are news.
	const isRevisable =
		base.unreviewed && base.origins?.isPartial === false && !Object.values(base.origins.marks).includes('model');
	const notes = onlyLines(draft, (field, text) => {
		if (field === 'completed' && closed.has(textKey(text))) return false;
		return (
			isLater(field, text) ||
			textsIn(base, field).includes(text) ||
			(isRevisable && markedAs(draft, field, text) === 'guess')
		);
	});
	const merged = mergeDrafts(withGuesses(vouchedFor(session), notes, 'guess'), {
		readTo: draft.readTo,
		stretches: draft.stretches,
		model: isLater('model') ? draft.model : null,
		branch: isLater('branch') ? draft.branch : null,
		files: draft.files.filter(({path}) => isLater('files', path)),
	});

	const touched = keysOf(session.items.filter(item => item.state && isTouched(item)).map(item => item.text));
	const finished = keysOf(textsIn(notes, 'completed').filter(text => isLater('completed', text)));
	const withdrawn = keysOf(
		capture.withdrawn.filter(({position}) => base.unreviewed && isUnread(position)).map(({text}) => text),
	);
	const isGone = (key: string) => finished.has(key) || (withdrawn.has(key) && !touched.has(key));
	merged.pending = merged.pending.filter(({text}) => !isGone(textKey(text)));
	merged.unreviewed ||=
		merged.files.length > base.files.length ||
		linesIn(merged).some(({field, text}) => field !== 'stoppedAt' && !textsIn(base, field).includes(text));
	const added = capture.minutes.filter(time => isUnread([time, 0])).length;
	const wasRoundedUp = base.durationMinutes === 1 && added === capture.minutes.length;
	merged.durationMinutes = Math.max(1, (wasRoundedUp ? 0 : (base.durationMinutes ?? 0)) + added);
	for (const name of metricNames) merged.metrics[name] = Math.max(base.metrics[name] ?? 0, draft.metrics[name] ?? 0);
	return merged;
}
