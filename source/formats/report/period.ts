import {dayNumber} from '../../model/time.js';

/** Dates, both included. */
export type Period = {since: string; until: string};

/** Takes a date or a stamp. */
export const isDuring = (time: string, {since, until}: Period): boolean => time >= since && time.slice(0, 10) <= until;

export const periodText = ({since, until}: Period): string => (since === until ? since : `${since} to ${until}`);

export const noProject = 'No project';

/** 1970 began on a Thursday. */
export const weekdayOf = (date: string): string =>
	['Thu', 'Fri', 'Sat', 'Sun', 'Mon', 'Tue', 'Wed'][dayNumber(date) % 7] as string;
