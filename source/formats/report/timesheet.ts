import type {Journal} from '../../model/journal.js';
import {projectKey, type Scope} from '../../model/project.js';
import type {SessionSummary} from '../../model/session.js';
import {addDays, dayNumber} from '../../model/time.js';
import {isDuring, type Period} from './period.js';

const minutesADay = 1440;
/** How long before the period a session may have started and still run into it. */
const lookBackDays = 7;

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

/** A session's part of one day. `start` is in minutes since 1970, and null if the time of day is not known. */
type Stint = {date: string; start: number | null; minutes: number; session: SessionSummary};

function stintsOf(session: SessionSummary): Stint[] {
	const {date, time, agent, transcript} = session;
	if (!date) return [];
	const minutes = session.durationMinutes ?? 0;
	// The time of a session that a person typed is when they saved it, which says nothing of when they worked.
	if (!time || !(agent || transcript)) return [{date, start: null, minutes, session}];
	const midnight = dayNumber(date) * minutesADay;
	const start = midnight + Number(time.slice(0, 2)) * 60 + Number(time.slice(3, 5));
	const days = Math.min(lookBackDays + 1, Math.max(1, Math.ceil((start + minutes - midnight) / minutesADay)));
	return Array.from({length: days}, (_, day) => {
		const from = Math.max(start, midnight + day * minutesADay);
		const to = Math.min(start + minutes, midnight + (day + 1) * minutesADay);
		return {date: addDays(date, day), start: from, minutes: to - from, session};
	});
}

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
	const started = stints.filter(({date, session}) => date === session.date);
	const sum = (kind: (typeof tokenKinds)[number]) => {
		const counts = started.flatMap(({session}) => session.metrics[kind] ?? []);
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
	const stints = journal
		.sessions({scope, since: addDays(period.since, -lookBackDays), until: period.until})
		.flatMap(stintsOf)
		.filter(({date}) => isDuring(date, period));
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
