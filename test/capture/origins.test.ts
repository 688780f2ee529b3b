import {expect, test} from 'vitest';
import {recordSummary} from '../../source/changes/agent-records.js';
import {replaceGuesses} from '../../source/changes/guesses.js';
import {extendSession} from '../../source/changes/sessions.js';
import {draftFromText} from '../../source/formats/draft-text.js';
import {mergeMarkdown} from '../../source/formats/merge/merge-markdown.js';
import {parseSession} from '../../source/formats/session/parse.js';
import {linesIn, originOf} from '../../source/model/line-origins.js';
import {placeOf} from '../../source/system/place.js';
import {desk, linesOf} from './helpers.js';

const byPerson = {author: 'person'};
const first = 'sessions/session-001.md';
const [cents, euros] = ['We decided to store amounts in cents', 'We decided to bill the partners in euros'];

function saved() {
	const box = desk();
	const talk = box
		.claude()
		.prompt(`Add refunds to the ledger. ${cents}. ${euros}.`)
		.edit('refund.ts')
		.todos({'Refund a split payment': 'pending'});
	const session = box.save(talk);
	const now = () => box.store.read().session(session);
	const replace = (notes, by = 'model') => box.store.write(replaceGuesses(now(), notes, by), byPerson).value;
	return {...box, talk, now, replace};
}

const originsIn = session =>
	Object.fromEntries(linesIn(session).map(({field, text}) => [text, originOf(session, field, text)]));

test('one comment tells guesses from what is exact, and a touched line is the person’s', () => {
	const {now, markdown, edit} = saved();
	expect(originsIn(now())).toMatchObject({[cents]: 'guess', 'Refund a split payment': 'exact'});
	expect(markdown()[first].match(/<!--.*/g)).toEqual([expect.stringMatching(/^<!-- ctx origins: guess /)]);
	edit(first, text => text.replace('in cents', 'in whole cents').replace('[ ]', '[x]'));
	expect(originsIn(now())).toMatchObject({
		'We decided to store amounts in whole cents': null,
		'Refund a split payment': null,
		[euros]: 'guess',
	});
});

test('a model’s lines take the place of guesses and of an earlier model’s, and of nothing else', () => {
	const {store, now, replace} = saved();
	store.write(extendSession(now(), {decisions: [euros], findings: ['Banks round half up']}), byPerson);
	replace({topics: ['First try'], decisions: ['Round once'], stoppedAt: 'Half done'});
	const session = replace({topics: ['Refunds'], decisions: ['Amounts are integers']});
	expect(session).toMatchObject({slug: 'refunds', stoppedAt: 'Half done', unreviewed: true});
	expect(linesOf(session)).toEqual({
		topics: ['Refunds'],
		decisions: [euros, 'Amounts are integers'],
		pending: ['Refund a split payment'],
		findings: ['Banks round half up'],
	});
	expect(originsIn(session)).toMatchObject({Refunds: 'model', [euros]: null});
});

test('what was deleted, struck or retitled by hand does not come back', () => {
	const {edit, replace} = saved();
	edit(first, text =>
		text.replace(`- ${cents}\n`, '').replace(euros, `~~${euros}~~`).replace('Add refunds to the ledger', 'Mine'),
	);
	const session = replace({topics: ['Theirs'], decisions: [cents, euros]}, 'guess');
	expect(session).toMatchObject({topics: ['Mine'], decisions: []});
	expect(session.items.filter(item => item.struck)).toHaveLength(1);
});

test('a later save keeps a model’s lines, and does not bring back the guesses that they replaced', () => {
	const {save, talk, replace} = saved();
	replace({topics: ['Refunds'], decisions: ['Amounts are integers']});
	const session = save(talk.prompt('We decided to post refunds overnight.').edit('later.ts'));
	expect(session).toMatchObject({
		topics: ['Refunds'],
		decisions: ['Amounts are integers', 'We decided to post refunds overnight'],
	});
});

test('a summary that the agent recorded gives way to no guess', () => {
	const {store, cwd, save, talk, replace} = saved();
	const recorder = {place: placeOf(cwd), openKey: 'mcp-0000000a'};
	store.write(recordSummary({summary: 'Split payments are left'}, recorder), {author: 'agent'});
	talk.tool('mcp__ctx__record_summary', {}, {output: '[ctx mcp-0000000a]'});
	save(talk.reply('The refund model now handles whole payments in the ledger.'));
	expect(replace({stoppedAt: 'All done'}).stoppedAt).toBe('Split payments are left');
});

test('two machines’ records merge into one, and a copy of the session has none', () => {
	const {markdown, replace, store, now} = saved();
	const lines = () => markdown()[first].trimEnd().split('\n');
	const base = lines();
	store.write(extendSession(now(), {decisions: [euros]}), byPerson);
	const ours = lines();
	store.undo();
	replace({decisions: [cents, euros], findings: ['Banks round half up']});
	const merged = mergeMarkdown(first, {base, ours, theirs: lines()});
	expect(merged.notes).toEqual([]);
	expect(merged.lines.filter(line => line.startsWith('<!--'))).toHaveLength(1);
	expect(originsIn(parseSession(first, merged.lines).session)).toMatchObject({
		'Banks round half up': 'model',
		[euros]: null,
	});
	expect(draftFromText(Buffer.from(base.join('\n')), 'copy')).toMatchObject({origins: null, other: []});
});
