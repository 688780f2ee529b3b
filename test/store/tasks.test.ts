import {expect, test} from 'vitest';
import {recordInOpenSession} from '../../source/changes/open-session.js';
import {moveSession} from '../../source/changes/sessions.js';
import {rewordTask, setTaskPriorities} from '../../source/changes/tasks.js';
import {agent, foreignSession, notebook, pending} from './notebook.js';

const day = 86_400;
const listing = (number, date, ...tasks) => ({
	[`sessions/session-00${number}.md`]: foreignSession(number, date, {'Tarefas Pendentes': tasks}),
});
const captured = (book, fields) => book.save({project: 'shop', unreviewed: true, ...fields}, {}, agent);

test('mentions that differ in case, spacing, a full stop or our suffixes are one task', () => {
	const book = notebook({
		...listing(2, '2026-01-02', '[ ] Fix  the VAT (prioridade: alta)'),
		...listing(3, '2026-01-03', '[ ] fix the vat. (desde session-001) (prioridade: medium)'),
	});
	expect(book.store.read().tasks()).toMatchObject([
		{priority: 'high', since: 'session-001', sessions: ['session-002', 'session-003']},
	]);
});

test('the latest mention gives the state: by its stamp, else by its session', () => {
	const book = notebook({
		...listing(1, '2026-01-09', '[-] By date', '[x] By stamp'),
		...listing(2, '2026-01-02', '[ ] By date', '[?] By stamp <!-- 2026-02-01 08:00:00 -->'),
	});
	expect(book.states()).toEqual({'By date': 'dropped', 'By stamp': 'unconfirmed'});
});

test('each project has its own task, and the first takes the mentions that have none', () => {
	const book = notebook(listing(1, '2026-01-01', '[ ] Write docs'));
	book.save({project: 'shop', completed: ['Write docs']});
	book.save({project: 'bank', pending: [pending('Write docs')]});
	expect(book.task('docs', 'shop')).toMatchObject({state: 'done', since: 'session-001'});
	expect(book.task('docs', 'bank')).toMatchObject({state: 'open', since: 'session-003'});
	expect(book.task('docs', 'shop').id).not.toBe(book.task('docs', 'bank').id);
});

test('ticking changes and stamps only the line of the latest mention', () => {
	const files = {...listing(1, '2026-01-01', '[ ] Fix VAT'), ...listing(2, '2026-01-02', '[ ] Fix VAT', '[ ] Other')};
	const book = notebook(files);
	const {id} = book.task('VAT');
	book.set('VAT', 'done');
	expect(book.read('sessions/session-001.md')).toBe(files['sessions/session-001.md']);
	expect(book.read('sessions/session-002.md')).toBe(
		files['sessions/session-002.md'].replace('[ ] Fix VAT', '[x] Fix VAT <!-- 2026-05-10 09:30:00 -->'),
	);
	expect(book.task(id).state).toBe('done');
});

test('rewording rewrites every mention, and onto another task keeps its own state', () => {
	const book = notebook({
		...listing(1, '2026-01-01', '[ ] Old words (prioridade: alta)'),
		...listing(2, '2026-01-02', '[ ] Old words'),
		...listing(3, '2026-01-03', '[x] New words (prioridade: baixa)'),
	});
	book.store.write(rewordTask(book.task('Old'), 'New words'));
	expect(Object.values(book.truth()).join()).not.toContain('Old words');
	expect(book.task('New')).toMatchObject({state: 'open', priority: 'high'});
});

test('a task carried into a new session keeps its priority, unless one is given', () => {
	const book = notebook();
	book.addTask('Fix VAT', 'shop', 'high');
	book.save({project: 'shop', pending: [pending('fix vat')]});
	expect(book.task('VAT').priority).toBe('high');
	book.save({project: 'shop', pending: [pending('Fix VAT', 'low')]});
	expect(book.task('VAT').priority).toBe('low');
});

test('a command has the last word, over a mention in the future and with the clock set back', () => {
	const book = notebook(listing(1, '2031-01-01', '[ ] Fix VAT'));
	const steps: Array<[() => unknown, string]> = [
		[() => book.save({completed: ['Fix VAT']}), 'done'],
		[() => book.save({date: '2020-01-01', pending: [pending('Fix VAT')]}), 'open'],
		[() => book.set('VAT', 'dropped'), 'dropped'],
		[() => book.addTask('Fix VAT'), 'open'],
	];
	for (const [step, state] of steps) {
		book.wait(-day);
		step();
		expect(book.task('VAT').state).toBe(state);
	}
});

test('saying again in the open session that a task is done closes it again', () => {
	const book = notebook();
	const finish = () => book.store.write(recordInOpenSession({completed: ['Fix VAT']}, {openKey: 'mine'}));
	finish();
	book.save({pending: [pending('Fix VAT')]});
	finish();
	expect(book.task('VAT').state).toBe('done');
});

test('a task in ARCHIVE_YYYY.md is ticked without writing that file', () => {
	const archive = '# Arquivo\n\n### Sessão 001 — 2025-12-01\n- [ ] Fix VAT\n';
	const book = notebook({'archive/ARCHIVE_2025.md': archive});
	book.set('VAT', 'done');
	expect([book.task('VAT').state, book.read('archive/ARCHIVE_2025.md')]).toEqual(['done', archive]);
	expect(() => book.store.write(rewordTask(book.task('VAT'), 'Other'))).toThrow('never writes');
});

test('a captured todo never reopens what a person closed', () => {
	const book = notebook();
	book.addTask('Fix VAT', 'shop');
	book.set('VAT', 'done');
	book.wait(day);
	captured(book, {pending: [pending('Fix VAT')]});
	expect(book.task('VAT').state).toBe('done');
	book.set('VAT', 'open');
	expect(book.task('VAT').state).toBe('open');
});

test('a captured todo that nobody touches is unconfirmed after 14 days, with no file changed', () => {
	const book = notebook();
	captured(book, {pending: ['Left alone', 'Confirmed', 'Raised'].map(text => pending(text))});
	book.set('Confirmed', 'open');
	book.store.write(setTaskPriorities([{task: book.task('Raised'), priority: 'high'}]));
	const files = book.markdown();
	book.wait(13 * day);
	expect(book.task('Left').state).toBe('open');
	book.wait(day);
	expect(book.states()).toEqual({'Left alone': 'unconfirmed', Confirmed: 'open', Raised: 'open'});
	expect(book.markdown()).toEqual(files);
});

test('a moved session takes its tasks along, and both sides keep their state', () => {
	const book = notebook();
	book.addTask('Only there', 'shop', 'high');
	book.save({project: 'shop', pending: [pending('In both')]});
	book.wait(60);
	book.save({project: 'shop', pending: [pending('In both'), pending('Only there')]});
	book.set('In both', 'done');
	book.store.write(moveSession(book.session('2'), 'bank'));
	expect(book.task('Only there')).toMatchObject({project: 'bank', priority: 'high', state: 'open'});
	expect([book.task('both', 'bank').state, book.task('both', 'shop').state]).toEqual(['done', 'done']);
});
