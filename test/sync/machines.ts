import fs from 'node:fs';
import {join} from 'node:path';
import {addStandingEntry} from '../../source/changes/entries.js';
import {createSession} from '../../source/changes/sessions.js';
import {addTask} from '../../source/changes/tasks.js';
import {newDraft} from '../../source/model/session.js';
import {taskStates} from '../../source/model/task.js';
import {syncStore} from '../../source/sync/sync.js';
import {sandbox} from '../helpers/sandbox.js';

/** A bare repository, and machines that sync with it in this process. Their shared clock moves on at every look. */
export function network({branch = 'main'} = {}) {
	const hub = sandbox();
	const url = join(hub.root, 'notes.git');
	hub.git(hub.root, 'init', '--bare', `--initial-branch=${branch}`, url);
	let time = new Date(2026, 11, 1, 9).getTime();
	const clock = () => {
		time += 7000;
		return new Date(time);
	};

	function machine(files = {}) {
		const box = sandbox(files);
		const store = box.open({clock});
		const change = intent => store.write(intent).value;
		return {
			...box,
			store,
			change,
			sync: (options = {}) => syncStore(store, {url, ...options}),
			save: draft => change(createSession(newDraft(draft))),
			addTask: (text, project = null) => change(addTask(text, {project})),
			addConvention: (text, project = null) => change(addStandingEntry('convention', text, {project})),
			tasks: () => store.read().tasks({states: taskStates}),
			sessions: () =>
				Object.fromEntries(
					store
						.read()
						.sessions()
						.map(({id, title}) => [id, title]),
				),
			conventions: () =>
				store
					.read()
					.entries('convention')
					.map(({project, text}) => `${project}: ${text}`)
					.sort(),
		};
	}

	return {
		url,
		machine,
		git: (...args) => hub.git(url, ...args),
		files: () => hub.git(url, 'ls-tree', '-r', '--name-only', 'HEAD').trim().split('\n'),
		hook: (name, script) => fs.writeFileSync(join(url, 'hooks', name), `#!/bin/sh\n${script}\n`, {mode: 0o755}),
		/** Two machines that both hold what `prepare` wrote on the first. */
		pair(prepare) {
			const [laptop, server] = [machine(), machine()];
			prepare(laptop);
			laptop.sync();
			server.sync();
			return {
				laptop,
				server,
				/** The laptop pushes first, so the server merges. Returns the result of that merge. */
				meet() {
					laptop.sync();
					const result = server.sync();
					laptop.sync();
					return result;
				},
			};
		},
	};
}
