import fc from 'fast-check';
import {expect, test} from 'vitest';
import {archiveSessions} from '../../source/changes/archive.js';
import {addDecision, addStandingEntry, withdrawEntry} from '../../source/changes/entries.js';
import {forgetSession} from '../../source/changes/forget.js';
import {rewordTask, setTaskPriorities, setTaskState} from '../../source/changes/tasks.js';
import {taskStates} from '../../source/model/task.js';
import {network} from './machines.js';

const projects = ['ledger', 'atlas', 'kiosk', null];

/**
 * Random changes, and what must be true once all have met. Any machine may change any task that it has heard of, but
 * each of a task's state, priority and wording is changed only once, so that the right outcome is beyond doubt.
 */
function story(pick) {
	const tasks = [];
	const entries = [];
	const sessions = [];
	const known = (machine, task) => machine.tasks().find(({text}) => text === task.text || text === task.first);
	const changeTask = (aspect, change) => (machine, step) => {
		const here = new Set(machine.tasks().map(({text}) => text));
		const task = pick(
			tasks.filter(({changed, text, first}) => !changed.has(aspect) && (here.has(text) || here.has(first))),
		);
		task?.changed.add(aspect);
		if (task) machine.change(change(task, known(machine, task), step));
		return task;
	};
	const newTask = (text, project) => {
		tasks.push({text, first: text, project, state: 'open', priority: 'medium', changed: new Set()});
		return text;
	};
	const newEntry = (kind, step) => {
		entries.push({kind, text: `${kind} number ${step}`, project: pick(projects), struck: false});
		return entries.at(-1);
	};
	const saveSession = (machine, step) => {
		const project = pick(projects);
		const pending = [{text: newTask(`Follow up on item${step}`, project), priority: null, state: 'open'}];
		sessions.push({title: `Topic ${step}`, project});
		return machine.save({topics: [`Topic ${step}`], pending, project});
	};

	const changes = [
		saveSession,
		saveSession,
		(machine, step) => {
			const project = pick(projects);
			return machine.addTask(newTask(`Look into item${step}`, project), project);
		},
		(machine, step) => {
			const {kind, text, project} = newEntry(pick(['convention', 'blocker', 'note']), step);
			return machine.change(addStandingEntry(kind, text, {project}));
		},
		(machine, step) => {
			const {text, project} = newEntry('decision', step);
			return machine.change(addDecision(text, {project}));
		},
		machine => {
			const journal = machine.store.read();
			const entry = pick(entries.filter(({kind, text, struck}) => !struck && journal.entries(kind, {text}).length > 0));
			return entry && machine.change(withdrawEntry(Object.assign(entry, {struck: true})));
		},
		changeTask('state', (task, ref) =>
			setTaskState([ref], Object.assign(task, {state: pick(['done', 'dropped'])}).state),
		),
		changeTask('priority', (task, ref) =>
			setTaskPriorities([{task: ref, priority: Object.assign(task, {priority: pick(['high', 'low'])}).priority}]),
		),
		changeTask('text', (task, ref) => rewordTask(ref, Object.assign(task, {text: `${task.text} again`}).text)),
		(machine, step) => {
			if (step % 3 > 0) return machine.change(archiveSessions).length > 0;
			// It frees its number, which the next session takes.
			const {title} = machine.save({topics: [`Mistake ${step}`]});
			machine.sync();
			// The sync may have renamed it.
			const sessionsHere = machine.store.read().sessions();
			return machine.change(forgetSession(sessionsHere.find(session => session.title === title)));
		},
	];
	return {changes, tasks, entries, sessions};
}

const sorted = (rows, ...fields) => rows.map(row => fields.map(field => row[field]).join(' | ')).sort();

test('three clones make 200 random changes, and end with the same files holding every change', () => {
	const dice = fc.sample(fc.noBias(fc.nat(2 ** 30)), 5000);
	const pick = choices => choices[dice.pop() % choices.length];
	const {machine} = network();
	const machines = [machine(), machine(), machine()];
	const {changes, tasks, entries, sessions} = story(pick);

	for (let step = 0; step < 200; ) {
		if (pick(changes)(pick(machines), step)) step++;
		if (dice.pop() % 5 === 0) pick(machines).sync();
	}
	for (const each of [...machines, ...machines]) each.sync();

	const [first, second, third] = machines;
	expect(second.truth()).toEqual(first.truth());
	expect(third.truth()).toEqual(first.truth());
	expect(Object.keys(first.truth()).join()).toMatch(/archive\/.*session-\d+-b\.md/);
	const journal = first.store.read();
	const taskFields = ['text', 'project', 'state', 'priority'];
	expect(sorted(journal.tasks({states: taskStates}), ...taskFields)).toEqual(sorted(tasks, ...taskFields));
	const stored = ['decision', 'convention', 'blocker', 'note'].flatMap(kind =>
		journal.entries(kind, {withStruck: true}),
	);
	expect(sorted(stored, 'text', 'project', 'struck')).toEqual(sorted(entries, 'text', 'project', 'struck'));
	const saved = journal.sessions().filter(({title}) => /^(?:Topic|Mistake)/.test(title));
	expect(sorted(saved, 'title', 'project')).toEqual(sorted(sessions, 'title', 'project'));
});
