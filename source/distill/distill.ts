import {join} from 'node:path';
import {sideFile} from '../agents/files.js';
import {conversationName} from '../formats/conversation/path.js';
import type {Journal, SessionFilter} from '../model/journal.js';
import type {SessionSummary} from '../model/session.js';
import {listConversations} from '../store/conversations/folder.js';
import type {Store, Writer, Written} from '../store/store.js';
import {checkAnswer} from './answer.js';
import {applyAnswer, type Distilled, ledgerPath} from './apply-answer.js';
import {askModel, type CallOptions, type Model} from './call.js';
import {requestFor} from './request.js';
import {keptTurns, type Subject, subjectOf} from './subject.js';

export const savedSubject = (journal: Journal, session: SessionSummary): Subject =>
	subjectOf(journal, journal.session(session), keptTurns(journal, session));

/** No lock is held while the model thinks. */
export async function distill(
	store: Store,
	session: SessionSummary,
	model: Model,
	{writer, ...options}: CallOptions & {writer: Writer},
): Promise<Written<Distilled>> {
	const subject = savedSubject(store.read(), session);
	const answer = checkAnswer(await askModel(model, requestFor(subject), options), subject);
	return store.write(applyAnswer(session, answer), writer);
}

export function readLedger(dir: string): Map<string | undefined, {readTo?: string; turn: number}> {
	const rows = sideFile(join(dir, ledgerPath))
		.split('\n')
		.map(line => line.split('\t'));
	return new Map(rows.map(([transcript, readTo, turn]) => [transcript, {readTo, turn: Number(turn)}]));
}

/** The sessions with a conversation that has not been distilled to its end, newest first. */
export function undistilled(journal: Journal, filter: SessionFilter): SessionSummary[] {
	const kept = new Set(listConversations(journal.dir));
	const ledger = readLedger(journal.dir);
	const cameDistilled = (session: SessionSummary) =>
		Object.values(journal.session(session).origins?.marks ?? {}).includes('model');
	return journal.sessions(filter).filter(session => {
		const {agent, transcript} = session;
		if (!agent || !transcript || !kept.has(conversationName(agent, transcript))) return false;
		const done = ledger.get(transcript);
		return done ? done.readTo !== (session.readTo ?? '') : !cameDistilled(session);
	});
}
