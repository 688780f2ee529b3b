import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {longestPassage, passagesOf} from '../../source/formats/conversation/passages.js';
import {withSnapshot} from '../../source/store/search/snapshot.js';
import {termsOfText} from '../../source/store/search/trace.js';
import {Database} from '../../source/system/database.js';
import {mcpClient} from '../agents/helpers.js';
import {filesIn, program} from '../helpers/sandbox.js';
import {openTerminal} from '../helpers/terminal.js';
import {pathOf, storeWithTurns} from './conversations.js';
import {today} from './helpers.js';

const cause = 'The upload stalls because the pool holds only two sockets.';
const sample = () =>
	storeWithTurns([
		{
			project: 'shop',
			decisions: ['Raise the pool to eight sockets', '~~Retry a stalled upload twice~~'],
			files: ['src/pool.ts'],
			turns: [
				{
					prompt: 'Why does the upload stall?',
					command: 'npm test\nError: socket hang up',
					reply: `Found it.\n${cause}`,
				},
				{prompt: 'Go on', commit: 'Raise the pool to eight sockets\n\nTwo were too few for thumbnails.'},
			],
		},
		{
			project: 'blog',
			topics: ['Drafts'],
			turns: ['The editor keeps drafts in IndexedDB, and a pool of workers saves them.'],
		},
	]);

const ofReplies = replies => storeWithTurns(replies.map(reply => ({turns: [reply]})));

describe('what a word finds in a passage', () => {
	const cases = [
		['order_id', 'Rows are keyed by orderId now'],
		['lib/tax/rates.rb', 'Moved to app/lib/tax/rates.rb'],
		['/srv/shop/lib/invoice.rb:42', 'The total is rounded in lib/invoice.rb'],
		['transacao', 'As transações ficam na fila'],
		['por que migramos?', 'A migração saiu mais barata'],
		['缓存', '我们决定关闭缓存层'],
		['为什么选择消息队列', '订单接口改用消息队列'],
		['caching', 'Prices are cached for a minute'],
		['idempot', 'Each charge has an idempotency key'],
		['kuberntes', 'Staging runs on Kubernetes'],
		['web hook', 'The webhook is signed'],
		['C++', 'The parser is in C++'],
		['=>', 'Write x => x here'],
		['rm -rf', 'Never run rm -rf there'],
		['3f9a1c2d5e7b8a9c0d1e2f3a4b5c6d7e8f9a0b1c', 'Fixed in 3f9a1c2'],
		['77e1d0b', 'Reverts 77e1d0b4c2aa91f03d5e6b7c8d9e0f1a2b3c4d5e'],
	];
	const others = ['C is enough for x', '存在缓慢', 'An id for each order', 'rm is aliased'];
	test.each(cases)('%s', (query, text) => {
		expect(ofReplies([...cases.map(own => own[1]), ...others]).texts(query)[0]).toBe(text);
	});
});

test('a number is no piece of a hash, and a full hash finds its short form, in either layer', () => {
	const texts = ['Merged as #94', 'In 94ab3f1', 'In a94f', 'See #941'];
	const {texts: found} = storeWithTurns([{findings: texts, turns: texts.map(text => `${text}, he said`)}]);
	expect(found('#94')).toEqual(['Merged as #94', 'Merged as #94, he said']);
	expect(found('94ab3f1e2d3c4b5a69788796a5b4c3d2e1f00112')).toEqual(['In 94ab3f1', 'In 94ab3f1, he said']);
});

test('notes that hold every word come first, and a passage says where it stands', () => {
	const {search, box} = sample();
	const {match, hits} = search('pool sockets');
	expect([match, ...hits.map(({section}) => section)]).toEqual(['exact', 'decisions', 'conversation', 'conversation']);
	const [hit] = search('found stalls').hits;
	expect(hit).toMatchObject({
		session: 'session-001',
		project: 'shop',
		said: {turn: 1, speaker: 'agent', kind: 'reply'},
	});
	expect(hit.highlights.map(stretch => hit.text.slice(...stretch))).toEqual(['Found', 'stalls']);
	expect(box.read(hit.path).split('\n')[hit.line]).toBe('> Found it.');
});

test('match says whether every hit holds every word, and weak that none is likely the answer', () => {
	const {search} = sample();
	expect(search('editor IndexedDB workers')).toMatchObject({match: 'exact', weak: false, hits: [{project: 'blog'}]});
	expect(search('thumbnials')).toMatchObject({match: 'corrected', searched: 'thumbnails', weak: false});
	const question = search('where does the editor keep my drafts?');
	expect([question.match, question.weak, question.hits[0].project]).toEqual(['partial', false, 'blog']);
	expect(search('how big is the swimming pool at the hotel?')).toMatchObject({
		match: 'partial',
		weak: true,
		searched: 'pool',
	});
	expect(search('zeppelin')).toMatchObject({match: 'exact', hits: []});
});

test('a word that was said is not taken for a typo of a note', () => {
	const {search} = storeWithTurns([
		{decisions: ['Use a bucket'], turns: ['The packet was lost, and the socket with it', 'Buckle up']},
	]);
	expect(search('buckle')).toMatchObject({match: 'exact', hits: [{text: 'Buckle up'}]});
});

test('a passage that holds every word by chance does not hide one that lacks a word', () => {
	const scattered = `The folder is new. ${'Other things were done. '.repeat(30)}Zero tests fail. ${'And more. '.repeat(20)}It is based on main, as is the session.`;
	const answer = 'Session directories are zero-based, so the first session is 0';
	const {search} = ofReplies([scattered, answer, 'A folder', 'The folder', 'One more folder']);
	const {match, hits} = search('session folders zero based');
	expect([match, hits.map(({text}) => text).sort()]).toEqual(['partial', [answer, scattered]]);
});

test('filters narrow passages', () => {
	const {texts, search} = sample();
	const sections = query => [...new Set(search(query).hits.map(({section}) => section))];
	expect(sections('pool in:conversation')).toEqual(['conversation']);
	expect(sections('pool -in:conversation')).toEqual(['decisions', 'files_modified']);
	expect(sections('project:shop')).not.toContain('conversation');
	expect(texts('in:conversa project:blog')).toEqual([expect.stringContaining('IndexedDB')]);
	expect(texts('pool in:conversation -sockets')).toEqual([expect.stringContaining('IndexedDB')]);
	expect(texts('"two sockets" zeppelin thumbnails')).toEqual([`Found it.\n${cause}`]);
	const resumed = storeWithTurns([
		{date: '2026-01-05', turns: [{time: '2026-01-05 10:00', reply: 'Old mast'}, 'New mast']},
	]);
	expect(resumed.texts('mast since:2026-06')).toEqual(['New mast']);
});

test('one long conversation does not crowd out the others, and a higher limit only adds', () => {
	const {search} = storeWithTurns([
		{turns: ['A rudder, among other things']},
		{turns: Array.from({length: 30}, (_, index) => `Rudder ${index}`)},
	]);
	const all = search('rudder', {limit: 100});
	expect([all.hits.length, all.hasMore, all.hits[3].session]).toEqual([31, false, 'session-001']);
	expect(search('rudder', {limit: 5})).toMatchObject({hits: all.hits.slice(0, 5), hasMore: true});
});

test('a conversation takes its session’s project, and without a session is never searched', () => {
	const {texts, box} = sample();
	const shop = {scope: {project: 'shop', withShared: true}};
	for (const query of ['IndexedDB', 'IndexedBD', 'IndexedDB project:blog']) expect(texts(query, shop)).toEqual([]);
	box.edit('sessions/session-002.md', text => text.replace('blog', 'shop'));
	expect(texts('IndexedDB', shop)).toHaveLength(1);
	box.edit('sessions/session-002.md', text => text.replace('t2', 't9'));
	expect(texts('IndexedDB')).toEqual([]);
});

test('an agent neither sees a secret in a passage nor finds one', () => {
	const {texts} = ofReplies(['Deploy with password=Zq8xw3Lk9vT2 today']);
	expect(texts('deploy', {masked: true})).toEqual([expect.not.stringContaining('Zq8xw3')]);
	for (const query of ['Zq8xw3', 'Zq8xw3Lk9vT3', 'zeppelin Zq8xw3']) expect(texts(query, {masked: true})).toEqual([]);
});

test('passages are bounded, and lose no word', () => {
	const piece = fc.tuple(fc.constantFrom('word ', '\n', '\n\n# ', '. ', '字', '😀', 'x'), fc.nat(400));
	const property = fc.property(fc.array(piece, {maxLength: 12}), pieces => {
		const text = `a${pieces.map(([unit, times]) => unit.repeat(times)).join('')}z`;
		const texts = passagesOf({parts: [{kind: 'plan', text, line: 0}]}).map(passage => passage.text);
		expect(texts.filter(own => own.length > longestPassage || !own.isWellFormed() || own === '')).toEqual([]);
		expect(texts.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
	});
	fc.assert(property, {seed: Number(process.env.SEED ?? 1), numRuns: 200});
});

test('a line of the notes is traced to its turn, and a text to its passages', () => {
	const journal = sample().store.read();
	const turnOf = text => journal.trace({id: 'session-001'}, text)?.said.turn;
	expect(
		['Raise the pool to eight sockets (commit 3f9a1c2)', 'Uploads stalled on a small pool', 'Ask legal'].map(turnOf),
	).toEqual([2, 1, undefined]);
	expect(journal.passages('pool -in: "workers', ['session-002']).map(({session}) => session)).toEqual(['session-002']);
});

describe('a snapshot', () => {
	const prompt = 'The upload stalls again, should I retry it? Maybe the pool of sockets or the workers';
	const like = (dir, except = []) =>
		withSnapshot(dir, today, snapshot =>
			snapshot
				.like(termsOfText(prompt), '', {project: 'shop', withShared: true}, except)
				.hits.flatMap(hit => (snapshot.isCurrent(hit) ? hit.text : [])),
		) ?? [];
	function indexed() {
		const {box, store} = sample();
		store.read();
		store.indexConversations();
		store.close();
		return {box, texts: (except = []) => like(box.dir, except)};
	}

	test('gives notes and passages of the project, none withdrawn, and writes nothing', () => {
		const {box, texts} = indexed();
		const files = filesIn(box.dir);
		expect(texts()).toEqual(expect.arrayContaining([`Found it.\n${cause}`, 'Raise the pool to eight sockets']));
		expect(texts().join()).not.toMatch(/twice|IndexedDB/);
		expect(texts(['t1'])).toEqual([]);
		expect(filesIn(box.dir)).toEqual(files);
	});

	test('builds no index, waits for no lock, and drops what has changed since', () => {
		const fresh = sample().box;
		expect([like(fresh.dir), fresh.has('context.db')]).toEqual([[], false]);
		const {box, texts} = indexed();
		const writer = new Database(`${box.dir}/.local/conversations.db`);
		writer.exec('BEGIN EXCLUSIVE');
		expect(texts()).toEqual([]);
		writer.close();
		box.edit(pathOf(1), text => text.replace(cause, 'Never mind.'));
		expect(texts()).toEqual(['Raise the pool to eight sockets']);
	});
});

describe('the front ends', () => {
	test('search gives a passage in JSON and in a pipe, and show reads on', () => {
		const {box} = sample();
		expect(box.json(['search', 'hang up']).results).toEqual([
			{
				session: 'session-001',
				date: today,
				project: 'shop',
				section: 'conversation',
				text: 'npm test\nError: socket hang up',
				withdrawn: false,
				state: null,
				turn: 1,
				speaker: 'agent',
				kind: 'command',
			},
		]);
		expect(box.ctx(['search', 'go on', '--section', 'conversation'])).toBe(
			`session-001\t${today}\tshop\tconversation\tGo on\t\t2\tperson\n`,
		);
		expect(box.json(['show', '1', '--conversation']).turns).toHaveLength(2);
		const turn = box.ctx(['show', '1', '--conversation', '--turn', '1']);
		expect(turn).toMatch(/Turn 1 · .*You\n {2}Why does.*\$ npm test\n {4}Error.*--turn 2 reads on/s);
		expect(turn).not.toContain('Go on');
		expect(box.json(['show', '1', '--trace', 'Raise the pool'])).toMatchObject({turns: [{turn: 2}], next: null});
		expect(box.run(['show', '1', '--turn', '7'])).toMatchObject({
			status: 1,
			stderr: expect.stringContaining('no turn 7; the last is 2'),
		});
	});

	test('a person sees the lines that match', async () => {
		const {cwd, env} = sample().box;
		const terminal = openTerminal(process.execPath, [program, 'search', 'holds', 'sockets'], {columns: 80, cwd, env});
		expect(await terminal.exited).toBe(0);
		expect(terminal.text().trimEnd().split('\n')).toEqual([
			`001  ${today}  shop  agent, turn 1`,
			`  ${cause}`,
			'`ctx show session-001 --turn 1` reads on.',
		]);
	});

	test('the best hits run on to their reason, and the rest keep to a row', async () => {
		const {box} = sample();
		const reason = 'because the partner gateway throttles at forty requests a second and never says so';
		box.ctx([
			'new',
			...['Queue', 'Batch', 'Delay', 'Spread'].flatMap(verb => ['--decision', `${verb} exports, ${reason}`]),
		]);
		const terminal = openTerminal(process.execPath, [program, 'search', 'exports'], {
			columns: 80,
			cwd: box.cwd,
			env: box.env,
		});
		expect(await terminal.exited).toBe(0);
		const text = terminal.text().replace(/\s+/g, ' ');
		expect([text.split(reason).length - 1, text.split('…').length - 1]).toEqual([3, 1]);
	});

	test('an agent searches and reads the conversations of its project only', async () => {
		const {box} = sample();
		const {call, attempt} = await mcpClient(box, box.repository('shop'));
		expect(await call('search', {query: 'holds sockets'})).toContain(
			`conversation, turn 1, agent's reply)\n  > Found it.\n  > ${cause}`,
		);
		expect(await call('read_session', {id: 1, turn: 1})).toMatch(/prompt:\n {2}> Why does.*The next turn is 2/s);
		expect(await call('search', {query: 'IndexedDB'})).toMatch(/^Nothing found/);
		expect(await attempt('read_session', {id: 2, turn: 1})).toMatchObject({isError: true});
	});
});

test('a question finds its answer in another tense, although a passage asks the very same', () => {
	const {texts} = storeWithTurns([
		{turns: [{prompt: 'What did I buy for Ana?'}, 'Ana called']},
		{turns: [{prompt: 'I bought Ana a scarf'}]},
	]);
	expect(texts('What did I buy for Ana?').slice(0, 2)).toEqual(['What did I buy for Ana?', 'I bought Ana a scarf']);
});

test('a rare word that says nothing does not outweigh the subject', () => {
	const {texts} = ofReplies(['Everything goes now', 'Rotate the logs daily', 'The logs are large', 'We rotate keys']);
	expect(texts('how do we rotate logs now that everything goes there?')[0]).toBe('Rotate the logs daily');
});
