import fs from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {program, sandbox, writeFile} from '../helpers/sandbox.js';
import {demoSandbox, openCtx, openProgram, realClock, sizes} from './driver.js';

// Whole journeys: the built program in a real pseudo-terminal.

/** Under a shell that then says how the terminal was left. */
async function openUnderShell(box, nodeArgs = []) {
	const script = 'echo before; was=$(stty -g); "$@"; echo "status $?"; [ "$was" = "$(stty -g)" ] && echo modes kept';
	const terminal = openProgram(box, 'sh', ['-c', script, 'sh', process.execPath, ...nodeArgs, program]);
	await terminal.sees('─╯');
	return terminal;
}

async function expectRestored(terminal, status) {
	await terminal.exited;
	expect(terminal.text()).toMatch(new RegExp(`^before\n(?:.*\n){0,2}status ${status}\nmodes kept`));
	expect(terminal.screen.modes).toMatchObject({
		bracketedPasteMode: false,
		wraparoundMode: true,
		mouseTrackingMode: 'none',
	});
	expect(
		terminal
			.output()
			.match(/\[\?25[hl]/g)
			.at(-1),
	).toBe('[?25h');
}

test.each(sizes)('browsing at $columns×$rows changes no Markdown, and a tick is on disk at once', async size => {
	const box = demoSandbox(realClock);
	const before = box.markdown();
	const terminal = await openCtx(box, [], {...size, env: {CI: 'true', DEV: 'true'}});
	for (const [typed, shown] of [
		['j\r', 'session-025'],
		['2', '4 projects'],
		['4jitte', 'jitter'],
		['\t', 'characters'],
		['3', '13 open tasks'],
	]) {
		terminal.type(typed);
		await terminal.sees(shown);
	}
	expect(box.markdown()).toEqual(before);
	terminal.press('x');
	await terminal.sees('u to undo');
	expect(box.read('MEMORY.md')).not.toContain('Add retry');
	terminal.press('u', 'q');
	expect(await terminal.exited).toBe(0);
	expect(box.read('MEMORY.md')).toContain('Add retry');
	expect(terminal.output()).not.toContain('\u001b[2J');
});

test.each(['q', 'ctrl-c'])('%s leaves the terminal as it was', async key => {
	const terminal = await openUnderShell(sandbox());
	terminal.press(key);
	await expectRestored(terminal, 0);
});

test.each([
	['a signal', "process.kill(process.pid, 'SIGTERM')", 143],
	['a quit signal', "process.kill(process.pid, 'SIGQUIT')", 131],
	['a crash', "throw new Error('Broken on purpose')", 1],
])('%s leaves the terminal as it was', async (_, mishap, status) => {
	const box = sandbox();
	const preload = join(box.root, 'mishap.cjs');
	writeFile(preload, `process.on('SIGWINCH', () => {${mishap}});`);
	const terminal = await openUnderShell(box, ['--require', preload]);
	terminal.resize(130, 40);
	await expectRestored(terminal, status);
});

test.each([
	['ctrl-z', terminal => terminal.press('ctrl-z')],
	['a stop signal', (_, pid) => process.kill(pid, 'SIGTSTP')],
])('%s hands the terminal to the shell, and fg brings the screen back', async (_, stop) => {
	const box = demoSandbox(realClock);
	const terminal = openProgram(box, 'bash', ['--norc', '-i']);
	terminal.type(`sh -c 'echo $$ > pid; exec "$@"' sh '${process.execPath}' '${program}'\r`);
	await terminal.sees('26 sessions');
	stop(terminal, Number(fs.readFileSync(join(box.cwd, 'pid'), 'utf8')));
	expect(await terminal.sees('Stopped')).not.toContain('26 sessions');
	expect(terminal.screen.modes.mouseTrackingMode).toBe('none');
	await terminal.step(
		'fg\r',
		text => text.includes('26 sessions') && terminal.screen.modes.mouseTrackingMode !== 'none',
	);
	terminal.press('3');
	await terminal.sees('13 open tasks');
});

test('the preview comes and goes with the width of the window', async () => {
	const terminal = await openCtx(demoSandbox(realClock));
	terminal.resize(60, 16);
	const narrow = await terminal.sees(/^╰─+ 1\/26 ─╯\n.*quit *$/m);
	expect(narrow).not.toContain('Decisions');
	terminal.resize(140, 30);
	await terminal.sees(/Decisions[\s\S]*quit$/);
});

test('what another program writes appears by itself, also in a store that did not exist', async () => {
	const box = sandbox();
	const terminal = await openCtx(box);
	box.ctx(['new', '--topic', 'From elsewhere']);
	await terminal.sees('From elsewhere');
	box.edit('sessions/session-001.md', text => text.replace('- From elsewhere', '- Edited in place'));
	await terminal.sees('Edited in place');
});

test('o lends the terminal to the editor, and shows what it changed', async () => {
	const box = demoSandbox(realClock);
	const editor = join(box.root, 'my editor');
	fs.writeFileSync(editor, '#!/bin/sh\necho Editing; read topic; printf "# S\\n## Topics\\n- $topic\\n" > "$1"\n', {
		mode: 0o755,
	});
	const terminal = await openCtx(box, [], {env: {VISUAL: `'${editor}'`, EDITOR: 'false'}});
	// What follows the key was meant for the editor, and would forget two sessions.
	await terminal.step('odd', 'Editing');
	expect(terminal.screen.modes.mouseTrackingMode).toBe('none');
	terminal.type('Typed in the editor\r');
	await terminal.sees(/Timeline[\s\S]*26 sessions[\s\S]*Typed in the editor/);
	expect(terminal.screen.modes.mouseTrackingMode).toBe('vt200');
});

test.each([
	['Ctrl-C', terminal => terminal.press('ctrl-c')],
	['kill -9', terminal => terminal.child.kill('SIGKILL')],
])('a draft outlives %s, and `ctx new` then saves it and exits', async (_, stop) => {
	const box = sandbox();
	const first = await openCtx(box, ['new']);
	first.type('Kept topic\r\rHalf a dec');
	await first.sees('Half a dec');
	stop(first);
	await first.exited;
	const second = await openCtx(box, ['new']);
	second.type('ision\u0013\r');
	expect(await second.exited).toBe(0);
	expect(second.text()).toMatch(/session-001[\s\S]*ACTIVE_CONTEXT\.md/);
	expect(box.json(['show', '1'])).toMatchObject({topics: ['Kept topic'], decisions: ['Half a decision']});
});

test('`ctx new` speaks of a draft after Ctrl-C, and of none if only its flags were given', async () => {
	const box = sandbox();
	for (const [typed, said] of [
		['', 'Nothing was saved'],
		['A topic', 'Kept as a draft'],
	]) {
		const terminal = await openCtx(box, ['new', '--model', 'gpt-5']);
		terminal.type(`${typed}\u0003`);
		await terminal.exited;
		expect(terminal.text()).toContain(said);
	}
});

test('a draft that the disk refuses is printed on the way out, and can be read back', async () => {
	const box = sandbox({'.local/drafts': 'a file where the folder should be'});
	const terminal = await openCtx(box);
	terminal.type('nKept topic\r\rHalf a dec\u0003');
	await terminal.exited;
	writeFile(join(box.cwd, 'draft.md'), /^# [\s\S]*/m.exec(terminal.text())[0]);
	box.ctx(['new', '--from', 'draft.md']);
	expect(box.json(['show', '1'])).toMatchObject({topics: ['Kept topic'], decisions: ['Half a dec']});
});

test('a long paste and quick typing arrive whole', async () => {
	const box = sandbox();
	const terminal = await openCtx(box, ['new']);
	const [pasted, typed] = [
		'ação 語 👨‍👩‍👧 q1 '.repeat(400).trim(),
		'the quick brown fox, 0123456789? '.repeat(6).trim(),
	];
	terminal.paste(pasted);
	for (const letter of `\r${typed}\u0013\r`) {
		terminal.type(letter);
		await new Promise(resolve => setTimeout(resolve, 1));
	}
	await terminal.exited;
	expect(box.json(['show', '1']).topics).toEqual([pasted, typed]);
});

test('with NO_COLOR no colour is written, and the cursor still shows', async () => {
	const terminal = await openCtx(demoSandbox(realClock), [], {env: {NO_COLOR: '1'}});
	expect(terminal.text()).toContain('▸026');
	expect(terminal.output()).not.toMatch(/\u001b\[[349]\dm/);
});

test('the demo leaves nothing behind', async () => {
	const box = sandbox();
	const terminal = await openCtx(box, [], {env: {TMPDIR: box.cwd}});
	terminal.press('d');
	await terminal.sees('26 sessions');
	expect(fs.readdirSync(box.cwd)).toHaveLength(1);
	terminal.type('3xq');
	expect(await terminal.exited).toBe(0);
	expect([box.cwd, box.home].flatMap(folder => fs.readdirSync(folder))).toEqual([]);
});

test('a task ticked while others save sessions undoes none of them', async () => {
	const box = demoSandbox(realClock);
	const terminal = await openCtx(box);
	const saves = Array.from({length: 8}, (_, index) => box.start(['new', '--topic', `Parallel ${index}`]));
	terminal.type('3xjxjx');
	await Promise.all(saves);
	await terminal.sees('10 open tasks');
	terminal.press('1');
	await terminal.sees('34 sessions');
	expect(box.json(['tasks'])).toHaveLength(10);
});
