import type {Agent} from '../../agents/agent.js';
import {agents} from '../../agents/all.js';
import {handoverCommand, resumeCommand} from '../../capture/resume.js';
import {findSession} from '../../model/find-by-name.js';
import type {Journal} from '../../model/journal.js';
import type {Scope} from '../../model/project.js';
import type {SessionSummary} from '../../model/session.js';
import {runProgram} from '../../system/programs.js';
import {requireAgent} from '../agents/agent-name.js';
import type {Invocation} from '../frame/invocation.js';

const startable = agents.filter((agent): agent is Agent & Required<Pick<Agent, 'start'>> => agent.start !== undefined);

/** `last` passes over what `ctx add` began, which holds a line or two and no conversation. */
function sessionToResume(journal: Journal, typed: string, scope?: Scope): SessionSummary {
	const recent = typed.toLowerCase() === 'last' ? journal.sessions({scope, limit: 50}) : [];
	return recent.find(({transcript, openKey}) => transcript || !openKey) ?? findSession(journal, typed, scope);
}

export function resume(call: Invocation): void {
	const {out} = call;
	const journal = call.journal();
	const named = call.text('in');
	const agent = named === undefined ? undefined : requireAgent(named, startable);
	const session = sessionToResume(journal, call.args[0] ?? '', call.scope(journal));
	const found = agent ? handoverCommand(journal, session, agent, call.place()) : resumeCommand(call.store(), session);
	const {command, args, cwd} = found;
	if (call.has('dry-run') || out.wantsJson) {
		out.result(found, () => `${[command, ...args].join(' ')}  (in ${cwd})`.split('\n').map(line => out.paint(line)));
		return;
	}

	call.store().close();
	// Ctrl-C is the agent's to handle.
	process.on('SIGINT', () => {});
	call.exitCode = runProgram(found) ?? 1;
}
