import {noProject, periodText, weekdayOf} from '../../formats/report/period.js';
import {type Timesheet, type Totals, tokenKinds} from '../../formats/report/timesheet.js';
import {counted} from '../../model/text.js';
import {formatDuration} from '../../model/time.js';
import {clipped, widthOf} from '../../terminal/width.js';
import type {Output} from '../frame/output.js';
import {type TableCell, table} from '../frame/table.js';

const barWidths = {least: 8, most: 32};
/** With the gaps between the columns. */
const widths = {dayAndTime: 29, tokens: 15};
const eighths = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];

function bar(share: number, width: number): string {
	const length = Math.ceil(share * width * 8);
	return '█'.repeat(Math.floor(length / 8)) + eighths[length % 8];
}

function shortCount(count: number): string {
	const power = [1e9, 1e6, 1e3].findIndex(size => count >= size * 0.9995);
	return power === -1 ? String(count) : `${Number((count / 1000 ** (3 - power)).toPrecision(3))}${'BMk'[power]}`;
}

function tokensOf(totals: Totals): string {
	const counts = tokenKinds.flatMap(kind => totals[kind] ?? []);
	return counts.length > 0 ? `${shortCount(counts.reduce((sum, count) => sum + count)).padStart(5)} tokens` : '';
}

/** The timesheet as bars: each day's projects, then each project's sum. */
export function hoursLines(out: Output, sheet: Timesheet): string[] {
	const {rows, projects, total} = sheet;
	const room = out.columns - widths.dayAndTime - (tokensOf(total) === '' ? 0 : widths.tokens);
	const widest = Math.max(...projects.map(({project}) => widthOf(project ?? noProject)));
	const nameWidth = Math.min(widest, Math.max(barWidths.least, room - 2 * barWidths.least));
	const barWidth = Math.max(barWidths.least, Math.min(barWidths.most, room - nameWidth));
	const section = (entries: Array<Totals & {project: string | null}>, label: (index: number) => string) => {
		const longest = entries.reduce((most, {minutes}) => Math.max(most, minutes), 1);
		return entries.map((entry, index): TableCell[] => [
			label(index),
			[clipped(entry.project ?? noProject, nameWidth), 'cyan'],
			[bar(entry.minutes / longest, barWidth), 'green'],
			(entry.minutes > 0 ? formatDuration(entry.minutes) : '–').padStart(7),
			[tokensOf(entry), 'dim'],
		]);
	};
	const day = (index: number) => {
		const date = rows[index]?.date ?? '';
		return date === rows[index - 1]?.date ? '' : `${weekdayOf(date)} ${date}`;
	};
	const cells = [...section(rows, day), [], ...section(projects, index => (index === 0 ? 'By project' : ''))];
	const overlap = projects.reduce((sum, {minutes}) => sum + minutes, 0) - total.minutes;
	const sum = [formatDuration(total.minutes), counted(total.sessions, 'session'), tokensOf(total).trim()];
	return [
		out.paint(`Hours for ${periodText(sheet)}`, 'bold'),
		'',
		...table(out, cells, 2),
		'',
		`${out.paint('Total', 'bold')} ${sum.filter(Boolean).join(', ')}`,
		...(overlap > 0 ? [out.paint(`${formatDuration(overlap)} in two projects at once counts once.`, 'dim')] : []),
	];
}
