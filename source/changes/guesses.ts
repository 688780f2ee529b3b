import {
	type LineField,
	lineFields,
	linesIn,
	markedAs,
	markOf,
	type Notes,
	onlyLines,
	originOf,
	textsIn,
} from '../model/line-origins.js';
import {draftOf, type Session, type SessionDraft} from '../model/session.js';
import {textKey} from '../model/text.js';
import {acceptDraft} from './accept-draft.js';
import {mergeDrafts} from './merge-drafts.js';
import {editableSession, reviseSession, type SessionRef, slugOf} from './sessions.js';
import type {Change} from './workspace.js';

/** Who wrote the new lines. The rules replace their own guesses; a model replaces those and an earlier model's. */
export type Guesser = 'guess' | 'model';

/**
 * The session with these lines in place of its guessed ones; a line that `notes.origins` calls exact is marked so.
 * A title or where it stopped gives way only to another, and a person's gives way to none.
 */
export function withGuesses(session: SessionDraft & Pick<Session, 'items'>, notes: Notes, by: Guesser): SessionDraft {
	const base = draftOf(session);
	const isReplaceable = (field: LineField, text: string) => {
		const origin = originOf(session, field, text);
		return origin === 'guess' || (origin === 'model' && (by === 'model' || field === 'stoppedAt'));
	};
	const [title] = base.topics;
	const struck = new Set(session.items.filter(item => item.struck).map(({text}) => textKey(text)));
	const offered: Notes = Object.fromEntries(lineFields.map(field => [field, notes[field]]));
	const fresh = onlyLines(offered, (field, text) => {
		if (field === 'topics' && title !== undefined && !isReplaceable(field, title)) return false;
		if (field === 'stoppedAt' && base.stoppedAt && !isReplaceable(field, base.stoppedAt)) return false;
		const wasDeleted = markedAs(base, field, text) && !textsIn(base, field).includes(text);
		return !struck.has(textKey(text)) && !wasDeleted;
	});
	const said = new Set(linesIn(fresh).map(({field, text}) => markOf(field, text)));
	const isGone = (field: LineField, text: string) =>
		isReplaceable(field, text) &&
		!said.has(markOf(field, text)) &&
		!(field === 'topics' && text === title && !fresh.topics?.length) &&
		!(field === 'stoppedAt' && !fresh.stoppedAt);

	const kept = onlyLines(base, (field, text) => !isGone(field, text));
	kept.origins = structuredClone(base.origins) ?? {marks: {}, isPartial: true};
	fresh.origins = {marks: {}, isPartial: false};
	for (const {field, text} of linesIn(base)) if (isGone(field, text)) delete kept.origins.marks[markOf(field, text)];
	for (const {field, text} of linesIn(fresh)) {
		const [mark, origin] = [markOf(field, text), markedAs(notes, field, text) ?? by];
		fresh.origins.marks[mark] = origin;
		if (isReplaceable(field, text)) kept.origins.marks[mark] = origin;
	}

	const draft = {...mergeDrafts(kept, {...fresh, unreviewed: true}), unreviewed: base.unreviewed};
	const [newTitle] = fresh.topics ?? [];
	if (newTitle && draft.topics.includes(newTitle))
		draft.topics = [newTitle, ...draft.topics.filter(topic => topic !== newTitle)];
	if (draft.topics[0] !== title && (title === undefined || base.slug === slugOf(base))) draft.slug = slugOf(draft);
	return draft;
}

export const replaceGuesses =
	(ref: SessionRef, notes: Notes, by: Guesser): Change<Session> =>
	work => {
		const session = editableSession(work, ref);
		const base = draftOf(session);
		// A line is marked as it will be stored.
		const accepted = acceptDraft(work, {...onlyLines(base, () => false), ...notes, origins: null}, base);
		return reviseSession(session, base, withGuesses(session, accepted, by))(work);
	};
