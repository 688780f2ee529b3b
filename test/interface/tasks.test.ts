import {describe, expect, test} from 'vitest';
import {taskStates} from '../../source/model/task.js';
import {demoSandbox, openInterface, sizes} from './driver.js';

const retry = 'Add retry to the webhook sender';

async function onTasks(size) {
	const box = demoSandbox();
	const ui = await openInterface(box, size);
	await ui.press('3');
	const stored = (filter = {}) => ui.app.store.read().tasks({states: taskStates, ...filter});
	return {box, ui, stored, task: text => stored({text})[0]};
}

describe.each(sizes)('at $columns×$rows', size => {
	test('a ticked task leaves the derived files at once, and its row stays until the screen is left', async () => {
		const {box, ui} = await onTasks(size);
		expect(await ui.press('space')).toContain(`Done: ${retry} · u to undo`);
		expect(ui.selected()).toContain(`✓ ${retry}`);
		for (const name of ['ACTIVE_CONTEXT.md', 'MEMORY.md']) expect(box.read(name)).not.toContain(retry);
		await ui.press('x');
		expect(ui.selected()).toContain(`○ ${retry}`);
		expect(await ui.press('x', '1', '3')).not.toContain(`✓ ${retry}`);
		await ui.press('u');
		for (const name of ['ACTIVE_CONTEXT.md', 'MEMORY.md']) expect(box.read(name)).toContain(`[ ] ${retry}`);
	});

	test('a task is added, raised, lowered, reworded and dropped, with the cursor on it throughout', async () => {
		const {ui, task} = await onTasks(size);
		await ui.type('aWater the plants\r+');
		expect(task('Water the plants').priority).toBe('high');
		expect(await ui.press('+')).toContain('highest priority');
		await ui.type('--e\u0017cacti\r');
		expect(task('Water the cacti')).toMatchObject({priority: 'low', state: 'open'});
		await ui.press('d');
		expect(task('Water the cacti').state).toBe('dropped');
		expect(ui.selected()).toContain('✗ Water the cacti');
	});

	test('marked rows change together, in one step of undo', async () => {
		const {box, ui, stored} = await onTasks(size);
		const before = box.truth();
		expect(await ui.press('v', 'j', 'j', 'v')).toContain('2 marked');
		expect(await ui.press('x')).toContain('11 open tasks');
		await ui.type('u/storefront\rVd');
		expect(stored({scope: {project: 'storefront'}, states: ['open']})).toEqual([]);
		expect(stored({scope: {project: 'ledger'}, states: ['open']})).toHaveLength(7);
		await ui.press('u');
		expect(box.truth()).toEqual(before);
	});

	test('unconfirmed tasks unfold for triage', async () => {
		const {ui, stored} = await onTasks(size);
		expect(await ui.press('y')).toContain('Only an unconfirmed task');
		expect(await ui.press('G')).toContain('Unconfirmed 3 (folded)');
		expect(await ui.press('enter', 'j', 'y', 'j', 'd')).toContain('14 open tasks');
		expect(stored({states: ['unconfirmed']})).toHaveLength(1);
	});

	test('h shows closed tasks', async () => {
		const {ui} = await onTasks(size);
		await ui.press('h', 'G');
		expect(ui.selected()).toMatch(/^✓/);
		expect(await ui.press('h')).not.toContain('✓');
	});

	test('the preview tells its history, enter goes to its session, and o to its line', async () => {
		const {box, ui} = await onTasks(size);
		if (size.columns < 100) await ui.press('enter');
		expect(ui.text()).toMatch(/020 +first noted[\s\S]*024 +carried over[\s\S]*026 +raised to high/);
		expect(await ui.press('enter')).toMatch(new RegExp(`session-026[\\s\\S]*${retry}`));
		await ui.press('esc', 'o');
		const [line, path] = ui.host.run.mock.calls[0][0].args.slice(-2);
		expect(path).toBe(`${box.dir}/sessions/session-026.md`);
		expect(box.read('sessions/session-026.md').split('\n')[line - 1]).toContain(retry);
	});
});

test('a refused answer stays in its field', async () => {
	const {ui} = await onTasks(sizes[1]);
	await ui.press('a');
	await ui.paste('long '.repeat(2100));
	expect(await ui.press('enter')).toMatch(/New task[\s\S]*long long[\s\S]*10,000/);
});

test('the cursor stays on its task when another program adds one above it', async () => {
	const {box, ui} = await onTasks(sizes[1]);
	await ui.press('j');
	const row = ui.selected();
	box.ctx(['task', 'add', 'Put out the fire', '--priority', 'high']);
	expect(await ui.refresh()).toContain('Put out the fire');
	expect(ui.selected()).toBe(row);
});
