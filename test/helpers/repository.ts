import {execFileSync} from 'node:child_process';
import {join} from 'node:path';
import {createSession} from '../../source/changes/sessions.js';
import {projectOf} from '../../source/changes/target-project.js';
import {fatesOf} from '../../source/git/session-fates.js';
import {newDraft} from '../../source/model/session.js';
import {localDate, localTime} from '../../source/model/time.js';
import {placeOf} from '../../source/system/place.js';
import {sandbox, writeFile} from './sandbox.js';

/** A project in a real repository, whose clock starts two days ago and gains five minutes with each step. */
export function workplace() {
	const box = sandbox();
	const store = box.open();
	const cwd = join(box.root, 'ledger');
	let now = Date.now() - 2 * 86_400_000;
	const tick = () => {
		now += 300_000;
		return new Date(now);
	};
	function git(...args) {
		const date = tick().toISOString();
		const env = {...box.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date, GIT_EDITOR: 'true'};
		const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
		return execFileSync('git', [...identity, ...args], {cwd, env, encoding: 'utf8', stdio: 'pipe'}).trim();
	}
	/** Returns the line that a session has for it. */
	function commit(subject, file = `${subject.replace(/\W+/g, '-')}.txt`, content = `${subject}\n`) {
		writeFile(join(cwd, file), content);
		git('add', '--all');
		git('commit', '-m', subject);
		return `${subject} (commit ${git('rev-parse', '--short=7', 'HEAD')})`;
	}
	/** A captured session on the branch that is checked out. `work` gives its fields. */
	function session(work) {
		const start = tick();
		const fields = work();
		const place = placeOf(cwd);
		const header = {date: localDate(start), time: localTime(start), branch: place.branch, readTo: tick().toISOString()};
		const draft = newDraft({
			...header,
			agent: 'claude',
			transcript: `t${now}`,
			unreviewed: true,
			topics: ['Work'],
			...fields,
		});
		return store.write(change => createSession({...draft, project: projectOf(change, {place})})(change)).value;
	}
	writeFile(join(cwd, 'README'), '');
	git('init', '--initial-branch=main');
	git('remote', 'add', 'origin', `file://${cwd}.git`);
	commit('Start');
	return {
		box,
		store,
		cwd,
		git,
		commit,
		session,
		fate: (summary, folder = cwd) => fatesOf(store.read(), placeOf(folder), [summary])[0],
		ctx: (...args) => box.ctx(args, {cwd}),
		json: (...args) => box.json(args, {cwd}),
	};
}
