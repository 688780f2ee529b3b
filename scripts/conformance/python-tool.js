import assert from 'node:assert/strict';
import {scratch} from './harness.js';

export function* checks() {
	const {ctx, json, read, markdown} = scratch('python-tool');
	const before = markdown();
	const sessions = json('sessions', '--all');
	const tasks = json('tasks');
	yield ['33 sessions', () => assert.equal(sessions.length, 33)];
	yield [
		'9 from the archive',
		() => assert.equal(sessions.filter(({path}) => path.endsWith('ARCHIVE_2026.md')).length, 9),
	];
	yield ['3 projects', () => assert.equal(json('projects').length, 3)];
	yield ['66 open tasks', () => assert.equal(tasks.length, 66)];
	yield ['18 of them in no session', () => assert.equal(tasks.filter(task => task.sessions.length === 0).length, 18)];
	yield ['a half-typed word', () => assert.match(json('search', 'nomika').results[0].text, /nomikanon/)];
	yield ['reading changes no Markdown', () => assert.deepEqual(markdown(), before)];

	const [task] = tasks;
	const listings = () => ['ACTIVE_CONTEXT.md', 'MEMORY.md'].filter(name => read(name).includes(`[ ] ${task.text}`));
	ctx('task', 'done', task.id);
	yield ['a tick leaves the derived files', () => assert.deepEqual(listings(), [])];
	ctx('undo');
	yield ['undo brings it back', () => assert.equal(listings().length, 2)];
	yield ['every task outlives the first write', () => assert.deepEqual(json('tasks'), tasks)];
	const sessionFiles = files => Object.entries(files).filter(([path]) => /^(?:sessions|archive)/.test(path));
	yield ['adoption changes no session file', () => assert.deepEqual(sessionFiles(markdown()), sessionFiles(before))];
	yield ['the next session', () => assert.equal(json('new', '--topic', 'One more').path, 'sessions/session-034.md')];
}
