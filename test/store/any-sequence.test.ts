import fs from 'node:fs';
import {join} from 'node:path';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {archiveSessions} from '../../source/changes/archive.js';
import {addDecision, withdrawEntry} from '../../source/changes/entries.js';
import {forgetSession} from '../../source/changes/forget.js';
import {recordInOpenSession} from '../../source/changes/open-session.js';
import {addProject, renameProject, setNextActions, setProjectStatus} from '../../source/changes/projects.js';
import {moveSession} from '../../source/changes/sessions.js';
import {rewordTask, setTaskPriorities} from '../../source/changes/tasks.js';
import {priorities, taskStates} from '../../source/model/task.js';
import {Store} from '../../source/store/store.js';
import {active, answersOf, foreignSession, notebook, pending} from './notebook.js';

const numRuns = Number(process.env.RUNS ?? 6);
const texts = ['Fix VAT', 'Ação | já', '# Ship it (prioridade: alta)', '- [ ] `nested` <!-- box'];
const headings = {high: '### Alta Prioridade', medium: '### Média Prioridade', low: '### Baixa Prioridade'};

const steps = (actions: object) =>
	fc.array(
		fc.record({
			action: fc.constantFrom(...Object.keys(actions)),
			project: fc.constantFrom('shop', 'bank'),
			text: fc.constantFrom(...texts),
			other: fc.constantFrom(...texts),
			priority: fc.constantFrom(...priorities),
			state: fc.constantFrom(...taskStates),
			pick: fc.nat(20),
			seconds: fc.constantFrom(0, 0, 1, 70, 90_000, -4000),
		}),
		{minLength: 8, maxLength: 20},
	);

/** Older sessions, enough to have some archived, about nothing that the steps speak of. */
const history = Object.fromEntries(
	Array.from({length: 19}, (_, index) => [
		`sessions/session-${101 + index}.md`,
		foreignSession(101 + index, '2026-01-01', {Tópicos: ['Old']}),
	]),
);

function start(files = {}) {
	const book = notebook({...history, ...files});
	for (const name of ['shop', 'bank']) book.store.receive(addProject(name));
	return book;
}

function expectSameAsFresh(book) {
	const copy = fs.mkdtempSync(join(book.root, 'copy-'));
	fs.cpSync(book.dir, copy, {recursive: true, filter: path => !/context\.db|history/.test(path)});
	const fresh = new Store(copy, {clock: book.clock});
	const hits = store =>
		['vat', 'ship', 'old'].map(word =>
			store
				.read()
				.search(word, {limit: 100})
				.hits.map(hit => JSON.stringify(hit))
				.sort(),
		);
	expect(answersOf(book.store.read())).toEqual(answersOf(fresh.read()));
	expect(hits(book.store)).toEqual(hits(fresh));
	fresh.close();
}

// The model is a map from project and text to what was last asked for. Each action changes the store and the model.

type Model = {tasks: Map<string, {state: string; priority: string}>; conventions: Set<string>};
const keyOf = ({project, text}) => `${project}: ${text}`;

function put({tasks}: Model, step, change) {
	tasks.set(keyOf(step), {priority: 'medium', ...tasks.get(keyOf(step)), ...change});
}

/** An action on one of the tasks that exist. */
const onTask =
	(act, states = taskStates as readonly string[]) =>
	(book, model: Model, step) => {
		const tasks = book.store.read().tasks({states});
		const task = tasks[step.pick % tasks.length];
		if (task) act(book, model, {...step, project: task.project, text: task.text});
	};

/** An edit to the line of an open task, in a freshly written ACTIVE_CONTEXT.md. */
const onLine = edit =>
	onTask(
		(book, model, step) => {
			book.touch();
			const lines = book.read(active).split('\n');
			const isIt = line =>
				line.startsWith('- [ ]') && line.includes(step.text.slice(2, 8)) && line.endsWith(`${step.project})`);
			put(model, step, edit(lines, lines.findIndex(isIt), step));
			book.write(active, lines.join('\n'));
		},
		['open'],
	);

const modelled = {
	addTask(book, model, step) {
		book.addTask(step.text, step.project, step.priority);
		put(model, step, {state: 'open', priority: step.priority});
	},
	savePending(book, model, step) {
		book.save({project: step.project, date: step.pick < 5 ? '2026-02-02' : null, pending: [pending(step.text)]});
		put(model, step, {state: 'open'});
	},
	saveDone(book, model, step) {
		book.save({project: step.project, completed: [step.text]});
		put(model, step, {state: 'done'});
	},
	recordDone(book, model, step) {
		book.store.write(recordInOpenSession({completed: [step.text]}, {project: step.project}));
		put(model, step, {state: 'done'});
	},
	setState: onTask((book, model, step) => {
		book.set(step.text, step.state, step.project);
		put(model, step, {state: step.state});
	}),
	setPriority: onTask((book, model, step) => {
		book.store.write(setTaskPriorities([{task: step, priority: step.priority}]));
		put(model, step, {priority: step.priority});
	}),
	reword: onTask((book, model, step) => {
		book.store.write(rewordTask(step, step.other));
		const old = model.tasks.get(keyOf(step));
		model.tasks.delete(keyOf(step));
		put(model, {...step, text: step.other}, old);
	}),
	addConvention(book, model, step) {
		book.add('convention', step.text, step.project);
		model.conventions.add(keyOf(step));
	},
	removeConvention(book, model, step) {
		if (model.conventions.delete(keyOf(step))) book.store.write(withdrawEntry({...step, kind: 'convention'}));
	},
	archive: book => book.store.write(archiveSessions),
	tickByHand: onLine((lines, at) => {
		lines[at] = lines[at].replace('[ ]', '[x]');
		return {state: 'done'};
	}),
	deleteByHand: onLine((lines, at) => {
		lines.splice(at, 1);
		return {state: 'dropped'};
	}),
	moveByHand: onLine((lines, at, {priority}) => {
		const [line] = lines.splice(at, 1);
		lines.splice(lines.indexOf(headings[priority]) + 1, 0, line);
		return {priority};
	}),
	addByHand(book, model, step) {
		if (model.tasks.get(`${step.project}: Fix VAT`)?.state === 'open') return;
		book.touch();
		book.replace(active, headings[step.priority], `$&\n- [ ] Fix VAT (projeto: ${step.project})`);
		put(model, {...step, text: 'Fix VAT'}, {state: 'open', priority: step.priority});
	},
};

test('any sequence of commands and hand edits agrees with a simple model, and with an index built from nothing', () => {
	fc.assert(
		fc.property(steps(modelled), sequence => {
			const book = start();
			const model: Model = {tasks: new Map(), conventions: new Set()};
			for (const step of sequence) {
				book.wait(step.seconds);
				modelled[step.action](book, model, step);
				const journal = book.store.read();
				const tasks = journal
					.tasks({states: taskStates})
					.map(task => [keyOf(task), {state: task.state, priority: task.priority}] as const);
				expect({tasks: new Map(tasks), conventions: new Set(journal.entries('convention').map(keyOf))}).toEqual(model);
			}
			expectSameAsFresh(book);
			book.store.close();
		}),
		{numRuns},
	);
});

const onSession = act => (book, _, step) => act(book, book.store.read().sessions()[step.pick % 5], step);
const firstProject = book => book.store.read().projects()[0].name;

/** Every command that can be undone, those whose outcome the model cannot tell included. */
const commands = {
	...Object.fromEntries(Object.entries(modelled).filter(([name]) => !/ByHand|removeConvention/.test(name))),
	addShared: (book, _, {text}) => book.addTask(text),
	saveShared: (book, _, {text, other}) => book.save({pending: [pending(text)], decisions: [other]}),
	decide: (book, _, {text, project}) =>
		book.store.write(addDecision(text, {project}, book.store.read().entries('decision')[0])),
	move: onSession((book, session, {project}) => book.store.write(moveSession(session, project))),
	forget: onSession((book, session) => book.store.write(forgetSession(session))),
	rename: (book, _, {project}) => book.store.write(renameProject(firstProject(book), project)),
	pause: book => book.store.write(setProjectStatus(firstProject(book), 'paused')),
	plan: (book, _, {text, other}) => book.store.write(setNextActions(firstProject(book), [text, other])),
};

test('undoing everything restores the truth files byte for byte, and redoing it all brings them back', () => {
	const odd = foreignSession(120, '2026-03-01', {'Tarefas Pendentes': ['[ ] Fix VAT', 'Ação | já']})
		.trimEnd()
		.replaceAll('\n', '\r\n');
	fc.assert(
		fc.property(steps(commands), sequence => {
			const book = start({'sessions/session-120.md': Buffer.from(`\ufeff${odd}`, 'utf16le')});
			const versions = [book.truth()];
			for (const step of sequence) {
				book.wait(step.seconds);
				commands[step.action](book, {tasks: new Map(), conventions: new Set()}, step);
				if (JSON.stringify(book.truth()) !== JSON.stringify(versions.at(-1))) versions.push(book.truth());
			}
			expectSameAsFresh(book);
			for (const version of versions.slice(0, -1).reverse()) {
				book.store.undo();
				expect(book.truth()).toEqual(version);
			}
			expectSameAsFresh(book);
			for (const _ of versions.slice(1)) book.store.redo();
			expect(book.truth()).toEqual(versions.at(-1));
			book.store.close();
		}),
		{numRuns: Math.ceil(numRuns / 2)},
	);
});

test('with lines typed by hand in between, undoing everything leaves exactly those lines', () => {
	const actions = {...commands, type: null};
	fc.assert(
		fc.property(steps(actions), sequence => {
			const book = start();
			const untouched = start();
			for (const [index, step] of sequence.entries()) {
				book.wait(step.seconds);
				commands[step.action]?.(book, {tasks: new Map(), conventions: new Set()}, step);
				if (step.pick % 3 > 0) continue;
				for (const each of [book, untouched]) each.replace('STANDING.md', '\n', `\n<!-- Typed ${index} -->\n`);
			}
			expect(() => {
				for (;;) book.store.undo();
			}).toThrow('nothing to undo');
			expect(book.truth()).toEqual(untouched.truth());
			for (const each of [book, untouched]) each.store.close();
		}),
		{numRuns: Math.ceil(numRuns / 2)},
	);
});

test('whatever is done to the session files, the index answers as one built from nothing', () => {
	const change = fc.record({
		path: fc.tuple(fc.constantFrom('sessions', 'archive'), fc.constantFrom('001', '002', '003', '002-b', 'x')),
		date: fc.constantFrom('2026-01-01', '2026-01-02', 'sem data'),
		box: fc.constantFrom(
			'[ ] Fix VAT',
			'[x] Fix VAT',
			'[ ] Ship (desde session-002)',
			'[-] fix vat (prioridade: alta)',
			null,
		),
		second: fc.constantFrom('', '**Início:** 09:00 | **Projeto:** shop\n', '**Projeto:** bank\n'),
	});
	fc.assert(
		fc.property(fc.array(change, {minLength: 5, maxLength: 15}), changes => {
			const book = notebook();
			for (const {path, date, box, second} of changes) {
				const file = `${path.join('/session-')}.md`;
				if (box)
					book.write(
						file,
						`# Sessão — ${date}\n${second}## Decisões\n- Ship ${date}\n## Tarefas Pendentes\n- ${box}\n`,
					);
				else fs.rmSync(join(book.dir, file), {force: true});
				book.store.read();
			}
			if (book.has('.')) expectSameAsFresh(book);
			book.store.close();
		}),
		{numRuns},
	);
});
