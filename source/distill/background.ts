import {join} from 'node:path';
import {sideFile} from '../agents/files.js';
import {sessionOf} from '../capture/changes/ledger.js';
import {localPath} from '../formats/local-files.js';
import type {Turn} from '../model/conversation.js';
import {Refusal} from '../model/errors.js';
import type {Journal} from '../model/journal.js';
import {limits} from '../model/limits.js';
import {addSeconds, localStamp} from '../model/time.js';
import {readMachine} from '../store/machine.js';
import type {Store} from '../store/store.js';
import {replaceFile} from '../system/files.js';
import {modelFor} from './choose-model.js';
import {distill, readLedger} from './distill.js';
import {tokensIn} from './tokens.js';

/** Less than this, with no commit, is a quick question. */
const leastTokens = 300;
const keptCalls = 200;

/** A conversation that has just ended, and the last turn that was kept of it before. */
export type Ended = {transcript: string; knownTurn: number};

export function lastKeptTurn(journal: Journal, transcript: string): number {
	const session = sessionOf(journal, transcript);
	return (session && journal.conversation(session)?.turns.at(-1)?.number) ?? 0;
}

function isRealWork(turns: Turn[]): boolean {
	const parts = turns.flatMap(turn => turn.parts);
	return parts.some(({kind}) => kind === 'commit') || tokensIn(parts.map(({text}) => text).join('\n')) >= leastTokens;
}

/** Notes the call before it is made, so that neither a failure nor an end hook that fires thrice repeats it. */
function claimCall(store: Store, {transcript, knownTurn}: Ended, turns: Turn[]): boolean {
	const path = join(store.dir, localPath('calls'));
	const calls = sideFile(path)
		.split('\n')
		.filter(Boolean)
		.map(line => line.split('\t'));
	const asked = calls.filter(([, id]) => id === transcript).map(([, , turn]) => Number(turn));
	const lastAsked = Math.max(readLedger(store.dir).get(transcript)?.turn ?? 0, ...asked);
	const now = localStamp(store.now());
	const dayAgo = addSeconds(now, -86_400);
	// An old conversation that was only opened and left is backlog.
	const fresh = turns.filter(({number, time}) => number > lastAsked && (number > knownTurn || (time ?? '') > dayAgo));
	if (!isRealWork(fresh) || calls.filter(([at = '']) => at > dayAgo).length >= limits.callsADay) return false;
	const kept = [...calls.slice(-keptCalls), [now, transcript, turns.at(-1)?.number]];
	replaceFile(path, kept.map(call => `${call.join('\t')}\n`).join(''));
	return true;
}

export async function distillEnded(store: Store, ended: Ended): Promise<void> {
	const journal = store.read();
	const session = sessionOf(journal, ended.transcript);
	if (!session || !readMachine(store.dir).distill) return;
	const turns = journal.conversation(session)?.turns ?? [];
	const model = await modelFor(journal, session).catch(() => null);
	if (!model || !store.withLock(() => claimCall(store, ended, turns))) return;
	if (model.newcomer) throw new Refusal(`${model.newcomer} \`ctx distill ${session.id}\` asks you first.`);
	await distill(store, session, model, {writer: {author: 'agent'}});
}
