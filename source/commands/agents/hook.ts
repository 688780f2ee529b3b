import {homedir} from 'node:os';
import {hookedAgents} from '../../agents/all.js';
import {isOff, noteIfClientIsOff} from '../../capture/off.js';
import {rememberWorktree} from '../../capture/worktrees.js';
import {logHookFailure} from '../../connect/failures.js';
import {givenJob, inBackground} from '../../hooks/background.js';
import {placeOfConversation} from '../../hooks/conversation-place.js';
import {endHook} from '../../hooks/end.js';
import {isFirstToSpeak} from '../../hooks/once.js';
import {type Hook, payloadOf, readInput} from '../../hooks/payload.js';
import {promptHook} from '../../hooks/prompt.js';
import {startHook} from '../../hooks/start.js';
import {errorMessage, wrongUsage} from '../../model/errors.js';
import {oneLine} from '../../model/text.js';
import {locateStore} from '../../store/locate.js';
import {attempt} from '../../system/files.js';
import {isSqliteUnavailable} from '../../system/sqlite.js';
import {type Invocation, workingFolder} from '../frame/invocation.js';
import {isTerminal, writeTo} from '../frame/output.js';
import {requireAgent} from './agent-name.js';

/** Only a person at a terminal is told at once: an agent may take standard error for the hook's answer. */
function report(dir: string, hook: string, error: unknown): void {
	logHookFailure(dir, hook, error);
	if (isTerminal(2)) writeTo(2, `${oneLine(errorMessage(error))}\n`);
}

async function runHook(call: Invocation, command: string, act: (hook: Hook) => Promise<void>): Promise<void> {
	if (call.has('project')) throw wrongUsage('A hook serves the project of the agent’s folder; leave out --project.');
	const named = requireAgent(call.text('agent') ?? hookedAgents[0]?.name ?? '', hookedAgents);
	const given = isTerminal(0) ? {} : await readInput();
	const agent = hookedAgents.find(({setup}) => setup.hooks.isCaller?.(given ?? {})) ?? named;
	const payload = payloadOf(agent, given ?? {});
	const place = placeOfConversation(agent, payload, payload.folder ?? workingFolder());
	const location = locateStore(call.text('dir'), (place.isGone && place.repository) || place.folder);
	const name = `${command} (${agent.name})`;
	if (!given) report(location.dir, name, 'Its input was not the JSON object that an agent sends.');
	try {
		const {conversation, cause} = payload;
		// At the end hook its terminal may be gone, and another have come.
		if (conversation && command !== 'hook end')
			noteIfClientIsOff(agent, conversation, place.folder, command === 'hook start' && cause !== 'compact');
		if (isOff(conversation ?? (payload.transcript && agent.identify?.(payload.transcript, [])?.id))) return;
		rememberWorktree(location.dir, place);
		await act({name, agent, payload, location, place});
	} catch (error) {
		report(location.dir, name, error);
	}
}

const withoutSqlite = (error: unknown) =>
	`ctx is neither briefing nor saving. ${errorMessage(error)} Then run \`ctx connect\`, so that the hooks use that Node.`;

export const hookStart = (call: Invocation): Promise<void> =>
	runHook(call, 'hook start', async hook => {
		const deliver = (output?: string) => output && isFirstToSpeak('start', hook) && call.out.lines([output]);
		await startHook(hook, deliver).catch(error => {
			// The commands that would show the log cannot run either.
			if (isSqliteUnavailable(error)) deliver(hook.agent.setup.hooks.notice?.(withoutSqlite(error)));
			throw error;
		});
	});

export const hookPrompt = (call: Invocation): Promise<void> =>
	runHook(call, 'hook prompt', async hook => {
		const output = !call.has('no-recall') && isFirstToSpeak('prompt', hook) && promptHook(hook);
		if (output) call.out.lines([output]);
	});

export async function hookEnd(call: Invocation): Promise<void> {
	const job = givenJob();
	if (!job) return runHook(call, 'hook end', endHook);
	const next = await (await import('../../hooks/job.js')).runJob(call.location().dir, job);
	if (next) await inBackground(call.location().dir, next, 0);
}

/** For a failure before the hook knew its store, such as a wrong flag. */
export function rescueHook(error: unknown, argv: string[]): void {
	const words = argv.flatMap(word => /^(--dir)=(.*)/s.exec(word)?.slice(1) ?? word);
	const named = words.find((word, index) => words[index - 1] === '--dir' && /^[^-]/.test(word));
	const name = ['hook', ...words.filter(word => ['start', 'prompt', 'end'].includes(word)).slice(0, 1)].join(' ');
	const reportFrom = (folder: () => string) => attempt(() => report(locateStore(named, folder()).dir, name, error));
	if (!reportFrom(workingFolder)) reportFrom(homedir);
}
