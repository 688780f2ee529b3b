import type {Journal} from '../../model/journal.js';
import {projectKey, type Scope} from '../../model/project.js';
import type {Period} from './period.js';
import {type Stint, stintsDuring} from './stints.js';

export const tokenKinds = ['inputTokens', 'outputTokens', 'cacheTokens'] as const;

/** Tokens are null where no session states any. */
export type Totals = {minutes: number; sessions: number} & Record<(typeof tokenKinds)[number], number | null>;

export type Timesheet = Period & {
	/** One for each day and project, oldest first. */
	rows: Array<{date: string; project: string | null} & Totals>;
	days: Array<{date: string} & Totals>;
	/** The one with the most time first. */
	projects: Array<{project: string | null} & Totals>;
	total: Totals;
};

/** Minutes in which any of the stints ran. */
function activeMinutes(stints: Stint[]): number {
	let [total, reached] = [0, 0];
	for (const {start, minutes} of stints.toSorted((one, other) => (one.start ?? 0) - (other.start ?? 0))) {
		if (start === null) total += minutes;
		else {
			total += Math.max(0, start + minutes - Math.max(start, reached));
			reached = Math.max(reached, start + minutes);
		}
	}
	return total;
}

/** A session and its tokens count on the day that it started. */
function totalsOf(stints: Stint[]): Totals {
	const started = [...new Set(stints.flatMap(({date, session}) => (date === session.date ? session : [])))];
	const sum = (kind: (typeof tokenKinds)[number]) => {
		const counts = started.flatMap(session => session.metrics[kind] ?? []);
		return counts.length > 0 ? counts.reduce((total, count) => total + count) : null;
	};
	return {
		minutes: activeMinutes(stints),
		sessions: started.length,
		inputTokens: sum('inputTokens'),
		outputTokens: sum('outputTokens'),
		cacheTokens: sum('cacheTokens'),
	};
}

/** In the order of their keys. */
function grouped(stints: Stint[], keyOf: (stint: Stint) => string): Array<[Stint, ...Stint[]]> {
	const groups = new Map<string, [Stint, ...Stint[]]>();
	for (const stint of stints) {
		const group = groups.get(keyOf(stint));
		if (group) group.push(stint);
		else groups.set(keyOf(stint), [stint]);
	}
	return [...groups].sort(([one], [other]) => (one < other ? -1 : 1)).map(([, group]) => group);
}

export function timesheet(journal: Journal, period: Period, scope?: Scope): Timesheet {
	const stints = stintsDuring(journal, period, scope);
	const keyOf = ({session}: Stint) => projectKey(session.project);
	const byProject = grouped(stints, keyOf);
	const names = new Map(byProject.map(([first]) => [keyOf(first), journal.projectNamed(keyOf(first))]));
	const nameOf = (stint: Stint) => names.get(keyOf(stint)) ?? stint.session.project;
	return {
		...period,
		rows: grouped(stints, stint => `${stint.date} ${keyOf(stint)}`).map(group => ({
			date: group[0].date,
			project: nameOf(group[0]),
			...totalsOf(group),
		})),
		days: grouped(stints, ({date}) => date).map(group => ({date: group[0].date, ...totalsOf(group)})),
		projects: byProject
			.map(group => ({project: nameOf(group[0]), ...totalsOf(group)}))
			.sort((one, other) => other.minutes - one.minutes),
		total: totalsOf(stints),
	};
}
