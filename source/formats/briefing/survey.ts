import {defaultBranchNames, type Fate, type Fates} from '../../model/fate.js';
import type {Journal} from '../../model/journal.js';
import {projectKey, type Scope} from '../../model/project.js';
import {lastActive, type SessionSummary} from '../../model/session.js';
import type {Task} from '../../model/task.js';
import {addDays} from '../../model/time.js';
import {type Recap, recapOf} from './recaps.js';

const mostSessions = 60;
/** A branch that has rested this much longer than the latest work is no longer news. */
const branchDays = 30;

const keyOf = ({path, id}: SessionSummary) => `${path} ${id}`;

export const isSameSession = (one: SessionSummary, other: SessionSummary): boolean => keyOf(one) === keyOf(other);

export const hasUsualDefault = ({branch}: SessionSummary): boolean => defaultBranchNames.includes(branch ?? 'main');

/** A scope's recent sessions, and what became of them. */
export class Survey {
	/** The last active first. */
	readonly recent: SessionSummary[];
	private readonly known = new Map<string, Fate>();
	private readonly named = new Map<string, SessionSummary | undefined>();

	constructor(
		readonly journal: Journal,
		readonly scope: Scope | undefined,
		readonly fates: Fates,
	) {
		this.recent = journal.sessions({scope, byActivity: true, limit: mostSessions});
	}

	/** Asking about many at once saves starting git for each. */
	ask(sessions: ReadonlyArray<SessionSummary | undefined>): void {
		const wanted = new Map(sessions.flatMap(one => (one && !this.known.has(keyOf(one)) ? [[keyOf(one), one]] : [])));
		const fates = wanted.size > 0 ? this.fates.of([...wanted.values()]) : [];
		for (const [index, key] of [...wanted.keys()].entries()) this.known.set(key, fates[index] as Fate);
	}

	fateOf(session: SessionSummary): Fate {
		this.ask([session]);
		return this.known.get(keyOf(session)) as Fate;
	}

	sessionNamed(id: string | null | undefined): SessionSummary | undefined {
		if (id && !this.named.has(id)) this.named.set(id, this.journal.sessions({id, limit: 1})[0]);
		return this.named.get(id ?? '');
	}

	/** The session that last mentioned it. */
	originOf(task: Task): SessionSummary | undefined {
		return this.sessionNamed(task.sessions.at(-1));
	}

	/** The open tasks that are only an agent's leftover todos. */
	leftovers(): Task[] {
		const todos = this.journal.tasks({scope: this.scope, captured: 'todo'});
		this.ask(todos.map(task => this.originOf(task)));
		return todos;
	}

	isMerged(task: Task): boolean {
		const origin = this.originOf(task);
		return origin !== undefined && this.fateOf(origin).state === 'merged';
	}

	/** The last session of each branch that was worked on lately. */
	private latestOfBranches(): SessionSummary[] {
		const oldest = addDays(this.recent[0] ? lastActive(this.recent[0]) : '1971-01-01', -branchDays);
		const branches = new Set<string>();
		return this.recent.filter(session => {
			const key = `${projectKey(session.project)}\n${session.branch}`;
			return lastActive(session) >= oldest && !branches.has(key) && branches.add(key);
		});
	}

	/** For each branch with unmerged work, the last session that says where it stands. */
	unmerged(limit = Infinity): Array<{branch: string; session: Recap}> {
		const latest = this.latestOfBranches();
		this.ask(latest.slice(0, limit));
		const found = new Map<string, {branch: string; session: Recap}>();
		for (const last of latest) {
			if (found.size >= limit) break;
			const {state, branch} = this.fateOf(last);
			const key = `${projectKey(last.project)}\n${branch}`;
			if (state !== 'unmerged' || !branch || found.has(key)) continue;
			const own = this.recent.filter(other => other.branch === last.branch && other.project === last.project);
			const account = own.find(other => recapOf(this.journal, other).isAccount && this.fateOf(other).state === state);
			found.set(key, {branch, session: recapOf(this.journal, account ?? last)});
		}
		return [...found.values()];
	}
}
