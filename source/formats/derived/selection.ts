import type {Entry, EntryKind} from '../../model/entry.js';
import type {Journal} from '../../model/journal.js';
import {projectKey, type Scope} from '../../model/project.js';
import type {Task} from '../../model/task.js';
import {textKey} from '../../model/text.js';

/** The first of a list, most important first, and how many there are in all. */
export type Selected<T> = {first: T[]; total: number};

export const recentDecisions = 10;
export const recentSessions = 5;

/** What an agent should know, for ACTIVE_CONTEXT.md and the briefing alike. No list is longer than `limit`. */
export function selectMemory(journal: Journal, scope: Scope | undefined, limit: number) {
	const entries = (kind: EntryKind, count: number): Selected<Entry> => {
		const found = journal.entries(kind, {scope, limit: count * 2});
		const seen = new Set<string>();
		const distinct = found.filter(({project, text}) => {
			const key = `${projectKey(project)}\n${textKey(text)}`;
			return !seen.has(key) && seen.add(key);
		});
		const total = found.length < count * 2 ? distinct.length : journal.countEntries(kind, scope);
		return {first: distinct.slice(0, count), total};
	};
	const tasks: Selected<Task> = {first: journal.tasks({scope, limit}), total: journal.countOpenTasks(scope).open};
	return {
		tasks,
		decisions: entries('decision', recentDecisions),
		blockers: entries('blocker', limit),
		conventions: entries('convention', limit),
		notes: entries('note', limit),
		sessions: journal.sessions({scope, limit: recentSessions}),
	};
}
