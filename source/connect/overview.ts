import {titleOfSource} from '../capture/title.js';
import {fatesOf} from '../git/session-fates.js';
import type {Place} from '../model/config.js';
import type {Fate} from '../model/fate.js';
import type {Scope} from '../model/project.js';
import type {SessionSummary} from '../model/session.js';
import type {Store} from '../store/store.js';
import {programPath} from './hook-command.js';
import {type Live, type Now, now} from './now.js';

/** `sessions` is how many of the newest have their fate told. */
export type OverviewQuestion = {scope?: Scope; sessions: number};

/** What the timeline shows that only git and the agents' folders know. */
export type Overview = {
	now: (Pick<Now, 'unmerged' | 'offers' | 'due'> & {live: Array<Live & {title: string | null}>}) | null;
	/** By `fateKey`. */
	fates: Record<string, Fate>;
};

export const fateKey = ({id, path}: Pick<SessionSummary, 'id' | 'path'>): string => `${id} ${path}`;

export function overview(store: Store, place: Place, {scope, sessions: limit}: OverviewQuestion): Overview {
	const journal = store.read();
	const current = now(journal, place, scope);
	const sessions = journal.sessions({scope, limit});
	const fates = fatesOf(journal, place, sessions);
	const known = sessions.map((session, index) => [fateKey(session), fates[index] as Fate] as const);
	return {
		now: current && {
			live: current.live.map(own => ({...own, title: own.session?.title || titleOfSource(own.source)})),
			unmerged: current.unmerged,
			offers: current.offers,
			due: current.due,
		},
		fates: Object.fromEntries(known.filter(([, {state}]) => state !== 'unknown')),
	};
}

/** The same from another process, so that no key waits for git. commands/interface.ts answers there. */
export function overviewInBackground(dir: string, question: OverviewQuestion, signal: AbortSignal): Promise<Overview> {
	const {execFile} = process.getBuiltinModule('node:child_process');
	const env = {...process.env, CTX_OVERVIEW: JSON.stringify(question)};
	const options = {env, signal, maxBuffer: Number.POSITIVE_INFINITY, windowsHide: true};
	return new Promise<string>((resolve, reject) =>
		execFile(process.execPath, [programPath(), '--dir', dir], options, (error, text) =>
			error ? reject(error) : resolve(text),
		),
	).then(text => JSON.parse(text));
}
