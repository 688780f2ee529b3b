import fs from 'node:fs';
import {join} from 'node:path';
import {announcePurge, forgetSession} from '../../changes/forget.js';
import {moveSession} from '../../changes/sessions.js';
import {sessionJson} from '../../formats/json.js';
import {fatesOf} from '../../git/session-fates.js';
import {wrongUsage} from '../../model/errors.js';
import {type Fate, fateLabel} from '../../model/fate.js';
import {findSession, sessionsNamed} from '../../model/find-by-name.js';
import type {SessionSummary} from '../../model/session.js';
import {formatDuration} from '../../model/time.js';
import {forgottenSession, holdsAny, tracesOf} from '../../store/write/purge.js';
import {type Command, yesFlag} from '../frame/command.js';
import {confirm} from '../frame/input.js';
import type {Invocation} from '../frame/invocation.js';
import type {Output} from '../frame/output.js';
import {table} from '../frame/table.js';
import {showConversation} from '../search/conversation.js';
import {sessionLines} from './session-lines.js';

const newestSessions = 20;

const summaryLines = (out: Output, sessions: SessionSummary[], fates: Fate[]) =>
	table(
		out,
		sessions.map(({id, date, project, title, durationMinutes, unreviewed}, index) => [
			[id.replace(/^session-/i, ''), 'bold'],
			[date ?? 'undated', 'dim'],
			[project ?? '', 'cyan'],
			title,
			[durationMinutes ? formatDuration(durationMinutes) : '', 'dim'],
			[fateLabel(fates[index] as Fate), 'dim'],
			[unreviewed ? 'not reviewed' : '', 'yellow'],
		]),
		3,
	);

const olderLines = (out: Output, count: number) =>
	count > 0 ? ['', out.paint(`${count} older not shown; see \`ctx sessions --all\`.`, 'dim')] : [];

async function purge(call: Invocation, typed: string): Promise<void> {
	const {purgeMemory, refreshMemory} = await import('../../connect/memory.js');
	const store = call.store();
	const scope = call.scope(call.journal());
	const isGone = sessionsNamed(call.journal(), typed).length === 0;
	const forgotten = isGone ? forgottenSession(store.dir, typed) : undefined;
	const summary = forgotten ?? findSession(call.journal(), typed, scope);
	confirm(`Erase ${summary.id} for good? This cannot be undone.`, call.has('yes'));
	store.withLock(() => {
		const value = forgotten ?? call.write(forgetSession(summary)).value;
		store.purge(tracesOf(value));
		if (value.transcript) store.receive(announcePurge(value.transcript));
		for (const path of purgeMemory(store.dir, holdsAny([value.id, ...tracesOf(value).texts])))
			call.out.tell(`The agent's own notes in ${path} speak of it too; edit them by hand.`);
		refreshMemory(store.dir, store.read(), call.place());
		if (fs.existsSync(join(store.dir, '.git'))) call.out.tell('What was already synced stays in the history of git.');
		call.out.result(sessionJson(value), () => [`Erased ${value.id}, from the index and the undo history too`]);
	});
}

function move(call: Invocation): void {
	const [typed = '', named = ''] = call.args;
	const project = named.trim() || null;
	const isGlobal = call.has('global');
	// An unset shell variable must not hand a session to every project.
	if (!project && !isGlobal) throw wrongUsage('PROJECT is missing; name one, or give --global for none.');
	if (project && isGlobal) throw wrongUsage('--global and PROJECT contradict each other; give one.');
	call.save(work => {
		const session = findSession(work.journal, typed, isGlobal ? undefined : call.scope(work.journal));
		return moveSession(session, project)(work);
	}, sessionJson);
}

export const sessionCommands: Command[] = [
	{
		name: 'sessions',
		summary: 'List sessions, newest first',
		flags: {limit: {value: 'N', about: `How many (default ${newestSessions})`}, all: {about: 'All of them'}},
		examples: ['ctx sessions', 'ctx sessions --all --project ledger'],
		run(call) {
			if (call.has('all') && call.has('limit')) throw wrongUsage('--all and --limit contradict each other; give one.');
			const limit = call.has('all') ? undefined : (call.count('limit') ?? newestSessions);
			const journal = call.journal();
			const scope = call.scope(journal);
			const found = journal.sessions({scope, limit});
			const sessions = found.map(call.masked);
			const fates = () => fatesOf(journal, call.place(), found);
			call.out.list(sessions, {
				json: () =>
					fates().map((fate, index) =>
						sessionJson({...call.masked(journal.session(found[index] as SessionSummary)), fate}),
					),
				row: ({id, date, project, durationMinutes, title}) => [id, date, project, durationMinutes, title],
				lines: () => [
					...summaryLines(call.out, sessions, fates()),
					...olderLines(call.out, journal.countSessions({scope}) - sessions.length),
				],
				empty: 'No sessions yet; write one with `ctx new`, or bring in your agents’ with `ctx import`.',
			});
		},
	},
	{
		name: 'show',
		args: 'ID',
		summary: 'Print a session: 7, 007, session-007 or last',
		flags: {
			conversation: {about: 'Print what was said in it, instead of its notes'},
			turn: {value: 'N', about: 'Only this turn of the conversation'},
			trace: {value: 'TEXT', about: 'Only the turn that this line of the notes likely came from'},
			noise: {about: 'Add the scraps of tool output that an old session may hold'},
		},
		examples: ['ctx show last', 'ctx show 7 --conversation', 'ctx show 7 --turn 3', 'ctx show 7 --json'],
		run(call) {
			const journal = call.journal();
			const summary = findSession(journal, call.args[0] ?? '', call.scope(journal));
			if (call.has('conversation') || (call.text('turn') ?? call.text('trace')) !== undefined)
				return showConversation(call, journal, summary);
			const session = call.masked(journal.session(summary));
			const [fate] = call.masked(fatesOf(journal, call.place(), [session]));
			call.out.result(sessionJson({...session, fate}), () =>
				sessionLines(call.out, session, {withNoise: call.has('noise'), fate}),
			);
		},
	},
	{
		name: 'move',
		isForPeople: true,
		args: 'ID [PROJECT]',
		summary: 'Move a session, with its tasks, to another project',
		flags: {global: {about: 'Move it out of its project, so that every project’s agent sees it'}},
		examples: ['ctx move last storefront'],
		run: move,
	},
	{
		name: 'forget',
		isForPeople: true,
		args: 'ID',
		summary: 'Remove a session; its transcript is never captured again',
		flags: {purge: {about: 'Leave no trace on this machine, also of a session that was forgotten before'}, ...yesFlag},
		examples: ['ctx forget 7', 'ctx forget last --purge --yes'],
		run(call) {
			const [typed = ''] = call.args;
			if (call.has('purge')) return purge(call, typed);
			const {summary, value} = call.write(work =>
				forgetSession(findSession(work.journal, typed, call.scope(work.journal)))(work),
			);
			call.out.result(sessionJson(value), () => [`${summary}; \`ctx undo\` brings it back`]);
		},
	},
];
