import fs from 'node:fs';
import {join} from 'node:path';
import {ratioToNode} from './timing.js';

const rounds = 21;

const reading = (args, expected) => subject => ratioToNode(subject, rounds, () => subject.time(args, {expected}));

const question = 'why did we move the invoice queue to postgres?';

/** One of each kind that takes its own way through the search. */
export const queries = ({history}) => ['the', 'webhook retry', 'webhok retyr', history.sessions[0].files[0], question];

const searching = query => reading(['search', query], /session-\d+/);

async function slowestSearch(subject) {
	const ratios = [];
	for (const query of queries(subject)) if (query !== question) ratios.push(await searching(query)(subject));
	return Math.max(...ratios);
}

function hookStart(subject) {
	const input = JSON.stringify({
		session_id: 'bench',
		cwd: subject.cwd,
		hook_event_name: 'SessionStart',
		source: 'startup',
	});
	return ratioToNode(subject, rounds, () => subject.time(['hook', 'start'], {input, expected: /additionalContext/}));
}

/** The newest urgent tasks, so that each one leaves the derived files. */
function taskDone(subject) {
	const tasks = subject.history.projects.flatMap(({open}) =>
		open.filter(({priority}) => priority === 'alta').slice(-6),
	);
	return ratioToNode(subject, rounds, round => subject.time(['task', 'done', tasks[round].text]));
}

const newSession = subject =>
	ratioToNode(subject, rounds, round =>
		subject.time([
			'new',
			...['--topic', `Retries, part ${round}`],
			...['--decision', `Retry ${round} times with jitter, because the partner limits bursts`],
			...['--task-high', `Alert after ${round} failed deliveries`],
			...['--file', 'src/webhooks/sender.ts'],
		]),
	);

const indexFromNothing = subject =>
	ratioToNode(subject, 5, () => {
		fs.rmSync(join(subject.dir, 'context.db'));
		return subject.time(['search', 'webhook'], {expected: /session-\d+/});
	});

export const commandRows = [
	{name: '`search` for words, typos or a path', targets: [2.5, 6], measure: slowestSearch},
	{name: '`search` for a whole question', targets: [2.5, 6], measure: searching(question)},
	{name: '`status`', targets: [2.5, 6], measure: reading(['status'], /session-\d+/)},
	{name: '`load`', targets: [2.5, 6], measure: reading(['load'], /session-\d+/)},
	{name: '`tasks`', targets: [2.5, 6], measure: reading(['tasks'], /Measure the speed/)},
	{name: '`show`', targets: [2.5, 6], measure: reading(['show', '500'], /session-500/)},
	{name: '`hook start`', targets: [2.5, 6], measure: hookStart},
	{name: '`task done`', targets: [4, 10], measure: taskDone},
	{name: '`new`', targets: [4, 10], measure: newSession},
	{name: 'Index built from nothing', targets: [20, 150], measure: indexFromNothing},
];
