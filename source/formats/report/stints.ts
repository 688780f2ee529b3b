import type {Journal} from '../../model/journal.js';
import type {Scope} from '../../model/project.js';
import type {SessionSummary} from '../../model/session.js';
import {addDays} from '../../model/time.js';
import {minuteOf, minutesADay, readStretches, type Stretch} from '../session/stretches.js';
import {isDuring, type Period} from './period.js';

/** How long before the period a session may have started and still be resumed in it. */
const lookBackDays = 90;

/** Work of one session within one day. `start` is in minutes since 1970, and null if the time of day is not known. */
export type Stint = {date: string; start: number | null; minutes: number; session: SessionSummary};

function splitAtMidnight({start, minutes}: Stretch, session: SessionSummary): Stint[] {
	const firstDay = Math.floor(start / minutesADay);
	const days = Math.min(lookBackDays, Math.ceil((start + minutes) / minutesADay) - firstDay);
	return Array.from({length: days}, (_, index) => {
		const day = firstDay + index;
		const from = Math.max(start, day * minutesADay);
		const to = Math.min(start + minutes, (day + 1) * minutesADay);
		return {date: addDays('1970-01-01', day), start: from, minutes: to - from, session};
	});
}

function stintsOf(session: SessionSummary): Stint[] {
	const {date, time, agent, transcript} = session;
	if (!date) return [];
	const minutes = session.durationMinutes ?? 0;
	// The time of a session that a person typed is when they saved it, which says nothing of when they worked.
	if (!time || !(agent || transcript)) return [{date, start: null, minutes, session}];
	const recorded = readStretches(session.stretches);
	// A duration that somebody has corrected counts, and the stretches no longer do.
	const addsUp = recorded.reduce((sum, stretch) => sum + stretch.minutes, 0) === minutes;
	const stretches = addsUp ? recorded : [{start: minuteOf(date, time), minutes}];
	const opening = {date, start: null, minutes: 0, session};
	return [opening, ...stretches.flatMap(stretch => splitAtMidnight(stretch, session))];
}

/** Those of the oldest session first. Every session has one on the day that it started. */
export const stintsDuring = (journal: Journal, period: Period, scope?: Scope): Stint[] =>
	journal
		.sessions({scope, since: addDays(period.since, -lookBackDays), until: period.until})
		.reverse()
		.flatMap(stintsOf)
		.filter(({date}) => isDuring(date, period));
