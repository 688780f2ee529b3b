import {describe, expect, test} from 'vitest';
import {demoSandbox, openInterface, sizes} from './driver.js';

describe.each(sizes)('at $columns×$rows', size => {
	test('the preview has blockers and conventions, and enter narrows to the project', async () => {
		const ui = await openInterface(demoSandbox(), size);
		expect(await ui.press('2')).toMatch(/ledger +active +today.* 7 ▲3/);
		if (size.columns < 100) await ui.press('enter');
		expect(ui.text()).toMatch(/Blockers[\s\S]*Waiting for the bank[\s\S]*Conventions/);
		expect(await ui.press('enter')).toContain('12 sessions');
	});

	test('a project is added, paused, given next actions and renamed', async () => {
		const box = demoSandbox();
		const ui = await openInterface(box, size);
		await ui.type('2aatlas\rseDraw the coast; Name a\\;b\rR\u0015globe\r');
		expect(box.read('PROJECT_REGISTRY.md')).toMatch(/\| globe +\| paused /);
		expect(box.json(['projects']).find(({name}) => name === 'globe').nextActions).toEqual([
			'Draw the coast',
			'Name a;b',
		]);
		expect(ui.selected()).toContain('globe');
	});
});
