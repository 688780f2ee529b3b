import fs from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {sandbox} from '../helpers/sandbox.js';
import {openInterface} from './driver.js';

test('where the disk refuses a draft, the form says so, can be left, and is written once it can be', async () => {
	const box = sandbox({'.local/drafts': 'a file where the folder should be'});
	const ui = await openInterface(box, {columns: 60, rows: 16});
	await ui.type('nHalf a tho');
	expect(await ui.type('u')).toMatch(/no draft on disk[\s\S]*enter add/);
	expect(await ui.press('esc')).toMatch(/\[1 Timeline\][\s\S]*The draft is not on disk/);
	fs.rmSync(join(box.dir, '.local/drafts'));
	await ui.type('ng');
	expect(await ui.type('ht')).not.toContain('no draft on disk');
	expect(await (await openInterface(box)).press('n')).toContain('› Half a thought');
});

test('an empty form leaves alone the draft that another terminal has written meanwhile', async () => {
	const box = sandbox();
	const [idle, busy] = [await openInterface(box), await openInterface(box)];
	await idle.press('n');
	await busy.type('nWorth keeping\u001b');
	await idle.press('tab', 'esc');
	expect(await busy.press('n')).toContain('› Worth keeping');
});

test('another source keeps the details that were typed', async () => {
	const box = sandbox();
	const ui = await openInterface(box);
	await ui.type(`nTopic${'\t'.repeat(9)}atlas\r\r25\u000fNo transcript\r\u0013\r`);
	expect(box.json(['show', 'last'])).toMatchObject({topics: ['Topic'], project: 'atlas', durationMinutes: 25});
});
