import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import {join} from 'node:path';
import {writeTranscripts} from './agents-home.js';
import {addRepository} from './repository.js';
import {createSubject, program} from './subject.js';
import {ratioTo, ratioToNode} from './timing.js';

const rounds = 21;

const reading = (args, expected) => subject => ratioToNode(subject, rounds, () => subject.time(args, {expected}));

const question = 'why did we move the invoice queue to postgres?';

/** One of each kind that takes its own way through the search. */
export const queries = ({history}) => ['the', 'webhook retry', 'webhok retyr', history.sessions[0].files[0], question];

const searching = query => reading(['search', query], /session-\d+/);

async function slowestSearch(subject) {
	const ratios = [];
	for (const query of queries(subject)) if (query !== question) ratios.push(await searching(query)(subject));
	return ratios.sort((one, other) => other.figure - one.figure)[0];
}

function hookStart(subject, prepare = () => {}) {
	const input = JSON.stringify({
		session_id: 'bench',
		cwd: subject.cwd,
		hook_event_name: 'SessionStart',
		source: 'startup',
	});
	return ratioToNode(subject, rounds, round => {
		prepare(round);
		return subject.time(['hook', 'start'], {input, expected: /additionalContext/});
	});
}

/** Each round is another conversation, so that it is told the same again. */
const hookPrompt = (promptFor, expected) => subject => {
	const prompt = promptFor(subject);
	return ratioToNode(subject, rounds, round => {
		const input = JSON.stringify({session_id: `bench-${prompt.length}-${round}`, cwd: subject.cwd, prompt});
		return subject.time(['hook', 'prompt'], {input, expected});
	});
};

const decisionsOf = ({history, project}) =>
	history.sessions.filter(session => session.project === project.name).flatMap(({decisions}) => decisions);

/** The latest that is recalled: most generated ones have only common words. Asked whole, it would be the note itself. */
function aboutDecision(subject) {
	const wordsOf = decision => decision.match(/[\w.]{5,}/g) ?? [];
	const prompts = decisionsOf(subject).map(one => `why did we ${wordsOf(one).slice(0, 6).reverse().join(' ')}?`);
	return prompts.slice(-60).findLast(prompt => {
		const input = JSON.stringify({cwd: subject.cwd, prompt});
		return execFileSync(process.execPath, [program, 'hook', 'prompt'], {env: subject.env, input}).length > 0;
	});
}

const pastedMegabyte = subject => `${decisionsOf(subject).slice(0, 50).join('\n')}\n`.repeat(1000).slice(0, 1e6);

/** The same store in a home of its own, for a row that would disturb the others. */
const twinOf = ({home, history}, name, format) =>
	createSubject(`${home}-${name}`, history.sessions.length, {format, hasConversations: false});

/** Of fifty folders, this one's conversations are saved already, as they are once the hooks have run. */
function hookStartAmongTranscripts(subject) {
	const twin = twinOf(subject, 'transcripts');
	const others = Array.from({length: 49}, (_, number) => join(twin.home, `other-${number}`));
	for (const folder of others) fs.mkdirSync(folder);
	writeTranscripts(twin.home, 100, [twin.cwd]);
	twin.time(['import', '--yes']);
	writeTranscripts(twin.home, 4900, others);
	return hookStart(twin);
}

/** With nothing new git is not started at all, so only the slow case is timed. */
async function hookStartInRepository(subject) {
	const twin = twinOf(subject, 'repository');
	const commit = addRepository(twin);
	twin.time(['load'], {expected: /## Unmerged branches/});
	return hookStart(twin, commit);
}

const load = subject => () => subject.time(['load'], {expected: /session-\d+/});

const loadOfPythonFolder = subject => ratioTo(load(subject), rounds, load(twinOf(subject, 'python', 'python')));

function loadAfterHandEdit(subject) {
	const twin = twinOf(subject, 'edited');
	const path = join(twin.dir, 'ACTIVE_CONTEXT.md');
	const before = fs.readFileSync(path, 'utf8');
	if (!before.includes('- [ ] ')) throw new Error(`${path} has no task to tick.`);
	fs.writeFileSync(path, before.replace('- [ ] ', '- [x] '));
	return ratioTo(load(subject), rounds, load(twin));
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
	{name: '`search` for words, typos or a path', targets: [3, 6], measure: slowestSearch},
	{name: '`search` for a whole question', targets: [4, 8], measure: searching(question)},
	{name: '`status`', targets: [3, 6], measure: reading(['status'], /session-\d+/)},
	{name: '`load`', targets: [3, 6], measure: reading(['load'], /session-\d+/)},
	{name: '`tasks`', targets: [3, 6], measure: reading(['tasks'], /Measure the speed/)},
	{name: '`show`', targets: [3, 6], measure: reading(['show', '500'], /session-500/)},
	{name: '`hook start`', targets: [3, 6], measure: hookStart},
	{name: '`hook start` with 5,000 transcripts', targets: [3.5, 6.5], measure: hookStartAmongTranscripts},
	{name: '`hook start` just after one of 50,000 commits', targets: [4, 7], measure: hookStartInRepository},
	{name: '`hook prompt` that recalls', targets: [4, 6], measure: hookPrompt(aboutDecision, /Recalled by ctx/)},
	{name: '`hook prompt` with 1 MB pasted', targets: [4, 6], measure: hookPrompt(pastedMegabyte)},
	{name: '`load` of a Python-tool folder, over a plain one', targets: [2, 2], measure: loadOfPythonFolder},
	{name: '`load` after a hand edit, over a plain one', targets: [2, 2], measure: loadAfterHandEdit},
	{name: '`task done`', targets: [4.5, 10], measure: taskDone},
	{name: '`new`', targets: [4.5, 10], measure: newSession},
	{name: 'Index built from nothing', targets: [35, 200], measure: indexFromNothing},
];
