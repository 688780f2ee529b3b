import fs from 'node:fs';
import {join} from 'node:path';
import {stripVTControlCharacters} from 'node:util';
import {render} from 'ink-testing-library';
import {onTestFinished, vi} from 'vitest';
import {createApp} from '../../source/interface/create-app.js';
import {fillWithDemo} from '../../source/interface/demo/demo-store.js';
import {Root} from '../../source/interface/root.js';
import {escapeTimeout} from '../../source/interface/terminal/key-decoder.js';
import {placeOf} from '../../source/system/place.js';
import {filesIn, program, sandbox} from '../helpers/sandbox.js';
import {asPaste, openTerminal, sequenceOf} from '../helpers/terminal.js';

export const sizes = [
	{columns: 60, rows: 16},
	{columns: 120, rows: 40},
];

const demoClock = () => new Date(2026, 11, 25, 18, 30);

/** The built program has no other, so a story that shows what is due or how old it is needs a demo that ends today. */
export const realClock = () => new Date();

const demoFiles = new Map();

export function demoSandbox(clock = demoClock) {
	if (!demoFiles.has(clock)) {
		const box = sandbox();
		const store = box.open({clock});
		store.write(fillWithDemo);
		store.close();
		fs.rmSync(join(box.dir, '.local'), {recursive: true});
		demoFiles.set(clock, filesIn(box.dir));
	}
	return sandbox(demoFiles.get(clock));
}

/** The interface on a sandbox's store, drawn by ink-testing-library. Each step returns the screen as text. */
export async function openInterface(box, {columns = 120, rows = 40, cwd = box.cwd, clock = demoClock} = {}) {
	vi.stubEnv('HOME', box.home);
	const host = {
		run: vi.fn(() => 0),
		suspend: vi.fn(),
		repaint: vi.fn(),
		copy: vi.fn(),
		progress: vi.fn(),
		quit: vi.fn(),
	};
	const app = createApp({store: box.open({clock}), place: placeOf(cwd), host});
	const {stdin, stdout, lastFrame, unmount} = render(<Root app={app} />);
	onTestFinished(() => {
		unmount();
		vi.unstubAllEnvs();
	});
	const text = () => stripVTControlCharacters(lastFrame());
	const after = async action => {
		action();
		await new Promise(setImmediate);
		return text();
	};
	const ui = {
		app,
		host,
		text,
		styled: lastFrame,
		/** The row under the cursor. */
		selected: () => /▸([^│]*)/.exec(text())?.[1].trim(),
		async type(typed) {
			stdin.write(typed);
			if (typed.at(-1) === '\u001b') await new Promise(resolve => setTimeout(resolve, escapeTimeout + 5));
			return after(() => {});
		},
		paste: pasted => ui.type(asPaste(pasted)),
		async press(...keys) {
			for (const key of keys) await ui.type(sequenceOf(key));
			return text();
		},
		/** What the file watcher does. */
		refresh: () => after(() => app.attempt(() => app.refresh())),
		resize: size =>
			after(() => {
				for (const [name, value] of Object.entries(size))
					Object.defineProperty(stdout, name, {value, configurable: true});
				stdout.emit('resize');
				app.resize({width: size.columns, height: size.rows});
			}),
	};
	await ui.resize({columns, rows});
	return ui;
}

/** The sizes at which each feature is a story in a real terminal. */
export const windows = [
	{columns: 80, rows: 24},
	{columns: 150, rows: 42},
];

/** A program in a real pseudo-terminal. Each step waits until the screen shows what is wanted, and returns its text. */
export function openProgram(box, command, args, {env = {}, ...options} = {}) {
	const terminal = openTerminal(command, args, {cwd: box.cwd, ...options, env: {...box.env, ...env}});
	onTestFinished(() => terminal.close());
	const step = (typed, wanted) => {
		terminal.type(typed);
		return terminal.sees(wanted);
	};
	const report = (button, text) => {
		const row = terminal.lines().findIndex(line => line.includes(text));
		if (row === -1) throw new Error(`The screen does not show ${text}:\n${terminal.text()}`);
		return `\u001b[<${button};${terminal.lines()[row].indexOf(text) + 1};${row + 1}`;
	};
	return Object.assign(terminal, {
		step,
		click: (text, wanted) => step(`${report(0, text)}M${report(0, text)}m`, wanted),
		wheelDown: (text, notches, wanted) => step(`${report(65, text)}M`.repeat(notches), wanted),
		clipboard: () =>
			Buffer.from([...terminal.output().matchAll(/\]52;c;([^\u0007]*)/g)].at(-1)[1], 'base64').toString(),
	});
}

export async function openCtx(box, args = [], options = {}) {
	const terminal = openProgram(box, process.execPath, [program, ...args], options);
	await terminal.sees('─╯');
	return terminal;
}
