import {join} from 'node:path';
import {passagesOf} from '../formats/conversation/passages.js';
import {localPath} from '../formats/local-files.js';
import {entryKinds} from '../model/entry.js';
import {forAgent} from '../model/gate.js';
import {contentHash} from '../model/hash.js';
import type {Journal} from '../model/journal.js';
import {sameProject} from '../model/project.js';
import type {SessionSummary} from '../model/session.js';
import {attempt, readableBytes, replaceFile} from '../system/files.js';
import type {Reminder} from './reminders.js';

// The log points at what was recalled and holds no word of it, nor of a prompt. So what leaves the store has left the log.

type Occasion = {
	/** A wall-clock stamp. */
	at: string;
	agent: string;
	project: string | null;
};

/** The hit's text is its hash. */
type Entry = Occasion & Reminder;

export type Recalled = Entry & {session: SessionSummary | undefined};

const keptEntries = 60;
const mostShown = 12;

const pathOf = (dir: string) => join(dir, localPath('recalled'));

function readLog(dir: string): Entry[] {
	try {
		return JSON.parse(readableBytes(pathOf(dir))?.toString() ?? '[]').filter(
			({at, hit, span}: Entry) => at.length && hit.text && span.length,
		);
	} catch {
		return [];
	}
}

export function logRecall(dir: string, occasion: Occasion, reminders: Reminder[]): void {
	const added = reminders.map(({hit: {text, section, session, date, said}, ...rest}) => ({
		...occasion,
		...rest,
		hit: {text: contentHash(text), section, session, date, said},
	}));
	const entries = [...added, ...readLog(dir)].slice(0, keptEntries);
	attempt(() => replaceFile(pathOf(dir), JSON.stringify(entries), {durable: false}));
}

function textsAt(journal: Journal, session: SessionSummary | undefined, {hit: {said}, project}: Entry): string[] {
	if (!session) {
		const scope = {project, withShared: true};
		return [...entryKinds.flatMap(kind => journal.entries(kind, {scope})), ...journal.tasks({scope})].map(
			({text}) => text,
		);
	}
	if (!said) return journal.items(session).map(({text}) => text);
	const parts = journal.conversation(session)?.turns.find(({number}) => number === said.turn)?.parts ?? [];
	return passagesOf({parts: parts.map(part => ({...part, line: 0}))}).map(({text}) => text);
}

/** The latest first, as far as the store still has them. */
export function recalledLately(journal: Journal, project: string | null): Recalled[] {
	const own = readLog(journal.dir).filter(entry => sameProject(entry.project, project));
	return own.slice(0, mostShown).flatMap(entry => {
		const [session] = entry.hit.session ? journal.sessions({id: entry.hit.session, limit: 1}) : [];
		const text = textsAt(journal, session, entry)
			.map(forAgent)
			.find(one => contentHash(one) === entry.hit.text);
		return text ? {...entry, session, hit: {...entry.hit, text}} : [];
	});
}
