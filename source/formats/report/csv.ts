import {type Timesheet, tokenKinds} from './timesheet.js';

/** Where a cell may start: a spreadsheet set to split at semicolons or tabs splits there even between quotes. */
const formulaStart = /(?<=^|[;\t])(?=[\s"]*[=+\-@＝＋－＠])/g;

/** An apostrophe makes a spreadsheet take the cell as text. */
export function csvText(text: string): string {
	const inert = text.replace(formulaStart, "'");
	return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

export const renderCsv = ({rows}: Timesheet): string[] => [
	'date,project,minutes,hours,sessions,input_tokens,output_tokens,cache_tokens',
	...rows.map(row =>
		[
			row.date,
			csvText(row.project ?? ''),
			row.minutes,
			(row.minutes / 60).toFixed(2),
			row.sessions,
			...tokenKinds.map(kind => row[kind] ?? ''),
		].join(','),
	),
];
