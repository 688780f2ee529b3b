import fs from 'node:fs';
import {join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {fillWithDemo} from '../../source/interface/demo/demo-store.js';
import {sandbox, writeFile} from '../helpers/sandbox.js';
import {openCtx, windows} from './driver.js';

const up = '\u001b[A';

/** Work on two branches, of which `zoom` was merged. */
function atlas() {
	const box = sandbox();
	const cwd = box.repository('atlas');
	for (const name of ['zoom', 'tiles']) {
		box.git(cwd, 'switch', '-c', `feat/${name}`, 'main');
		writeFile(join(cwd, name), name);
		box.git(cwd, 'add', '.');
		box.git(cwd, 'commit', '-m', `Add ${name}`);
		const commit = `Add ${name} (commit ${box.git(cwd, 'rev-parse', '--short=7', 'HEAD').trim()})`;
		const session = {topics: [`About ${name}`], completed: [commit], stoppedAt: `Half of ${name} works`};
		box.ctx(['new', '--from', '-'], {cwd, input: JSON.stringify(session)});
	}
	box.git(cwd, 'switch', 'main');
	box.git(cwd, 'merge', '--no-ff', '-m', 'Merge zoom', 'feat/zoom');
	return {box, cwd};
}

function talk(box, cwd) {
	const said = (type, content) =>
		JSON.stringify({type, sessionId: 'abc', cwd, timestamp: new Date().toISOString(), message: {role: type, content}});
	const records = [said('user', 'Add a compass to the map'), said('assistant', [{type: 'text', text: 'North is up.'}])];
	writeFile(join(box.home, '.claude/projects', cwd.replace(/\W/g, '-'), 'abc.jsonl'), `${records.join('\n')}\n`);
}

describe.each(windows)('at $columns×$rows', size => {
	test('Now shows what is live, unmerged and due, and each row leads on', async () => {
		const {box, cwd} = atlas();
		talk(box, cwd);
		box.ctx(['task', 'add', 'Renew the key', '--due', 'today'], {cwd});
		box.ctx(['task', 'add', 'Paint the sea'], {cwd});
		const terminal = await openCtx(box, [], {...size, cwd});
		const shown = await terminal.sees(/● live +main +Add a compass.*\n.*◐ unmerged +feat\/tiles +Half of tiles works/);
		expect(shown).toMatch(/▸002 +About tiles +feat\/tiles unmerged[\s\S]*001 +About zoom +feat\/zoom merged/);
		await terminal.step(`${up}\r`, /is:due +1 of 2[\s\S]*Renew the key +due today/);
		await terminal.step(`1${up}\r`, /feat\/tiles · unmerged[\s\S]*▸ • Half of tiles works/);
		await terminal.step(size.columns > 80 ? '1g\r' : '1gt', '▌ North is up.');
		await terminal.step('1', text => text.includes('3 sessions') && !text.includes('● live'));
	});

	test('offers are read, accepted and dismissed, and Now is gone when nothing is left', async () => {
		const box = sandbox();
		box.open().write(fillWithDemo);
		box.ctx(['task', 'done', 'Add retry to the webhook sender']);
		const terminal = await openCtx(box, [], size);
		await terminal.sees('✓ 1 task looks done · 1 convention suggested');
		await terminal.step('gy', 'Look at them first');
		await terminal.step('\rjt', /▌ Do it\. And remember/);
		await terminal.step('\u001b', 'y accept');
		await terminal.step('y', 'Added convention');
		expect(await terminal.step('d', /26 sessions[\s\S]*Dismissed: Explain declined/)).not.toContain('Now');
		await terminal.step('u', '✓ 1 task looks done  ');
		await terminal.step('gy', /✓ \w+: Explain/);
		expect(box.json(['offers'])).toEqual([]);
	});

	test('the palette copies the short stand-up', async () => {
		const {box, cwd} = atlas();
		const terminal = await openCtx(box, [], {...size, cwd});
		await terminal.step(':stand-up\r', /copied to the clipboard[\s\S]*tiles/);
		expect(terminal.clipboard()).toBe(box.ctx(['report', '--short', '--project', 'atlas'], {cwd}));
	});

	test('a task gets a date and notes, which show in its row, its session and the briefing', async () => {
		const box = sandbox();
		const cwd = box.repository('atlas');
		box.ctx(['new', '--topic', 'Tiles', '--task', 'Purge the cache'], {cwd});
		const terminal = await openCtx(box, [], {...size, cwd});
		await terminal.step('3Dsoon\r', 'is not a due date');
		await terminal.step('\u0015tomorrow\r', /Purge the cache +due tomorrow/);
		await terminal.step('NAsk first\rN\rOnly at night\r', '  ↳ Ask first · Only at night');
		await terminal.step('Nask\r\u0015\r', 'Removed the note');
		expect(box.json(['tasks'])).toMatchObject([{notes: ['Only at night'], due: expect.any(String)}]);
		await terminal.step('5', /Purge the cache.*\n. {3}- Only at night/);
		expect(await terminal.step('1\r', /○ Purge the cache +due tomorrow.*\n.* ↳ Only at night/)).not.toContain('Notes');
	});

	test('a plan and the session that carried it out lead to each other', async () => {
		const linked = (number, topic, heading, other) =>
			`# Session 00${number} — 2026-03-0${number}\n\n## Topics\n- ${topic}\n\n## ${heading}\n- [session-00${other}](session-00${other}.md)\n`;
		const box = sandbox({
			'sessions/session-001.md': linked(1, 'Plan the cache', 'Carried out in', 2),
			'sessions/session-002.md': linked(2, 'Build the cache', 'Planned in', 1),
		});
		const terminal = await openCtx(box, [], size);
		await terminal.step('\rj', /▸ → session-001 Plan the cache[\s\S]*enter go/);
		await terminal.step('\rj', '▸ → session-002 Build the cache');
	});

	test('the form says where the work stopped', async () => {
		const {box, cwd} = atlas();
		const terminal = await openCtx(box, [], {...size, cwd});
		await terminal.step(`e${'\t'.repeat(9)}\r`, /› Stopped at +Half of tiles works/);
		await terminal.step('\u0015All but the edges\u0013\r', /◐ unmerged +feat\/tiles +All but the edges/);
	});
});

test('a git that hangs delays neither the first frame nor a key', async () => {
	const {box, cwd} = atlas();
	const started = join(box.root, 'started');
	writeFile(join(box.root, 'bin/git'), `#!/bin/sh\necho $PPID > '${started}'\nexec sleep 5\n`);
	fs.chmodSync(join(box.root, 'bin/git'), 0o755);
	const terminal = await openCtx(box, [], {cwd, env: {PATH: `${join(box.root, 'bin')}:${box.env.PATH}`}});
	await expect.poll(() => fs.existsSync(started) && fs.readFileSync(started, 'utf8'), {timeout: 20_000}).toMatch(/\d/);
	expect(Number(fs.readFileSync(started, 'utf8'))).not.toBe(terminal.child.pid);
	await terminal.step('j', '▸001');
});
