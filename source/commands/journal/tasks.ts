import {acceptOffers} from '../../changes/offers.js';
import {requireOwn} from '../../changes/target-project.js';
import {addTask, addTaskNote, rewordTask, setTaskDue, setTaskPriorities, setTaskState} from '../../changes/tasks.js';
import {tasksAmong} from '../../connect/gather-offers.js';
import {shellLine} from '../../connect/hook-command.js';
import {looksDone} from '../../connect/looks-done.js';
import {openOffers} from '../../connect/now.js';
import {taskJson} from '../../formats/json.js';
import {priorityWords} from '../../formats/vocabulary.js';
import {wrongUsage} from '../../model/errors.js';
import {findTask} from '../../model/find-by-name.js';
import type {Journal} from '../../model/journal.js';
import {type Priority, priorities, type Task, type TaskState, taskStates} from '../../model/task.js';
import {counted, quoted, unaccented} from '../../model/text.js';
import {dueDate, localDate} from '../../model/time.js';
import type {Style} from '../../terminal/styles.js';
import {type Command, globalFlag} from '../frame/command.js';
import type {Invocation} from '../frame/invocation.js';
import type {Output} from '../frame/output.js';
import {checkArgumentCount} from '../frame/parse.js';
import {table} from '../frame/table.js';

export const stateMarks: Record<TaskState, string> = {open: '○', unconfirmed: '?', done: '✓', dropped: '✗'};
const groupStyles: Record<string, Style> = {high: 'red', medium: 'yellow', low: 'blue'};

/** Files are read in many more spellings than a command line promises to take. */
const priorityNames = /^(?:high|medium|low|alta|media|baixa)$/;

function priorityOf(typed: string): Priority {
	const priority = priorityNames.test(unaccented(typed)) && priorityWords.read(typed);
	if (!priority) throw wrongUsage(`${quoted(typed)} is not a priority; use high, medium or low.`);
	return priority;
}

const today = () => localDate(new Date());

const linesOfTask = 3;

export const taskLines = (out: Output, tasks: readonly Task[]): string[] =>
	table(
		out,
		tasks.map(({id, state, text, project}) => [[id, 'dim'], stateMarks[state], text, [project ?? '', 'cyan']]),
		2,
		linesOfTask,
	);

/** Under the task's text. */
function detailLines(out: Output, {id, state, due, notes}: Task): string[] {
	const isLate = due !== null && state === 'open' && due <= today();
	const dueLine = due ? [out.paint(`due ${due}`, isLate ? 'red' : 'dim')] : [];
	const noteLines = notes.flatMap(note => note.split('\n')).map(line => out.paint(line, 'dim'));
	return [...dueLine, ...noteLines].map(line => ' '.repeat(id.length + 5) + line);
}

function groupedLines(out: Output, tasks: Task[]): string[] {
	const groups: string[] = tasks.map(({state, priority}) => (state === 'open' ? priority : state));
	return taskLines(out, tasks).flatMap((first, index) => {
		const line = [first, ...detailLines(out, tasks[index] as Task)];
		const group = groups[index] as string;
		if (group === groups[index - 1]) return line;
		const title = out.paint(`${group[0]?.toUpperCase()}${group.slice(1)}`, 'bold', groupStyles[group] ?? 'dim');
		const count = out.paint(String(groups.lastIndexOf(group) - index + 1), 'dim');
		return [...(index > 0 ? [''] : []), `${title} ${count}`, ...line];
	});
}

const named = (call: Invocation, journal: Journal, typed: string, likely?: TaskState[]) =>
	findTask(journal, typed, {...call.reach(journal), likely});

const stateCommand = (
	name: string,
	state: TaskState,
	summary: string,
	examples: string[],
	likely?: TaskState[],
): Command => ({
	name: `task ${name}`,
	args: 'TASK…',
	summary,
	examples,
	run(call) {
		call.save(
			work =>
				setTaskState(
					call.args.map(typed => named(call, work.journal, typed, likely)),
					state,
				)(work),
			tasks => (call.args.length === 1 ? taskJson(tasks[0] as Task) : tasks.map(taskJson)),
		);
	},
});

const tickNamed = stateCommand('done', 'done', 'Tick tasks, each named by its id, its text or a piece of it', [
	'ctx task done "staging keys"',
	'ctx task done --looks-done',
]);

const doneCommand: Command = {
	...tickNamed,
	args: '[TASK…]',
	flags: {'looks-done': {about: 'All that `ctx tasks --looks-done` lists, in one step that can be undone'}},
	run(call, groups) {
		if (!call.has('looks-done')) {
			checkArgumentCount(tickNamed, call.args);
			return tickNamed.run(call, groups);
		}
		if (call.args.length > 0) throw wrongUsage('--looks-done and TASK contradict each other; give one.');
		const offered = openOffers(call.journal(), call.place(), call.scope(call.journal())).filter(
			({kind}) => kind === 'done',
		);
		call.save(acceptOffers(offered), offers => tasksAmong(call.store().read(), offers).map(taskJson));
	},
};

export const taskCommands: Command[] = [
	{
		name: 'tasks',
		aliases: ['task list'],
		summary: 'List open tasks by priority',
		flags: {
			all: {about: 'Add unconfirmed, done and dropped tasks'},
			'looks-done': {about: 'Only leftover todos whose work is over, and tasks that `distill` took for finished'},
		},
		examples: ['ctx tasks', 'ctx tasks --project ledger --all'],
		run(call) {
			const {out} = call;
			const journal = call.journal();
			const scope = call.scope(journal);
			const isOffer = call.has('looks-done');
			if (isOffer && call.has('all')) throw wrongUsage('--all and --looks-done contradict each other; give one.');
			// As in the briefing, an agent is not told to do what was merged.
			const done = call.has('as-agent') && !call.has('all') ? looksDone(journal, call.place(), scope) : [];
			const listed = isOffer
				? tasksAmong(journal, openOffers(journal, call.place(), scope))
				: journal
						.tasks({scope, states: call.has('all') ? taskStates : ['open']})
						.filter(({id}) => !done.some(task => task.id === id));
			const tasks = listed.map(call.masked);
			out.list(tasks, {
				json: () => tasks.map(taskJson),
				row: ({id, priority, state, project, text}) => [id, priority, state, project, text],
				lines: () =>
					isOffer
						? [
								...taskLines(out, tasks),
								'',
								out.paint(
									`\`${shellLine(['ctx', 'task', 'done', '--looks-done', ...(call.has('project') ? ['--project', `${scope?.project}`] : [])])}\` ticks them all.`,
									'dim',
								),
							]
						: groupedLines(out, tasks),
				empty: isOffer
					? 'No task looks done.'
					: `No ${call.has('all') ? '' : 'open '}tasks; add one with \`ctx task add "…"\`.`,
			});
			const waiting =
				out.isTerminal && !out.wantsJson && !call.has('all') && !isOffer ? journal.countTasks(scope).unconfirmed : 0;
			if (waiting > 0)
				out.lines([
					'',
					out.paint(`${counted(waiting, 'unconfirmed task')} not shown; see \`ctx tasks --all\`.`, 'dim'),
				]);
		},
	},
	{
		name: 'task add',
		args: 'TEXT…',
		summary: 'Add a task',
		flags: {
			priority: {value: 'LEVEL', choices: priorities, about: 'high, medium or low; also alta, média, baixa'},
			due: {value: 'DATE', about: 'When it is due: 2026-12-31, today, tomorrow, fri, 3d or 2w'},
			note: {value: 'TEXT', repeats: true, about: 'A note to keep with it'},
			...globalFlag,
		},
		examples: [
			'ctx task add "Rotate the staging keys" --priority high',
			'ctx task add "Renew the certificate" --due fri --note "Ana has the account"',
		],
		run(call) {
			const level = call.text('priority');
			const priority = level === undefined ? undefined : priorityOf(level);
			const typedDue = call.text('due');
			const details = {due: typedDue === undefined ? undefined : dueDate(typedDue, today()), notes: call.texts('note')};
			const {summary, value} = call.masked(
				call.write(work => addTask(call.args.join(' '), call.target(work.journal), priority, details)(work)),
			);
			call.out.result(taskJson(value), () => [
				`${summary} ${call.out.paint(`(${[value.id, value.project, value.due && `due ${value.due}`].filter(Boolean).join(', ')})`, 'dim')}`,
			]);
		},
	},
	doneCommand,
	stateCommand('drop', 'dropped', 'Drop tasks that no longer matter', ['ctx task drop "staging keys"']),
	stateCommand(
		'reopen',
		'open',
		'Open tasks again, or confirm unconfirmed ones',
		['ctx task reopen "staging keys"'],
		['done', 'dropped', 'unconfirmed'],
	),
	{
		name: 'task priority',
		args: 'TASK LEVEL',
		summary: 'Set a task’s priority: high, medium or low',
		examples: ['ctx task priority "staging keys" low'],
		run(call) {
			const [typed = '', level = ''] = call.args;
			const priority = priorityOf(level);
			call.save(
				work => setTaskPriorities([{task: named(call, work.journal, typed), priority}])(work),
				([task]) => taskJson(task as Task),
			);
		},
	},
	{
		name: 'task due',
		args: 'TASK DATE|none',
		summary: 'Set when a task is due: 2026-12-31, today, tomorrow, fri, 3d or 2w',
		examples: ['ctx task due "staging keys" fri', 'ctx task due "staging keys" none'],
		run(call) {
			const [typed = '', date = ''] = call.args;
			const due = dueDate(date, today());
			call.save(
				work => setTaskDue([named(call, work.journal, typed)], due)(work),
				([task]) => taskJson(task as Task),
			);
		},
	},
	{
		name: 'task note',
		args: 'TASK TEXT…',
		summary: 'Add a note to a task',
		examples: ['ctx task note "staging keys" "The old ones expire in March"'],
		run(call) {
			const [typed = '', ...words] = call.args;
			call.save(work => addTaskNote(named(call, work.journal, typed), words.join(' '))(work), taskJson);
		},
	},
	{
		name: 'task edit',
		args: 'TASK TEXT',
		summary: 'Reword a task wherever it is mentioned',
		examples: ['ctx task edit "staging keys" "Rotate all keys"'],
		run(call) {
			const [typed = '', text = ''] = call.args;
			call.save(work => {
				const task = named(call, work.journal, typed);
				requireOwn(work, task);
				return rewordTask(task, text)(work);
			}, taskJson);
		},
	},
];
