import {agentNamed} from '../agents/all.js';
import {isConsolidatedArchive} from '../formats/layout.js';
import {isRefusal} from '../model/errors.js';
import type {Journal} from '../model/journal.js';
import {linesIn} from '../model/line-origins.js';
import type {Scope} from '../model/project.js';
import {isRefreshable, type Refresh} from './changes/refresh.js';
import {objectionTo} from './changes/save.js';
import {knownFolders, sourceWithId} from './find.js';
import {type CaptureOptions, readCapture} from './read.js';

type RefreshOptions = Pick<CaptureOptions, 'onProgress' | 'onWarning'> & {scope?: Scope; since?: string};

/** The unreviewed sessions of release 0.1.0 whose transcripts remain, oldest first. It writes nothing. */
export function findRefreshes(journal: Journal, {scope, since, onProgress, onWarning}: RefreshOptions = {}): Refresh[] {
	const sessions = journal
		.sessions({scope, since})
		.filter(({unreviewed, transcript, path}) => unreviewed && transcript && !isConsolidatedArchive(path))
		.map(summary => journal.session(summary))
		.filter(isRefreshable)
		.reverse();
	const folders = knownFolders(journal.config);
	const refreshes = sessions.flatMap((session, index): Refresh | [] => {
		onProgress?.(index, sessions.length);
		const agent = agentNamed(session.agent ?? '');
		const source = agent && sourceWithId(agent, session.transcript ?? '', folders);
		try {
			const read = source && readCapture(source, {onWarning, dir: journal.dir, attributes: true});
			if (!read || objectionTo(read, journal, new Set())) return [];
			const {standsIn, words, ...capture} = read;
			return {session, capture, found: linesIn(session).flatMap(({text}) => (standsIn?.(text) ? text : []))};
		} catch (error) {
			if (!isRefusal(error)) throw error;
			onWarning?.(error.message);
			return [];
		}
	});
	if (sessions.length > 0) onProgress?.(sessions.length, sessions.length);
	return refreshes;
}
