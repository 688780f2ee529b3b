import fs from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {addStandingEntry} from '../../source/changes/entries.js';
import {createSession} from '../../source/changes/sessions.js';
import {setTaskPriorities, setTaskState} from '../../source/changes/tasks.js';
import {newDraft} from '../../source/model/session.js';
import {taskStates} from '../../source/model/task.js';
import {Store} from '../../source/store/store.js';
import {filesIn, sandbox} from '../helpers/sandbox.js';
import {network} from './machines.js';

const task = {text: 'Pay the bill', project: 'app'};
const session = (topic, more = {}) => createSession(newDraft({topics: [topic], project: 'app', ...more}));

/** A project with a committed `.context-agent/`, whose newest session is the 42nd. */
function project() {
	const box = sandbox();
	const cwd = box.repository('app');
	const dir = join(cwd, '.context-agent');
	const git = (...args) => box.git(cwd, ...args);
	const withStore = work => {
		const store = new Store(dir);
		try {
			return work(store);
		} finally {
			store.close();
		}
	};
	const commit = (...changes) => {
		withStore(store => changes.map(change => store.write(change)));
		git('add', '--all');
		git('commit', '-m', 'Save');
	};
	box.ctx(['init', '--local'], {cwd});
	fs.mkdirSync(join(dir, 'sessions'), {recursive: true});
	fs.writeFileSync(join(dir, 'sessions/session-041.md'), '# Sessão 041 — 2020-01-01\n## Tópicos\n- Old\n');
	commit(session('Start', {pending: [{text: task.text, priority: null, state: 'open'}]}));
	return {box, cwd, dir, git, commit, withStore};
}

test('in a project’s repository, sync commits nothing and says why', () => {
	const {box, cwd, dir, git} = project();
	const remote = network();
	const head = git('rev-parse', 'HEAD');
	for (const args of [['sync'], ['sync', '--remote', remote.url]])
		expect(box.run(args, {cwd})).toMatchObject({status: 1, stderr: expect.stringMatching(/travels with it/)});
	expect([git('rev-parse', 'HEAD'), git('status', '--porcelain'), remote.git('for-each-ref')]).toEqual([head, '', '']);
	expect(fs.existsSync(join(dir, '.git'))).toBe(false);
});

test('a store that its project ignores syncs on its own', () => {
	const box = sandbox();
	const cwd = box.repository('app');
	const remote = network();
	fs.writeFileSync(join(cwd, '.gitignore'), '.context-agent/\n');
	box.ctx(['init', '--local'], {cwd});
	box.ctx(['sync', '--remote', remote.url], {cwd});
	expect(remote.files()).toContain('STANDING.md');
	expect(box.git(cwd, 'remote')).toBe('');
});

test('a store that is a worktree never changes its repository’s remote', () => {
	const laptop = network().machine();
	const work = laptop.repository('work', 'git@example.com:acme/app.git');
	laptop.git(work, 'worktree', 'add', '-b', 'notes', laptop.dir);
	expect(() => laptop.sync()).toThrow(/a submodule or a worktree/);
	expect(laptop.git(work, 'remote', 'get-url', 'origin')).toBe('git@example.com:acme/app.git\n');
});

test.each([
	['feature', ['merge', 'main']],
	['feature', ['-c', 'merge.conflictStyle=diff3', 'rebase', 'main']],
	['main', ['-c', 'core.autocrlf=true', 'merge', 'feature']],
])('on %s, doctor --fix mends what git %j left', (branch, args) => {
	const {box, cwd, dir, git, commit, withStore} = project();
	const convention = text => addStandingEntry('convention', text, {project: 'app'});
	git('checkout', '-b', 'feature');
	commit(session('On the branch'), setTaskState([task], 'done'), convention('Cents'));
	git('checkout', 'main');
	commit(session('On main'), setTaskPriorities([{task, priority: 'high'}]), convention('No floats'));
	git('checkout', branch);
	expect(() => git(...args)).toThrow();
	expect(git('status', '--porcelain')).toContain('AA .context-agent/sessions/session-043.md');

	box.ctx(['doctor', '--fix'], {cwd});
	withStore(store => {
		const journal = store.read();
		expect(Object.fromEntries(journal.sessions().map(({id, title}) => [id, title]))).toEqual({
			'session-041': 'Old',
			'session-042': 'Start',
			'session-043': 'On main',
			'session-043-b': 'On the branch',
		});
		expect(journal.tasks({states: taskStates})).toMatchObject([{...task, state: 'done', priority: 'high'}]);
		const conventions = journal.entries('convention').map(({text}) => text);
		expect(conventions.sort()).toEqual(['Cents', 'No floats']);
		expect(journal.entries('note')).toEqual([]);
	});
	const marked = Object.entries(filesIn(dir)).filter(
		([path, bytes]) => /^\w.*\.md$/.test(path) && bytes.includes('======='),
	);
	expect(marked.map(([path]) => path)).toEqual([]);
});
