import fs from 'node:fs';
import {join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {demoSandbox, openInterface} from './driver.js';

const remove = (box, path) => fs.rmSync(join(box.dir, path), {recursive: true});

const mishaps = {
	'the session is deleted': box => remove(box, 'sessions/session-026.md'),
	'the session turns binary': box => box.write('sessions/session-026.md', Buffer.alloc(500, 0)),
	'the store is deleted': box => remove(box, '.'),
	'the index is overwritten': box => box.write('context.db', 'garbage '.repeat(5000)),
	'the settings are broken': box => box.write('config.json', '{"language":'),
};

describe.each(Object.keys(mishaps))('when %s', mishap => {
	test.each([
		['a session is read', '\r', 'jem'],
		['a task is chosen', '3', 'x\re'],
		['a hit is chosen', '4HMAC', 's\r'],
		['the form is open', 'eMore', '\u0013\r'],
	])('while %s, the interface goes on, before and after it notices', async (_, before, after) => {
		for (const hasNoticed of [false, true]) {
			const box = demoSandbox();
			const ui = await openInterface(box, {columns: 100, rows: 16});
			await ui.type(before);
			mishaps[mishap](box);
			if (hasNoticed) await ui.refresh();
			for (const key of after) await ui.type(key);
			await ui.refresh();
			expect(await ui.press('esc', 'esc', 'esc', '1')).toContain('[1 Timeline]');
		}
	});
});
