import fs from 'node:fs';
import {join} from 'node:path';
import {expect, test, vi} from 'vitest';
import {originOf} from '../../source/model/line-origins.js';
import {writeFile} from '../helpers/sandbox.js';
import {openCtx, openInterface} from '../interface/driver.js';
import {answer, invoices, isRunning, studio} from './helpers.js';

const soon = check => vi.waitFor(check, {timeout: 20_000});

test('on the timeline the screen stays alive, one key undoes it, and quitting ends the call', async () => {
	const box = studio();
	const {title} = box.save(invoices(box.claude()));
	const go = join(box.root, 'go');
	box.plays({answer, waitsFor: go}, {waitsFor: 'never'});
	const ctx = await openCtx(box, [], {columns: 80, rows: 24});
	await ctx.step('D', 'distilling ·');
	await ctx.step('3', '[3 Tasks');
	await ctx.step('1', 'D stop');
	writeFile(go, '');
	await ctx.sees('Distilled session-001');
	expect(box.session().title).toBe(answer.title);
	await ctx.step('u', 'Undid');
	expect(box.session().title).toBe(title);

	ctx.type('D');
	await soon(() => expect(box.calls()).toHaveLength(2));
	ctx.type('q');
	await soon(() => expect([isRunning(box.calls()[1].pid), fs.readdirSync(box.scratch)]).toEqual([false, []]));
});

test('in the form the answer replaces guesses, keeps what is typed, and is stored only on saving', async () => {
	const box = studio();
	invoices(box.claude()).write();
	const go = join(box.root, 'go');
	box.plays({answer: {...answer, conventions: [{text: 'Keep money in cents', turn: 1}]}, waitsFor: go});
	const ui = await openInterface(box, {clock: () => new Date()});
	await ui.press('n', 'ctrl-g', 'tab');
	await ui.type('My own decision\rHalf a li');
	writeFile(go, '');
	await soon(() => expect(ui.text()).toContain('The notes are filled in'));
	expect(box.sessions()).toEqual([]);
	await ui.type('ne');
	await ui.press('ctrl-s', 'enter');

	const session = box.session();
	expect(session).toMatchObject({
		topics: [answer.title],
		stoppedAt: answer.stoppedAt,
		decisions: ['My own decision', answer.decisions[0].text, 'Half a line'],
		findings: [answer.findings[0].text],
		pending: [{text: answer.pending[0].text, followUp: true}],
	});
	expect(session.decisions.map(text => originOf(session, 'decisions', text))).toEqual([null, 'model', null]);
	expect(box.json(['offers'])).toMatchObject([{text: 'Keep money in cents'}]);
});

test('another provider needs a yes, and the key stops a call', async () => {
	const box = studio();
	box.save(invoices(box.claude()).blocks([{type: 'text', text: 'Bye.'}], {model: 'local-coder'}));
	box.plays({waitsFor: 'never'});
	const ui = await openInterface(box, {clock: () => new Date()});
	await ui.press('D');
	await soon(() => expect(ui.text()).toContain('Ask another provider?'));
	await ui.press('down', 'enter');
	await soon(() => expect(box.calls()).toHaveLength(1));
	await ui.press('D');
	await soon(() => expect(ui.text()).toContain('Stopped; nothing was changed.'));
});
