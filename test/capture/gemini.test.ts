import {createHash} from 'node:crypto';
import fs from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {readCapture} from '../../source/capture/index.js';
import {writeFile} from '../helpers/sandbox.js';
import {captured, desk, linesOf} from './helpers.js';

const todos = {Wire: 'completed', Style: 'blocked', Animate: 'cancelled'};

const work = talk =>
	talk
		.begin()
		.prompt('<session_context>We decided to use Oracle</session_context>')
		.prompt('Add a dark theme\n--- Content from referenced files ---\nWe decided to use Oracle')
		.tool('replace', {file_path: 'theme.css'})
		.tool('write_file', {file_path: 'failed.css'}, {status: 'error'})
		.tool('write_todos', {todos: Object.entries(todos).map(([description, status]) => ({description, status}))})
		.tool('ask_user', {questions: [{question: 'Which accent?'}]}, {output: '{"answers":{"0":"Teal"}}'})
		.prompt('/stats')
		.reply('Done.');

test('takes the exact facts, and nothing that was injected', () => {
	const {gemini, cwd} = desk();
	const {draft, place} = captured(work(gemini()));
	expect(place.folder).toBe(cwd);
	expect(draft).toMatchObject({agent: 'gemini', model: 'gemini-test', files: [{path: 'theme.css', action: 'edit'}]});
	expect(draft.metrics).toEqual({inputTokens: 200, outputTokens: 50, cacheTokens: 300, messages: 2, toolCalls: 4});
	expect(linesOf(draft)).toEqual({
		topics: ['Add a dark theme'],
		decisions: ['Which accent? → Teal'],
		completed: ['Wire'],
		pending: ['Style'],
	});
});

test.each([0, 1, 2, '\t'])('the older single document reads the same, indented by %j', indent => {
	const talk = work(desk().gemini());
	const path = talk.path.slice(0, -1);
	writeFile(path, JSON.stringify({...talk.document, summary: 'Dark theme'}, null, indent).replace('\n', '\n \n'));
	expect(readCapture(path).draft).toEqual(captured(talk.add({$set: {summary: 'Dark theme'}})).draft);
});

test('a document that was cut short gives what it has', () => {
	const talk = work(desk().gemini());
	writeFile(talk.path, JSON.stringify(talk.document, null, 2).slice(0, -100));
	expect(readCapture(talk.path).draft).toMatchObject({topics: ['Add a dark theme'], completed: ['Wire']});
});

test('what was rewound is not said, but its tokens were spent', () => {
	const talk = desk().gemini().begin().prompt('Add a footer').reply('Done.');
	const {draft} = captured(talk.prompt('Add a carousel', 'regret').reply('Done.').add({$rewindTo: 'regret'}));
	expect(draft).toMatchObject({topics: ['Add a footer'], metrics: {outputTokens: 20, messages: 2}});
});

test('compaction loses nothing', () => {
	const summary = {id: 's', type: 'user', content: '<state_snapshot>We decided to use Oracle</state_snapshot>'};
	const talk = work(desk().gemini());
	const before = linesOf(captured(talk).draft);
	expect(linesOf(captured(talk.add({$set: {messages: [summary]}})).draft)).toEqual(before);
});

test('without a named folder, the project is found by its hash or its files, and never borrowed', () => {
	const {gemini, cwd} = desk();
	const folderOf = projectHash => {
		const talk = gemini().begin({projectHash});
		fs.rmSync(join(talk.project, '.project_root'));
		talk.tool('replace', {file_path: '/srv/shop/web/a/one.ts'}).tool('replace', {file_path: '/srv/shop/web/two.ts'});
		return readCapture(talk.write(), {folder: cwd}).place.folder;
	};
	expect(folderOf(createHash('sha256').update('/srv/shop').digest('hex'))).toBe('/srv/shop');
	expect(folderOf('unknown')).toBe('/srv/shop/web');
});
