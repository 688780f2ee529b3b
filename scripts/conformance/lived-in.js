import assert from 'node:assert/strict';
import {fieldsOf, readSample, scratch} from './harness.js';

const expected = readSample('stores/lived-in.expected.json');

function* readings({ctx, json}, when) {
	const sessions = json('sessions', '--all');
	for (const session of expected.sessions) {
		yield [
			`${session.id} ${when}`,
			() =>
				assert.deepEqual(
					fieldsOf(
						sessions.find(({id}) => id === session.id),
						session,
					),
					session,
				),
		];
	}
	const tasks = json('tasks', '--all');
	const texts = list => list.map(({text}) => text).sort();
	yield [`the tasks ${when}`, () => assert.deepEqual(texts(tasks), texts(expected.tasks))];
	for (const task of expected.tasks) {
		yield [
			`${task.text} ${when}`,
			() =>
				assert.deepEqual(
					fieldsOf(
						tasks.find(({text}) => text === task.text),
						task,
					),
					task,
				),
		];
	}
	for (const text of expected.notTasks)
		yield [`"${text}" is no task ${when}`, () => assert(!texts(tasks).some(task => task.includes(text)))];
	yield [
		`the projects ${when}`,
		() =>
			assert.deepEqual(
				json('projects').map(project => fieldsOf(project, expected.projects[0])),
				expected.projects,
			),
	];
	const briefing = ctx('load');
	for (const text of expected.briefingHolds)
		yield [`the briefing holds "${text}" ${when}`, () => assert(briefing.includes(text), briefing)];
	for (const text of expected.briefingLacks)
		yield [`the briefing lacks "${text}" ${when}`, () => assert(!briefing.includes(text), briefing)];
	for (const [query, session] of Object.entries(expected.search)) {
		yield [`search ${query} ${when}`, () => assert.equal(json('search', query).results[0]?.session, session)];
	}
	for (const text of expected.survivesAWrite) {
		yield [
			`"${text}" is found ${when}`,
			() => assert(json('search', text).results.some(hit => hit.text.includes(text))),
		];
	}
}

export function* checks() {
	const store = scratch('lived-in');
	const before = store.markdown();
	yield [
		'the sessions',
		() =>
			assert.deepEqual(
				store
					.json('sessions', '--all')
					.map(({id}) => id)
					.sort(),
				expected.sessions.map(({id}) => id).sort(),
			),
	];
	yield* readings(store, 'as found');
	yield ['reading changes no Markdown', () => assert.deepEqual(store.markdown(), before)];
	yield ['the next number', () => assert.equal(store.json('new', '--topic', 'One more').number, expected.nextNumber)];
	store.ctx('maintain');
	yield* readings(store, 'after a write');
}
