import type {Source} from '../agents/agent.js';
import {conversationKey} from '../changes/open-session.js';
import type {Author, Change} from '../changes/workspace.js';
import {isRefusal} from '../model/errors.js';
import type {Journal} from '../model/journal.js';
import type {Scope} from '../model/project.js';
import type {Session, SessionDraft} from '../model/session.js';
import type {Store, Written} from '../store/store.js';
import {statsOf} from '../system/fingerprints.js';
import {type CacheEntry, updateCache} from './cache.js';
import type {Capture} from './changes/capture.js';
import {sessionOf} from './changes/ledger.js';
import {
	addConversations,
	capturedDraft,
	importCaptures,
	isOutside,
	objectionTo,
	type SaveOptions,
	saveCapture,
} from './changes/save.js';
import {readLedger, sourceInFile} from './find.js';
import {type CaptureOptions, readCapture} from './read.js';

export type TranscriptOptions = CaptureOptions &
	SaveOptions & {
		/** The person named the file, so it is saved however slight it is. */
		isNamed?: boolean;
		author?: Author;
		/** Conversations of other projects are passed over. */
		scope?: Scope;
		/** Told the store's own notices, such as of a hand edit that it took in. By default they are warnings. */
		onNotice?: (notice: string) => void;
		/** Told why there was nothing to save. */
		onPassedOver?: (reason: string) => void;
	};

/** Each batch is one write: it holds the lock for a second or so, and is undone as one. */
const batchSize = 500;

const holdsNothing = (journal: Journal, {isSlight, id}: Capture) =>
	isSlight && !sessionOf(journal, id) && journal.sessions({openKey: conversationKey(id), limit: 1}).length === 0;

/** A save is refused for its project or for the state of the store, never for what was said. */
const trialOf =
	(captures: Capture[], options: SaveOptions): Change<unknown> =>
	work => {
		const first = captures.find(capture => !objectionTo(capture, work.journal, new Set()));
		return importCaptures(first ? [{...first, words: undefined}] : [], options)(work);
	};

export const objectionIn = (store: Store, capture: Capture, scope?: Scope): string | null =>
	isOutside(store.read(), capture, scope)
		? 'is another project’s'
		: objectionTo(capture, store.read(), readLedger(store.dir));

/** Saves a conversation, or the file at a path, without questions. Null if there is nothing to save. */
export function saveTranscript(
	store: Store,
	named: Source | string,
	options: TranscriptOptions = {},
): Written<Session> | null {
	if (typeof named === 'string' && statsOf(named)?.size === 0 && !options.isNamed) return null;
	// Its version is taken first, so that what is written while we read counts as growth.
	const source = typeof named === 'string' ? sourceInFile(named) : named;
	const {locator, version} = source;
	const capture = readCapture(source, {...options, dir: store.dir});
	const isSlight = !options.isNamed && holdsNothing(store.read(), capture);
	const objection = objectionIn(store, capture, options.scope) ?? (isSlight ? 'holds no work' : null);
	if (objection) options.onPassedOver?.(objection);
	const writer = {author: options.author ?? 'person', trial: trialOf([capture], options)};
	const written = objection ? null : store.write(saveCapture(capture, options), writer);
	// A folder may cease to be ignored, so only slightness is remembered.
	if (written || isSlight)
		updateCache(store.dir, {[locator]: {id: capture.id, version, readTo: written?.value.readTo ?? null}});
	return written;
}

/** What the form opens with. */
export const formDraft = (store: Store, capture: Capture): SessionDraft => ({
	...capturedDraft(store.read(), capture),
	unreviewed: false,
});

/** A large backlog's words wait for their batch compressed. */
function packed({words, ...capture}: Capture): Capture {
	if (!words) return capture;
	const {deflateSync, inflateSync} = process.getBuiltinModule('node:zlib');
	const {turns, ...rest} = words();
	const bytes = Buffer.from(deflateSync(JSON.stringify(turns), {level: 1}));
	return {...capture, words: () => ({...rest, turns: JSON.parse(inflateSync(bytes).toString())})};
}

/** Keeps the words of sessions that were saved without them, and returns how many. */
export function importConversations(store: Store, sources: Source[], options: TranscriptOptions = {}): number {
	const {onProgress, onWarning, scope, author = 'person'} = options;
	let added = 0;
	for (let start = 0; start < sources.length; start += batchSize) {
		const captures = sources.slice(start, start + batchSize).flatMap((source, index) => {
			onProgress?.(start + index, sources.length);
			try {
				return readCapture(source, {onWarning, dir: store.dir});
			} catch (error) {
				if (!isRefusal(error)) throw error;
				onWarning?.(error.message);
				return [];
			}
		});
		const journal = store.read();
		const {value, notices} = store.write(
			addConversations(captures.filter(capture => !isOutside(journal, capture, scope))),
			{author},
		);
		added += value;
		for (const notice of notices) onWarning?.(notice);
	}
	if (sources.length > 0) onProgress?.(sources.length, sources.length);
	return added;
}

/** Saves these transcripts, oldest first. One that cannot be read costs only itself. Progress is counted in sources. */
export function importTranscripts(store: Store, sources: Source[], options: TranscriptOptions = {}): Session[] {
	const {onProgress, onWarning, onNotice = onWarning, author = 'person'} = options;
	const journal = store.read();
	const entries: Record<string, CacheEntry> = {};
	const captures: Capture[] = [];
	const taken = new Set<string>();
	for (const [index, source] of sources
		.toReversed()
		.sort((one, other) => one.modifiedAt - other.modifiedAt)
		.entries()) {
		const {id, locator, version} = source;
		onProgress?.(index, sources.length);
		try {
			const capture = readCapture(source, {onWarning, dir: store.dir, taken});
			if (isOutside(journal, capture, options.scope)) continue;
			entries[locator] = {id: capture.id, version, readTo: null};
			if (holdsNothing(journal, capture)) continue;
			taken.add(capture.id);
			captures.push(sources.length > batchSize ? packed(capture) : capture);
		} catch (error) {
			if (!isRefusal(error)) throw error;
			entries[locator] = {id, version, readTo: null};
			onWarning?.(error.message);
		}
	}
	captures.sort((one, other) => one.startedAt - other.startedAt);
	const sessions: Session[] = [];
	for (let start = 0; start < captures.length; start += batchSize) {
		const batch = captures.slice(start, start + batchSize);
		const {value, notices} = store.write(importCaptures(batch, options), {author, trial: trialOf(batch, options)});
		sessions.push(...value);
		for (const notice of notices) onNotice?.(notice);
	}
	const positions = new Map(sessions.map(({transcript, readTo}) => [transcript, readTo]));
	for (const entry of Object.values(entries)) entry.readTo = positions.get(entry.id) ?? null;
	updateCache(store.dir, entries);
	onProgress?.(sources.length, sources.length);
	return sessions;
}
