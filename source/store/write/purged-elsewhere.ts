import {join} from 'node:path';
import {conversationName} from '../../formats/conversation/path.js';
import {isIndexed, layout} from '../../formats/layout.js';
import {localPath} from '../../formats/local-files.js';
import {decodeText} from '../../formats/markdown/encoding.js';
import {parseSession} from '../../formats/session/parse.js';
import {attempt, namesIn, readableBytes, replaceFile} from '../../system/files.js';
import {type Traces, tracesOf} from './purge.js';
import type {FileEdit, Stage} from './stage.js';
import {History} from './undo-history.js';

// A purge reaches the other machines as an id in config.json. Each notes the ids that it has dealt with.

const listPath = (dir: string) => join(dir, localPath('purged'));
const readList = (dir: string) => (readableBytes(listPath(dir))?.toString() ?? '').split('\n').filter(Boolean);

export function markPurged(dir: string, transcripts: string[]): void {
	const all = new Set([...readList(dir), ...transcripts]);
	if (transcripts.length > 0) attempt(() => replaceFile(listPath(dir), `${[...all].join('\n')}\n`, {durable: false}));
}

/** Every version of these transcripts' sessions that the edits hold. */
const sessionsIn = (edits: FileEdit[], transcripts: string[]) =>
	edits.flatMap(({path, before, after}) =>
		(isIndexed(path) ? [before, after] : []).flatMap(bytes => {
			const lines = bytes && transcripts.some(id => bytes.includes(id)) && decodeText(bytes)?.lines;
			const session = lines && parseSession(path, lines).session;
			return session && transcripts.includes(session.transcript ?? '') ? session : [];
		}),
	);

/** What this machine has yet to erase once the staged edits are made; null if nothing. */
export function purgedElsewhere(stage: Stage, dir: string): Traces | null {
	const {journal} = stage;
	if (journal.config.purgedTranscripts.length === 0) return null;
	const done = new Set(readList(dir));
	const transcripts = journal.config.purgedTranscripts.filter(
		transcript => !done.has(transcript) && journal.sessions({transcript, limit: 1}).length === 0,
	);
	if (transcripts.length === 0) return null;

	const history = new History(dir);
	const staged = stage.allEdits().files;
	const traces = [
		...sessionsIn(staged, transcripts),
		...history.steps().flatMap(step => sessionsIn(history.read(step)?.files ?? [], transcripts)),
	].map(tracesOf);
	const conversations = namesIn(join(dir, localPath('setAside'))).filter(name =>
		transcripts.some(id => name === conversationName(name.slice(0, name.indexOf('-')), id)),
	);
	return {
		texts: traces.flatMap(({texts}) => texts),
		paths: [...traces.flatMap(({paths}) => paths), ...conversations.map(name => `${layout.conversations}/${name}`)],
		transcripts,
	};
}
