import {lastWorkingDay, type Period} from '../../formats/report/period.js';
import {withFates} from '../../git/session-fates.js';
import {wrongUsage} from '../../model/errors.js';
import {forAgent, mapTexts} from '../../model/gate.js';
import {maskSecrets} from '../../model/secrets/mask.js';
import {addDays} from '../../model/time.js';
import type {Command} from '../frame/command.js';
import type {Invocation} from '../frame/invocation.js';

function periodOf(call: Invocation, isTimesheet: boolean): Period {
	const [typedSince, typedUntil] = [call.date('since'), call.date('until')];
	if (typedSince && typedUntil && typedSince > typedUntil)
		throw wrongUsage(`--since (${typedSince}) is after --until (${typedUntil}); swap them.`);
	const until = typedUntil ?? (typedSince && typedSince > call.today() ? typedSince : call.today());
	return {since: typedSince ?? (isTimesheet ? addDays(until, -6) : lastWorkingDay(until)), until};
}

const painted = ({out}: Invocation, lines: string[]) =>
	lines.map(line => (/^[#*]/.test(line) ? out.paint(line, 'bold') : line));

/** It is made to be pasted where others read it. */
const masked = <Report>(call: Invocation, report: Report) =>
	mapTexts(report, call.has('as-agent') ? forAgent : maskSecrets);

async function printStandUp(call: Invocation, period: Period): Promise<void> {
	const {renderStandUp, standUp} = await import('../../formats/report/stand-up.js');
	const journal = call.journal();
	const report = masked(call, standUp(journal, period, call.scope(journal)));
	call.out.result(report, () => painted(call, renderStandUp(report)));
}

async function printShort(call: Invocation, period: Period): Promise<void> {
	const {renderShortReport, shortReport} = await import('../../formats/report/short.js');
	const journal = call.journal();
	const report = masked(
		call,
		withFates(journal, call.place(), fates => shortReport(journal, period, call.scope(journal), fates)),
	);
	call.out.result(report, () => painted(call, renderShortReport(report)));
}

async function printTimesheet(call: Invocation, period: Period): Promise<void> {
	const {timesheet, tokenKinds} = await import('../../formats/report/timesheet.js');
	const {renderCsv} = await import('../../formats/report/csv.js');
	const {hoursLines} = await import('./hours.js');
	const journal = call.journal();
	const sheet = timesheet(journal, period, call.scope(journal));
	if (call.has('csv')) return call.out.lines(renderCsv(sheet));
	call.out.list(sheet.rows, {
		json: () => sheet,
		row: row => [row.date, row.project, row.minutes, row.sessions, ...tokenKinds.map(kind => row[kind])],
		lines: () => hoursLines(call.out, sheet),
		empty: `No sessions from ${period.since} to ${period.until}; --since reaches further back.`,
	});
}

export const reportCommand: Command = {
	name: 'report',
	summary: 'Print a stand-up note, or a timesheet',
	flags: {
		since: {value: 'DATE', about: 'The first day (default: the last working day; with --hours, a week)'},
		until: {value: 'DATE', about: 'The last day (default today)'},
		short: {about: 'One line for each pull request or piece of work'},
		hours: {about: 'Active time and tokens by project and day'},
		csv: {about: 'The hours as CSV'},
	},
	examples: [
		'ctx report --short',
		'ctx report --since 7d --project ledger',
		'ctx report --hours --since 2026-12-01 --csv',
	],
	run(call) {
		if (call.has('csv') && call.has('json')) throw wrongUsage('--csv and --json contradict each other; give one.');
		const isTimesheet = call.has('hours') || call.has('csv');
		if (isTimesheet && call.has('short'))
			throw wrongUsage('--short is for the stand-up note; leave out --hours and --csv.');
		return (isTimesheet ? printTimesheet : call.has('short') ? printShort : printStandUp)(
			call,
			periodOf(call, isTimesheet),
		);
	},
};
