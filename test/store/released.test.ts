import {join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {isEdited, parseConversation} from '../../source/formats/conversation/parse.js';
import {contentHash} from '../../source/model/hash.js';
import {releasedRowsHash} from '../../source/store/index/schema.js';
import {Database} from '../../source/system/database.js';
import {active, notebook} from './notebook.js';
import firstRelease from './released/0.1.0.json';
import secondRelease from './released/0.2.0.json';

// Each file in released/ holds a store as that version wrote it, without context.db. None is ever edited.

describe('a store written by 0.1.0', () => {
	const docs = 'Write docs (prioridade: baixa)';

	test('reads whole', () => {
		const book = notebook(firstRelease);
		expect(book.json(['show', '1'])).toMatchObject({
			date: '2026-12-01',
			time: '14:05',
			project: 'shop',
			branch: 'refunds',
			agent: 'claude',
			model: 'opus',
			durationMinutes: 45,
			topics: ['Refunds | partial'],
			withdrawn: ['Use Stripe'],
			files: [{path: 'src/refund.ts', action: 'write'}],
			findings: ['The bank retries for 72 hours'],
			errors: ['Rounding of cents'],
			questions: ['Which region?'],
			debt: ['No tests for the webhook'],
			metrics: {messages: 12},
			other: [],
		});
		expect(book.states()).toEqual({'Fix VAT': 'done', 'Sketch the flow': 'done', [docs]: 'open'});
		expect(book.task('VAT')).toMatchObject({id: 'r6cdz2q', priority: 'high', project: 'shop'});
		expect([book.entries('decision'), book.entries('convention')]).toEqual([['Use Adyen'], ['Money is in cents']]);
		expect(book.project('shop').status).toBe('paused');
		expect(book.store.read().config.ignoredPaths).toEqual(['/srv/private']);
	});

	test('is indexed as the schema’s version says; if not, raise that and pin the new hash', () => {
		const book = notebook(firstRelease);
		book.store.read();
		book.store.close();
		const db = new Database(join(book.dir, 'context.db'), 0);
		const tables = ['files', 'sessions', 'items', 'tasks', 'session_search', 'item_terms'];
		const rows = tables.map(table => db.all(`SELECT * FROM ${table} ORDER BY 1, 2`));
		db.close();
		expect(rows.filter(found => found.length === 0)).toEqual([]);
		expect(contentHash(JSON.stringify(rows))).toBe(releasedRowsHash);
	});

	test('is not taken for edited, and a hand edit is compared with its copies', () => {
		expect(notebook(firstRelease).touch()).toMatchObject({notices: [], changed: []});
		const book = notebook(firstRelease);
		book.replace(active, /- \[ \] Write docs.*\n/, '');
		expect(book.task(docs).state).toBe('dropped');
	});

	test('can be redone, and undone to its beginning', () => {
		const book = notebook(firstRelease);
		expect(book.store.redo().value).toBe('Added: Renew the domain');
		for (let step = 0; step < 7; step++) book.store.undo();
		expect(Object.keys(book.truth())).toEqual(['STANDING.md']);
		expect(book.states()).toEqual({});
	});
});

describe('a store written by 0.2.0', () => {
	test('reads whole', () => {
		const book = notebook(secondRelease);
		expect(book.json(['show', '1'])).toMatchObject({
			project: 'shop',
			branch: 'refunds',
			topics: ['Partial refunds'],
			stoppedAt: 'The rounding test fails',
			commits: [{title: 'Add partial refunds', hash: '1a2b3c4'}],
		});
		expect(book.states()).toMatchObject({'Round refunds to cents': 'open', 'Renew the domain': 'open'});
		expect(book.task('domain')).toMatchObject({id: 'xnphqtl', due: '2027-01-08', notes: ['The card has expired']});
		expect(book.entries('decision')).toEqual(['Refunds carry an idempotency key']);
		expect(book.json(['offers'])).toMatchObject([{id: '4slqcgp', text: 'Money is in cents'}]);
	});

	test('has its conversation read and searched', () => {
		const book = notebook(secondRelease);
		expect(book.json(['show', '1', '--conversation']).turns[1].parts).toMatchObject([
			{kind: 'prompt', text: 'Now round them to cents'},
			{kind: 'command', text: 'npm test\nError: expected 1050, got 1049'},
			{kind: 'reply', text: 'The rounding test still fails.'},
		]);
		expect(JSON.stringify(book.json(['search', '72 hours']))).toContain('The bank retries a webhook for 72 hours');
	});

	test('is not taken for edited, in the notes or in a turn', () => {
		expect(notebook(secondRelease).touch()).toMatchObject({notices: [], changed: []});
		const file = secondRelease['conversations/claude-00000001-7a1e-7c55-9d02-3be4f6a8c901.md'];
		expect(parseConversation(file.split('\n')).turns.map(isEdited)).toEqual([false, false]);
	});

	test('knows which lines a model wrote', () => {
		const book = notebook(secondRelease);
		book.replace('sessions/session-001.md', '## Decisions\n', '## Decisions\n- Use Adyen\n');
		const answer = {decisions: [{text: 'Refunds are retried for three days', turn: 1}]};
		book.json(['distill', '1', '--from', '-'], {input: JSON.stringify(answer)});
		expect(book.entries('decision')).toEqual(['Refunds are retried for three days', 'Use Adyen']);
	});

	test('can be redone, and undone to its beginning', () => {
		const book = notebook(secondRelease);
		expect(book.store.redo().value).toBe('Added: Write docs');
		for (let step = 0; step < 4; step++) book.store.undo();
		expect([book.states(), book.store.read().sessions()]).toEqual([{}, []]);
	});
});
