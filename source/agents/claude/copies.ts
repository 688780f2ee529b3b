import {basename, dirname} from 'node:path';
import {attempt} from '../../system/files.js';
import {type Loose, text} from '../../transcripts/loose-json.js';
import {headsByFolder} from '../files.js';
import {eachRecord} from '../records.js';

// A conversation can be copied under a new id with no word of its parent. Only the ids of its records tell.

const mostBeforeFirst = 100;

function firstMessage(path: string) {
	let first: Loose | undefined;
	let passed = 0;
	attempt(() =>
		eachRecord(path, record => {
			if (record.message && record.uuid) first ??= record;
			return !first && ++passed < mostBeforeFirst;
		}),
	);
	return first && {uuid: first.uuid, time: Date.parse(text(first.timestamp)), isSummary: first.isCompactSummary};
}

const transcriptsIn = headsByFolder(/^(?!agent-).*\.jsonl$/, firstMessage);

/** The ids of the records in those of its neighbours that hold its beginning, and were saved before it. */
export function copiedRecords(path: string, wasSavedEarlier: (id: string) => boolean): Set<unknown> {
	const copied = new Set<unknown>();
	const own = firstMessage(path);
	if (!own) return copied;
	for (const other of transcriptsIn(dirname(path), own.time <= Date.now() ? own.time - 1000 : 0)) {
		const first = other.path !== path && other.head();
		// A copy may begin at its parent's last compaction.
		if (!first || !(first.uuid === own.uuid || (own.isSummary && first.time < own.time))) continue;
		if (!wasSavedEarlier(basename(other.path, '.jsonl'))) continue;
		const ids = new Set<unknown>();
		attempt(() => eachRecord(other.path, ({uuid}) => Boolean(ids.add(uuid))));
		if (ids.has(own.uuid)) for (const id of ids) if (id) copied.add(id);
	}
	return copied;
}
