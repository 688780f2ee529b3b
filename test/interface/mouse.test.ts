import {expect, test} from 'vitest';
import {demoSandbox, openCtx, realClock, windows} from './driver.js';

test.each(windows)('at $columns×$rows the mouse scrolls, and clicks rows, tabs and hints', async size => {
	const box = demoSandbox(realClock);
	const terminal = await openCtx(box, [], size);
	// Now comes after the first frame, and moves the rows below it.
	await terminal.sees('1 task is due');
	await terminal.wheelDown('▸026', 2, '▸024');
	await terminal.click(' 022', '▸022');
	await terminal.click('▸022', 'esc back');
	await terminal.click('3 Tasks', '13 open tasks');
	await terminal.click('space tick', '12 open tasks');
	await terminal.click('to undo', '13 open tasks');
	await terminal.click('all projects', 'Show which project?');
	// What lies behind a question is out of reach.
	await terminal.click('1 Timeline', 'Show which project?');
	await terminal.click('paused · 4', /\[3 Tasks[\s\S]*2 open tasks/);
	await terminal.click('? help', '╭ Keys');
	await terminal.wheelDown('Keys', 1, '↑↓ ');
});

test('over the preview the wheel scrolls that, and leaves the cursor', async () => {
	const terminal = await openCtx(demoSandbox(realClock), [], {columns: 120, rows: 16});
	expect(await terminal.wheelDown('session-026', 20, 'tool calls')).toContain('▸026');
});

test('CTX_MOUSE=0 leaves the mouse to the terminal', async () => {
	const terminal = await openCtx(demoSandbox(realClock), [], {env: {CTX_MOUSE: '0'}});
	expect(terminal.screen.modes.mouseTrackingMode).toBe('none');
});
