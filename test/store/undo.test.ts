import fs from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {archiveSessions} from '../../source/changes/archive.js';
import {forgetSession} from '../../source/changes/forget.js';
import {addTask, setTaskState} from '../../source/changes/tasks.js';
import {filesIn} from '../helpers/sandbox.js';
import {active, agent, foreignSession, notebook, pending} from './notebook.js';

const first = 'sessions/session-001.md';
const texts = book => Object.keys(book.states()).sort();
const addAs = (book, text, writer) => book.store.write(addTask(text, {}), writer);

test('undo and redo go back and forth byte for byte, and a new write ends the redoing', () => {
	const book = notebook();
	book.save({pending: [pending('Fix VAT')]});
	const before = book.truth();
	book.set('VAT', 'done');
	const after = book.truth();
	expect(book.store.undo().summary).toBe('Undid: Done: Fix VAT');
	expect(book.truth()).toEqual(before);
	expect(book.read(active)).toContain('Fix VAT');
	expect(book.store.redo().summary).toBe('Redid: Done: Fix VAT');
	expect(book.truth()).toEqual(after);
	book.store.undo();
	book.addTask('Other');
	expect(() => book.store.redo()).toThrow('nothing to redo');
});

test("undo passes over an agent's writes unless asked, and an interface takes back only its own", () => {
	const book = notebook();
	const screen = {author: 'person', actor: 'screen1'} as const;
	addAs(book, 'On screen', screen);
	book.addTask('Typed');
	addAs(book, 'By the agent', agent);
	book.store.undo(screen);
	expect(texts(book)).toEqual(['By the agent', 'Typed']);
	expect(() => book.store.undo(screen)).toThrow('nothing to undo');
	book.store.undo();
	expect(texts(book)).toEqual(['By the agent']);
	book.store.undo(agent);
	expect(texts(book)).toEqual([]);
	book.store.redo();
	expect(texts(book)).toEqual(['By the agent']);
});

test("it goes 100 deep, and an agent's writes do not use that up", () => {
	const book = notebook();
	for (let index = 0; index < 102; index++) book.addTask(`Task ${index}`);
	addAs(book, 'By the agent', agent);
	for (let index = 0; index < 100; index++) book.store.undo();
	expect(() => book.store.undo()).toThrow('nothing to undo');
	expect(texts(book)).toEqual(['By the agent', 'Task 0', 'Task 1']);
});

test('hand edits stay, whether they came before the write or after it', () => {
	const book = notebook();
	book.save({pending: [pending('Before'), pending('After')]});
	book.replace(active, '[ ] Before', '[x] Before');
	book.addTask('Mistake');
	book.replace(active, '[ ] After', '[x] After');
	book.replace('STANDING.md', /$/, '- [ ] Typed below\n');
	book.store.undo();
	expect(book.states()).toEqual({Before: 'done', After: 'done', 'Typed below': 'open'});
});

test('it refuses to destroy a later edit, and can pass over that step', () => {
	const book = notebook();
	book.addTask('Earlier');
	book.save({topics: ['Checkout']});
	book.replace(first, '- Checkout', '- Checkout\n- Typed later');
	const truth = book.truth();
	expect(() => book.store.undo()).toThrow(`would destroy a later edit to ${first}`);
	book.store.undo(undefined, {skip: true});
	expect(book.truth()).toEqual(truth);
	expect(book.store.undo().value).toBe('Added: Earlier');
});

test('a forgotten session comes back, but not over another that has its number', () => {
	const book = notebook();
	const {value} = book.save({topics: ['Mine'], transcript: 'abc'});
	const truth = book.truth();
	book.store.write(forgetSession(value));
	expect(book.store.read().config.ignoredTranscripts).toEqual(['abc']);
	book.store.undo();
	expect(book.truth()).toEqual(truth);
	book.store.redo();
	book.save({topics: ['Theirs']}, {}, agent);
	expect(() => book.store.undo()).toThrow('would destroy');
});

test('it follows a session into the archive, and takes back archiving too', () => {
	const session = number => [
		`sessions/session-${number}.md`,
		foreignSession(number, '2026-01-01', {'Tarefas Pendentes': [`[ ] Task ${number}`]}),
	];
	const book = notebook(Object.fromEntries(Array.from({length: 21}, (_, index) => session(100 + index))));
	book.touch();
	const truth = book.truth();
	book.store.write(setTaskState([book.task('Task 100')], 'done'));
	book.store.write(archiveSessions, agent);
	book.store.undo();
	expect(book.task('Task 100').state).toBe('open');
	book.store.undo(agent);
	expect(book.truth()).toEqual(truth);
});

test('a damaged record is dropped with a word, and the one before it still works', () => {
	const book = notebook();
	book.addTask('First');
	book.addTask('Second');
	const history = join(book.dir, '.local/history');
	fs.truncateSync(join(history, fs.readdirSync(history).sort().at(-1)), 10);
	expect(() => book.store.undo()).toThrow('damaged');
	book.store.undo();
	expect(texts(book)).toEqual(['Second']);
});

test('a record that names a file outside the store counts as damaged', () => {
	const step = {summary: 'Planted', moves: [], files: [['../planted', btoa('text'), null]]};
	const book = notebook({'.local/history/1.person..done': JSON.stringify(step)});
	expect(() => book.store.undo()).toThrow('damaged');
	expect(book.has('../planted')).toBe(false);
});

test.each(['ours', 'adopted'])('forget --purge leaves no trace of a session that is %s in any file', origin => {
	const book = notebook(
		origin === 'ours'
			? {}
			: {
					[first]: foreignSession(1, '2026-01-01', {
						Decisões: ['Buy zanzibar'],
						'Tarefas Pendentes': ['[ ] Call quokka', '[ ] zanzibar deeds'],
					}),
					[active]:
						'# Contexto Ativo\n## Tarefas Pendentes\n### Alta Prioridade\n- [ ] Call quokka (desde session-001)\n',
				},
	);
	if (origin === 'ours')
		book.save({topics: ['quokka'], decisions: ['<!-- Buy zanzibar'], pending: [pending('Call quokka')]});
	book.set('Call quokka', 'done');
	book.store.undo();
	book.replace(active, /$/, 'A note by hand\n');
	book.save({topics: ['Unrelated']});
	expect(book.run(['forget', '1', '--purge'])).toMatchObject({status: 1, stderr: expect.stringContaining('--yes')});
	book.ctx(['forget', '1', '--purge', '--yes']);

	const decoded = bytes => `${bytes}`.replace(/[A-Za-z0-9+/]{40,}/g, code => code + Buffer.from(code, 'base64'));
	expect(
		Object.entries(filesIn(book.dir)).flatMap(([path, bytes]) => (/quokka|zanzibar/.test(decoded(bytes)) ? path : [])),
	).toEqual([]);
	expect(book.store.undo().value).toBe('Saved session-002');
});
