import {version} from '../../../package.json';
import {type Capture, saveReviewed} from '../../capture/index.js';
import {saveSession} from '../../changes/open-session.js';
import {reviseSession, type SessionRef, slugOf} from '../../changes/sessions.js';
import type {Change} from '../../changes/workspace.js';
import type {Answer} from '../../distill/answer.js';
import {recordDistilling} from '../../distill/apply-answer.js';
import type {Place} from '../../model/config.js';
import {newDraft, type Session, type SessionDraft} from '../../model/session.js';
import type {FormItem} from './steps.js';

/** A form as plain data, down to the half-typed line. It is what a draft's file holds. */
export type FormState = {
	/** Of the ctx that wrote it. */
	version?: string;
	/** Where its content came from, which decides how it is saved. */
	origin: {
		/** What saving is compared with, so that only the person's changes are made. */
		base: SessionDraft;
		/** The stored session that is being edited or completed. */
		session: (SessionRef & {number: number | null}) | null;
		capture: Capture | null;
		/** What a model's answer held besides the lines that filled the form. */
		distilled?: Omit<Answer, 'notes'>;
	};
	/** What it held when it was opened. */
	first: SessionDraft;
	draft: SessionDraft;
	step: number;
	typedLines: FormItem[];
	typedDetails: Record<string, string>;
};

export const newState = (origin: FormState['origin'], draft: SessionDraft): FormState => ({
	version,
	origin,
	first: draft,
	draft,
	step: 0,
	typedLines: [],
	typedDetails: {},
});

/** Another release's draft keeps its words. What it had read of a transcript has another shape. */
export function upgraded(state: FormState): FormState {
	if (state.version === version) return state;
	const {origin, first, draft} = state;
	const own = {...origin, base: newDraft(origin.base), capture: null};
	return {...state, version, origin: own, first: newDraft(first), draft: newDraft(draft)};
}

const savingNotes =
	({base, session, capture}: FormState['origin'], typed: SessionDraft, place?: Place): Change<Session> =>
	work => {
		const draft = base.openKey && !typed.slug ? {...typed, slug: slugOf(typed) ?? base.slug} : typed;
		if (capture) return saveReviewed(capture, base, draft)(work);
		const saved = session ?? (base.transcript && work.journal.sessions({transcript: base.transcript})[0]);
		// A session that was deleted while the form was open is written anew.
		if (saved && work.journal.sessions({id: saved.id}).length > 0) return reviseSession(saved, base, draft)(work);
		return saveSession(draft, {project: draft.project, place})(work);
	};

/** `place` is given if the session is of the working folder's project. */
export const saving =
	(origin: FormState['origin'], typed: SessionDraft, place?: Place): Change<Session> =>
	work => {
		const saved = savingNotes(origin, typed, place)(work);
		if (origin.distilled) recordDistilling(work, saved.value, origin.distilled);
		return saved;
	};
