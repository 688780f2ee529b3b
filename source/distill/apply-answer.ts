import {replaceGuesses} from '../changes/guesses.js';
import {keepOffers} from '../changes/offers.js';
import {editableSession, type SessionRef} from '../changes/sessions.js';
import type {Change, Workspace} from '../changes/workspace.js';
import {localPath} from '../formats/local-files.js';
import {Refusal} from '../model/errors.js';
import {linesIn, originOf} from '../model/line-origins.js';
import type {Offer, OfferKind} from '../model/offer.js';
import type {Session, SessionHeader} from '../model/session.js';
import {counted} from '../model/text.js';
import type {Answer, Cited} from './answer.js';

export type Distilled = {session: Session; lines: number; dropped: number; offers: Offer[]};

/** A line for each conversation that was distilled: its id, how far it had been read, and its last turn. */
export const ledgerPath = localPath('distilled');

/** All of a distilling but its lines, which the form holds until it is saved. */
export function recordDistilling(work: Workspace, session: Session, answer: Omit<Answer, 'notes'>): Offer[] {
	const others = (work.lines(ledgerPath) ?? []).filter(line => !line.startsWith(`${session.transcript}\t`));
	work.write(ledgerPath, [...others, [session.transcript, session.readTo, answer.lastTurn].join('\t')]);
	const offered = (kind: OfferKind, lines: Cited[]) =>
		lines.map((line): Offer => ({kind, ...line, project: session.project, session: session.id}));
	return keepOffers(work, session.transcript ?? '', [
		...offered('convention', answer.conventions),
		...offered('done', answer.finished),
		...offered('replaced', answer.replaced),
	]);
}

/** `asked` is the session as it was when the question was put. */
export const applyAnswer =
	(asked: SessionRef & SessionHeader, answer: Answer): Change<Distilled> =>
	work => {
		if (editableSession(work, asked).readTo !== asked.readTo)
			throw new Refusal(`The conversation of ${asked.id} went on meanwhile, so nothing was changed; distill it again.`);
		const {value: session} = replaceGuesses(asked, answer.notes, 'model')(work);
		const lines = linesIn(session).filter(({field, text}) => originOf(session, field, text) === 'model').length;
		const offers = recordDistilling(work, session, answer);
		return {
			summary: `Distilled ${session.id} into ${counted(lines, 'line')}`,
			value: {session, lines, dropped: answer.dropped, offers},
		};
	};
