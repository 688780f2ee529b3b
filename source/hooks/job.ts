import type {Source} from '../agents/agent.js';
import {leftovers} from '../capture/catch-up.js';
import {importTranscripts, saveTranscript} from '../capture/save.js';
import {logHookFailure} from '../connect/failures.js';
import {refreshMemory} from '../connect/memory.js';
import {distillEnded, type Ended, lastKeptTurn} from '../distill/background.js';
import type {Place} from '../model/config.js';
import type {Journal} from '../model/journal.js';
import {localStamp, longestPause} from '../model/time.js';
import {forgetOldHeard} from '../recall/heard.js';
import {readMachine} from '../store/machine.js';
import {Store} from '../store/store.js';
import {placeOf} from '../system/place.js';

/** The writing that a hook leaves to another process. */
export type Job = {
	/** Whom the log blames for a failure. */
	hook: string;
	folder: string;
	/** Without one, what was left unsaved in the folder is saved. */
	conversation?: {id: string | null; path: string | null; isOver: boolean; keyPrefix: string};
	/** Nothing is saved; this one is distilled. */
	ended?: Ended;
};

/** Nobody is waiting, and what is given up here stays unsaved until the agent next starts. */
const lockTimeout = 10 * 60_000;

function saveLeftovers(store: Store, place: Place, log: (message: string) => void): void {
	const sources = leftovers(store.dir, store.read(), place);
	// Their agent may not be dead, but at work in another terminal.
	const keepOpen = sources.some(({modifiedAt}) => modifiedAt > Date.now() - longestPause);
	importTranscripts(store, sources, {author: 'agent', keepOpen, onWarning: log, onNotice() {}});
}

/** Returns the conversation, if it is now to be distilled. */
function saveOwn(
	store: Store,
	place: Place,
	{id, path, isOver, keyPrefix}: NonNullable<Job['conversation']>,
): Ended | undefined {
	const unsaved = leftovers(store.dir, store.read(), place);
	const isOwn = (source: Source) => (path ? source.locator === path : source.id === id);
	const own = path ?? unsaved.find(isOwn);
	if (!own) return;
	const rivals = unsaved.filter(source => !isOwn(source));
	/** The open session of this agent's MCP server, unless another conversation could as well have written it. */
	const adopt = (journal: Journal, {project, startedAt}: {project: string | null; startedAt: number}) => {
		const start = localStamp(new Date(startedAt)).slice(0, 16);
		const [open, second] = journal
			.sessions({scope: {project}, since: start.slice(0, 10)})
			.filter(
				({openKey, transcript, date, time}) =>
					openKey?.startsWith(keyPrefix) && !transcript && `${date} ${time}` >= start,
			);
		if (!open?.openKey || second) return undefined;
		const openedAt = new Date(`${open.date}T${open.time}`).getTime();
		return rivals.some(({modifiedAt}) => modifiedAt >= openedAt) ? undefined : open.openKey;
	};
	const distills = isOver && readMachine(store.dir).distill;
	const knownTurn = distills && id ? lastKeptTurn(store.read(), id) : 0;
	const saved = saveTranscript(store, own, {author: 'agent', keepOpen: !isOver, folder: place.folder, adopt});
	const transcript = saved?.value.transcript;
	return distills && transcript ? {transcript, knownTurn} : undefined;
}

/** Returns what is left for another process, since the agent waits a moment for this one. */
export async function runJob(dir: string, {hook, folder, conversation, ended}: Job): Promise<Job | undefined> {
	const store = new Store(dir, {lockTimeout});
	const place = placeOf(folder);
	const log = (failure: unknown) => logHookFailure(dir, hook, failure);
	let next: Ended | undefined;
	try {
		if (conversation) next = saveOwn(store, place, conversation);
		if (ended) await distillEnded(store, ended);
		else if (!conversation?.path) saveLeftovers(store, place, log);
		forgetOldHeard(dir);
		// This also builds the index, if a hook had no time to.
		refreshMemory(dir, store.read(), place);
	} catch (error) {
		log(error);
	} finally {
		store.close();
	}
	return next && {hook: 'distill', folder, ended: next};
}
