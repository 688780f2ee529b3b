import {basename, join, resolve} from 'node:path';
import type {Agent, ListFilter, Listing, Source} from '../agents/agent.js';
import {agents} from '../agents/all.js';
import {sideFile} from '../agents/files.js';
import {writerOf} from '../agents/records.js';
import {conversationName} from '../formats/conversation/path.js';
import {localPath} from '../formats/local-files.js';
import type {Config, Place} from '../model/config.js';
import {Refusal} from '../model/errors.js';
import type {Journal} from '../model/journal.js';
import {isIgnored} from '../model/project-at.js';
import {foldersOf} from '../model/repository.js';
import {listConversations} from '../store/conversations/folder.js';
import {readMachine} from '../store/machine.js';
import type {Store} from '../store/store.js';
import {statsOf} from '../system/fingerprints.js';
import {readPosition} from '../transcripts/clock.js';
import {readCache} from './cache.js';
import {isForgotten, ledgerPath, sessionOf} from './changes/ledger.js';
import {offConversations} from './off.js';
import {placeOfTranscript} from './place.js';

type SourceFilter = {
	/** Only those of this folder, or of its checkout. */
	place?: Place;
	/** Only those written to at this time, in milliseconds, or later. */
	since?: number;
	/** Also those whose session is up to date, but not reviewed. */
	withUnreviewed?: boolean;
	onFault?: ListFilter['onFault'];
};

export type Listed = Listing & {agent: Agent};

/** An agent goes on writing its own notes for a moment after the last record that has a time. */
const settlingMilliseconds = 60_000;

export const readLedger = (dir: string): Set<string> => new Set(sideFile(join(dir, ledgerPath)).split(/\r?\n/));

export const knownFolders = ({projects}: Config): string[] => projects.flatMap(foldersOf);

/** Newest first. */
export function listed(
	{place, since, skips, onFault}: SourceFilter & Pick<ListFilter, 'skips'>,
	isUrgent = false,
): Listed[] {
	const within = place && (place.checkout ?? place.folder);
	return agents
		.flatMap(agent => agent.list({within, since, skips, isUrgent, onFault}).map(listing => ({...listing, agent})))
		.sort((one, other) => other.modifiedAt - one.modifiedAt || (one.locator < other.locator ? 1 : -1));
}

/** Opens each as it is asked for. Of the sources that continue one conversation, the newest counts. */
function* identified(
	listings: Listed[],
	likelyFolders: string[],
	isWanted: (place: Place | null) => boolean,
	dir?: string,
) {
	const ids = new Set<string>();
	const verdicts = new Map<string | null, boolean>();
	for (const {agent, identify, locator, version, modifiedAt} of listings) {
		const identity = identify(likelyFolders);
		if (!identity || ids.has(identity.id)) continue;
		const {id, folder, branch} = identity;
		ids.add(id);
		if (!verdicts.has(folder))
			verdicts.set(folder, isWanted(folder === null ? null : placeOfTranscript(folder, {dir, branch})));
		if (verdicts.get(folder)) yield {agent: agent.name, id, folder, locator, version, modifiedAt} satisfies Source;
	}
}

const isAt = (place: Place, other: Place | null) =>
	place.checkout ? other?.checkout === place.checkout : other?.folder === place.folder;

const wantedAt = (config: Config, place: Place | undefined) => (other: Place | null) =>
	(!place || isAt(place, other)) && !(other && isIgnored(config, other));

/** The conversation of this folder or checkout that was last written to, saved or not. */
export function newestSource(place: Place): Source | undefined {
	const [newest] = identified(listed({place}), [place.folder], other => isAt(place, other));
	return newest;
}

/** Those of this folder or checkout that were written to since then, saved or not. Newest first. */
export const recentSources = (place: Place, since: number): Source[] => [
	...identified(listed({place, since}, true), [place.folder], other => isAt(place, other)),
];

export function sourceWithId(agent: Agent, id: string, likelyFolders: string[]): Source | undefined {
	const listings = agent.list({id}).map(listing => ({...listing, agent}));
	listings.sort((one, other) => other.modifiedAt - one.modifiedAt);
	for (const source of identified(listings, likelyFolders, () => true)) if (source.id === id) return source;
}

/** A file that a person or a hook names. Throws a Refusal if it is no transcript. Reading it tells its id and folder. */
export function sourceInFile(path: string): Source {
	const {size = -1, mtimeMs = 0} = statsOf(path) ?? {};
	const agent = writerOf(path, agents);
	if (!agent)
		throw new Refusal(
			`${path} is not a transcript of an agent that ctx knows; \`ctx import --dry-run\` lists where those are.`,
		);
	const id = basename(path).replace(/\..*/, '');
	return {agent: agent.name, id, folder: null, locator: resolve(path), version: String(size), modifiedAt: mtimeMs};
}

/** The conversations that have something to save, newest first. */
export function pendingTranscripts(store: Store, filter: SourceFilter = {}): Source[] {
	const listings = listed(filter, filter.place !== undefined);
	return listings.length === 0 ? [] : pendingAmong(listings, store.dir, store.read(), filter);
}

export function pendingAmong(listings: Listed[], dir: string, journal: Journal, filter: SourceFilter): Source[] {
	const {place, withUnreviewed} = filter;
	const {config} = journal;
	const [ledger, cached] = [readLedger(dir), readCache(dir)];
	const off = offConversations();

	const isPending = ({locator, version, modifiedAt}: Listing | Source, id: string) => {
		if (off.has(id)) return false;
		const seen = cached(locator);
		const session = sessionOf(journal, id);
		if (!session) return !isForgotten(journal, ledger, id) && !(seen.version === version && seen.readTo === null);
		if (withUnreviewed && session.unreviewed) return true;
		if (seen.version !== undefined) return seen.version !== version || seen.readTo !== session.readTo;
		return modifiedAt > (readPosition(session.readTo)?.[0] ?? 0) + settlingMilliseconds;
	};
	const unsettled = listings.filter(listing => {
		const {id} = cached(listing.locator);
		return typeof id !== 'string' || isPending(listing, id);
	});
	const likelyFolders = place ? [place.folder] : [...config.ignoredPaths, ...knownFolders(config)];
	return [...identified(unsettled, likelyFolders, wantedAt(config, place), dir)].filter(
		source => cached(source.locator).id !== undefined || isPending(source, source.id),
	);
}

/** Those whose session was saved without its words, as by release 0.1.0. Not those whose file the person deleted. */
export function unkeptTranscripts(store: Store, filter: SourceFilter = {}): Source[] {
	if (readMachine(store.dir).conversations === 'off') return [];
	const journal = store.read();
	const {place} = filter;
	const kept = new Set([...listConversations(store.dir), ...sideFile(join(store.dir, localPath('kept'))).split('\n')]);
	const off = offConversations();
	const unkept = new Set(
		journal
			.sessions({})
			.flatMap(({agent, transcript}) =>
				agent && transcript && !off.has(transcript) && !kept.has(conversationName(agent, transcript)) ? transcript : [],
			),
	);
	if (unkept.size === 0) return [];
	const cached = readCache(store.dir);
	const listings = listed(filter).filter(({locator}) => {
		const {id} = cached(locator);
		return typeof id !== 'string' || unkept.has(id);
	});
	const {config} = journal;
	const likelyFolders = [...config.ignoredPaths, ...knownFolders(config)];
	return [...identified(listings, likelyFolders, wantedAt(config, place), store.dir)].filter(({id}) => unkept.has(id));
}
