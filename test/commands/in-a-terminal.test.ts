import {expect, test} from 'vitest';
import {program} from '../helpers/sandbox.js';
import {openTerminal} from '../helpers/terminal.js';
import {notebook, pending} from '../store/notebook.js';

const long = 'Reconcile the 帳簿 with the bank before the auditors come back from their holidays';

function filled() {
	const book = notebook();
	book.save({project: 'shop', topics: [long], pending: [pending(long, 'high'), pending('Write docs')]});
	const open = (args, env = {}) =>
		openTerminal(process.execPath, [program, ...args], {
			columns: 60,
			rows: 100,
			cwd: book.cwd,
			env: {...book.env, ...env},
		});
	async function shown(args, env?) {
		const terminal = open(args, env);
		expect(await terminal.exited).toBe(0);
		return terminal;
	}
	return {...book, open, shown};
}

test.each([['--help'], ['help task'], ['sessions'], ['show 1'], ['projects']])(
	'`ctx %s` never runs over the edge of 60 columns',
	async line => {
		const terminal = await filled().shown(line.split(' '));
		const overrun = terminal.lines().filter((_, row) => terminal.screen.buffer.active.getLine(row + 1)?.isWrapped);
		expect(overrun.filter(text => !text.startsWith('  $ '))).toEqual([]);
	},
);

test('tasks are grouped by priority and wrapped in their column, in colour unless NO_COLOR is set', async () => {
	const book = filled();
	const [coloured, plain] = await Promise.all([book.shown(['tasks']), book.shown(['tasks'], {NO_COLOR: '1'})]);
	expect(coloured.text().trimEnd().split('\n')).toEqual([
		'High 1',
		`${book.task(long).id}  ○  Reconcile the 帳簿 with the bank before    shop`,
		'            the auditors come back from their',
		'            holidays',
		'',
		'Medium 1',
		`${book.task('docs').id}  ○  Write docs                                 shop`,
	]);
	expect(plain.text()).toBe(coloured.text());
	expect([coloured, plain].map(terminal => terminal.output().includes('\u001b'))).toEqual([true, false]);
});

test('escape sequences in a file never reach the terminal', async () => {
	const book = filled();
	const text = 'Red\u001b[31m\u001b]0;title\u0007\u009b2J text';
	book.write(
		'sessions/session-002.md',
		`# Sessão 002\n**Slug:** ${text}\n## Tópicos\n- ${text}\n## ${text}\n${text}\n`,
	);
	for (const args of [['show', '2'], ['sessions']]) {
		const output = (await book.shown(args, {NO_COLOR: '1'})).output();
		expect(output).toContain('Red');
		expect(output).not.toMatch(/[^\P{Cc}\r\n]/u);
	}
});

test.each([
	['n', 1, true],
	['y', 0, false],
])('`forget --purge` asks, and takes %s for an answer', async (answer, status, remains) => {
	const book = filled();
	const terminal = book.open(['forget', '1', '--purge']);
	await terminal.sees('[y/N]');
	terminal.type(`${answer}\r`);
	expect([await terminal.exited, book.has('sessions/session-001.md')]).toEqual([status, remains]);
});
