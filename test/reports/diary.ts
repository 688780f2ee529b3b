import {createSession} from '../../source/changes/sessions.js';
import {newDraft} from '../../source/model/session.js';
import {sandbox} from '../helpers/sandbox.js';

/** A store whose clock the test sets, by writing `at` a time. */
export function diary(files = {}) {
	const box = sandbox(files);
	let now = new Date(2026, 11, 1);
	const store = box.open({clock: () => now});
	function at(time, change) {
		now = new Date(time.replace(' ', 'T'));
		return store.write(change).value;
	}
	return {box, store, at, save: (time, draft) => at(time, createSession(newDraft({topics: ['Work'], ...draft})))};
}
