import fc from 'fast-check';
import {expect, test} from 'vitest';
import {csvText} from '../../source/formats/report/csv.js';
import {standUp} from '../../source/formats/report/stand-up.js';
import {timesheet} from '../../source/formats/report/timesheet.js';
import {writeStretches} from '../../source/formats/session/stretches.js';
import {emptyHeader, emptyMetrics} from '../../source/model/session.js';
import {program} from '../helpers/sandbox.js';
import {openTerminal} from '../helpers/terminal.js';
import {diary} from './diary.js';

const december = {since: '2026-12-01', until: '2026-12-31'};
const dates = ['--since', december.since, '--until', december.until];
const byAgent = (project, durationMinutes, tokens = {}) => ({
	project,
	durationMinutes,
	agent: 'claude',
	metrics: {...emptyMetrics(), ...tokens},
});
const brief = ({rows}) => rows.map(({date, project, minutes, sessions}) => [date, project, minutes, sessions]);

test('parallel sessions count once: in their project, and in the day', () => {
	const {store, save} = diary();
	save('2026-12-01 09:00', byAgent('ledger', 60, {inputTokens: 100, outputTokens: 5}));
	save('2026-12-01 09:30', byAgent('ledger', 60, {inputTokens: 20}));
	save('2026-12-01 10:00', byAgent('atlas', 45));
	const sheet = timesheet(store.read(), december);
	expect(sheet.rows).toMatchObject([
		{project: 'atlas', minutes: 45, inputTokens: null},
		{project: 'ledger', minutes: 90, sessions: 2, inputTokens: 120, outputTokens: 5, cacheTokens: null},
	]);
	expect(sheet.total).toMatchObject({minutes: 105, sessions: 3});
	expect(timesheet(store.read(), december, {project: 'atlas'}).total.minutes).toBe(45);
});

test('sessions that were typed in one sitting are added up', () => {
	const {store, save} = diary();
	for (const durationMinutes of [60, 30]) save('2026-12-01 18:00', {project: 'ledger', durationMinutes});
	expect(brief(timesheet(store.read(), december))).toEqual([['2026-12-01', 'ledger', 90, 2]]);
});

test('a session is split at midnight, also at the edge of the period', () => {
	const {store, save} = diary();
	save('2026-11-30 23:30', byAgent('ledger', 50, {inputTokens: 7}));
	save('2026-12-02 23:00', byAgent('ledger', 60));
	const sheet = timesheet(store.read(), december);
	expect(brief(sheet)).toEqual([
		['2026-12-01', 'ledger', 20, 0],
		['2026-12-02', 'ledger', 60, 1],
	]);
	expect(sheet.total.inputTokens).toBeNull();
});

test('a session with pauses counts when it was at work, unless its duration was corrected', () => {
	const {store, save, box} = diary();
	const minutesFrom = (start, length) => Array.from({length}, (_, step) => Date.parse(start) + (step + 1) * 60_000);
	const morning = minutesFrom('2026-12-01T09:00', 30);
	const stretches = writeStretches([
		...morning,
		...minutesFrom('2026-12-01T14:00', 20),
		...minutesFrom('2026-12-21T08:00', 10),
	]);
	expect([writeStretches(morning), stretches]).toEqual([
		null,
		'2026-12-01 09:00 30min, 14:00 20min, 2026-12-21 08:00 10min',
	]);
	const {path} = save('2026-12-01 09:00', {...byAgent('ledger', 60, {inputTokens: 5}), stretches});
	save('2026-12-01 09:30', byAgent('ledger', 30));
	save('2026-12-01 14:10', byAgent('ledger', 15));
	const sheet = timesheet(store.read(), december);
	expect(brief(sheet)).toEqual([
		['2026-12-01', 'ledger', 85, 3],
		['2026-12-21', 'ledger', 10, 0],
	]);
	expect(sheet.total.inputTokens).toBe(5);
	const resumed = {since: '2026-12-21', until: '2026-12-21'};
	expect(standUp(store.read(), resumed).projects).toMatchObject([{sessions: ['session-001'], topics: ['Work']}]);

	box.edit(path, text => text.replace('~60min', '~20min'));
	expect(brief(timesheet(store.read(), december))).toEqual([['2026-12-01', 'ledger', 65, 3]]);
});

test('the total is the number of minutes in which anything ran', () => {
	const spans = fc.array(fc.record({start: fc.nat(1439), minutes: fc.nat(2000), project: fc.constantFrom('a', 'b')}));
	fc.assert(
		fc.property(spans, all => {
			const sessions = all.map(({start, minutes, project}) => ({
				...emptyHeader(),
				...byAgent(project, minutes),
				date: december.since,
				time: new Date(start * 60_000).toISOString().slice(11, 16),
			}));
			const {total, days} = timesheet({sessions: () => sessions, projectNamed: name => name}, december);
			const busy = new Set(all.flatMap(({start, minutes}) => Array.from({length: minutes}, (_, step) => start + step)));
			expect(total).toMatchObject({minutes: busy.size, sessions: all.length});
			expect(days.reduce((sum, {minutes}) => sum + minutes, 0)).toBe(busy.size);
		}),
	);
});

test.each([
	['ledger', 'ledger'],
	['a-b', 'a-b'],
	['=1+1', "'=1+1"],
	['+1', "'+1"],
	['-1', "'-1"],
	['@SUM(A1)', "'@SUM(A1)"],
	[' =1', "' =1"],
	['＝1', "'＝1"],
	['a;=1', `"a;'=1"`],
	['a,"b"', '"a,""b"""'],
])('the CSV cell for %s is %s', (text, cell) => expect(csvText(text)).toBe(cell));

test('the command prints CSV, rows in a pipe, and bars that fit a narrow terminal', async () => {
	const {box, save} = diary();
	save('2026-12-01 09:00', byAgent('=cmd|x', 90, {inputTokens: 1200, outputTokens: 34, cacheTokens: 0}));
	save('2026-12-02 09:00', byAgent('日本語の長いプロジェクトの名前です', 45));
	expect(box.ctx(['report', '--hours', '--csv', ...dates]).split('\n')).toEqual([
		'date,project,minutes,hours,sessions,input_tokens,output_tokens,cache_tokens',
		"2026-12-01,'=cmd|x,90,1.50,1,1200,34,0",
		'2026-12-02,日本語の長いプロジェクトの名前です,45,0.75,1,,,',
		'',
	]);
	expect(box.ctx(['report', '--hours', ...dates])).toMatch(/^2026-12-01\t=cmd\|x\t90\t1\t1200\t34\t0\n/);

	const terminal = openTerminal(process.execPath, [program, 'report', '--hours', ...dates], {...box, columns: 60});
	await terminal.exited;
	expect(terminal.text()).toMatch(
		/^Tue 2026-12-01 +=cmd\|x +█{8} +1h30m +1\.23k tokens\nWed 2026-12-02 +日本.*… +█{4} +45m/m,
	);
	expect(terminal.text()).toContain('Total 2h15m, 2 sessions, 1.23k tokens');
});
