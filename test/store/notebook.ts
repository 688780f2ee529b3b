import {addStandingEntry} from '../../source/changes/entries.js';
import {saveSession} from '../../source/changes/open-session.js';
import {addTask, setTaskState} from '../../source/changes/tasks.js';
import {entryKinds} from '../../source/model/entry.js';
import {findSession, findTask} from '../../source/model/find-by-name.js';
import {newDraft} from '../../source/model/session.js';
import {taskStates} from '../../source/model/task.js';
import {sandbox} from '../helpers/sandbox.js';

export const active = 'ACTIVE_CONTEXT.md';
export const registry = 'PROJECT_REGISTRY.md';
export const agent = {author: 'agent'} as const;

export const pending = (text, priority = null) => ({text, priority, state: 'open'});

/** A session file as another program writes it: without our second line. */
export const foreignSession = (number, date, sections) =>
	[
		`# Sessão ${String(number).padStart(3, '0')} — ${date}`,
		'**Slug:** x | **Duração:** ~5min | **Modelo:** m',
		...Object.entries<string[]>(sections).flatMap(([heading, items]) => [
			'',
			`## ${heading}`,
			...items.map(item => `- ${item}`),
		]),
		'',
	].join('\n');

/** All that a journal can say, to compare two of them. */
export const answersOf = journal => ({
	sessions: journal.sessions().map(summary => journal.session(summary)),
	tasks: journal.tasks({states: taskStates}),
	counts: journal.countTasks(),
	entries: entryKinds.map(kind => [journal.entries(kind, {withStruck: true}), journal.countEntries(kind)]),
	projects: journal.projects(),
	nextNumber: journal.nextNumber(),
	warnings: journal.warnings(),
});

/** A sandbox with its store open on a clock that the test moves, and short ways to do the usual things. */
export function notebook(files = {}) {
	const box = sandbox(files);
	let now = new Date(2026, 4, 10, 9, 30).getTime();
	const clock = () => new Date(now);
	const store = box.open({clock});
	const book = {
		...box,
		store,
		clock,
		wait(seconds) {
			now += seconds * 1000;
		},
		save: (fields, target = {}, writer?) => store.write(saveSession(newDraft(fields), target), writer),
		addTask: (text, project = null, priority?) => store.write(addTask(text, {project}, priority)),
		add: (kind, text, project = null) => store.write(addStandingEntry(kind, text, {project})),
		set: (typed, state, project?) => store.write(setTaskState([book.task(typed, project)], state)),
		/** A write that changes nothing of its own. */
		touch: () => store.write(() => ({summary: '', value: undefined})),
		task: (typed, project?) => findTask(store.read(), typed, {scope: project ? {project} : undefined}),
		session: typed => store.read().session(findSession(store.read(), typed)),
		project: name =>
			store
				.read()
				.projects()
				.find(project => project.name === name),
		states: () =>
			Object.fromEntries(
				store
					.read()
					.tasks({states: taskStates})
					.map(({text, state}) => [text, state]),
			),
		entries: (kind, scope?) =>
			store
				.read()
				.entries(kind, {scope})
				.map(({text}) => text)
				.sort(),
		found: words =>
			store
				.read()
				.search(words)
				.hits.map(({text}) => text),
		/** Replaces text that must be there. */
		replace(path, old, next) {
			box.edit(path, text => {
				const edited = text.replace(old, next);
				if (edited === text) throw new Error(`${path} does not hold ${old}:\n${text}`);
				return edited;
			});
		},
	};
	return book;
}
