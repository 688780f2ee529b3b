import {commandPrefix} from '../connect/hook-command.js';
import type {Request, Result} from '../interface/start.js';
import {Refusal} from '../model/errors.js';
import type {Command} from './frame/command.js';
import type {Invocation} from './frame/invocation.js';
import {isTerminal, writeTo} from './frame/output.js';
import {statusCommand} from './journal/status.js';

export const hasScreen = (): boolean => isTerminal(0) && isTerminal(1) && process.env.TERM !== 'dumb';

/** Somebody is watching an open interface, so it gives up on a held lock sooner than a command does. */
const lockTimeout = 10_000;

export async function showInterface(call: Invocation, request: Request): Promise<Result> {
	if (request.show !== 'demo') request.store.options.lockTimeout = lockTimeout;
	const {startInterface} = await import('../interface/start.js');
	const result = await startInterface(request);
	call.exitCode = result.exitCode;
	return result;
}

/** For an open interface, which has started this process. */
async function printOverview(call: Invocation, question: string): Promise<void> {
	if (call.has('as-agent')) throw new Refusal('CTX_OVERVIEW is for the interface; unset it.');
	const {overview} = await import('../connect/overview.js');
	writeTo(1, JSON.stringify(overview(call.store(), call.place(), JSON.parse(question))));
}

/** What `ctx` alone does. */
export const mainCommand: Command = {
	name: '',
	summary: 'Open the interface; without a terminal, print the status',
	examples: ['ctx demo', 'ctx search webhook retry', 'ctx task add "Rotate the staging keys" --priority high'],
	async run(call, groups) {
		if (process.env.CTX_OVERVIEW) return printOverview(call, process.env.CTX_OVERVIEW);
		if (!hasScreen() || call.out.wantsJson || call.has('as-agent')) return statusCommand.run(call, groups);
		const store = call.store();
		await showInterface(call, {
			show: 'screens',
			store,
			place: call.place(),
			command: commandPrefix(call.location()),
			scope: call.has('project') ? call.scope(store.read()) : undefined,
		});
	},
};

export const demoCommand: Command = {
	name: 'demo',
	summary: 'Open the interface on a throw-away store of invented work',
	examples: ['ctx demo'],
	async run(call) {
		if (!hasScreen()) throw new Refusal('The demo needs a terminal; run it in one, with nothing piped.');
		await showInterface(call, {show: 'demo'});
	},
};
