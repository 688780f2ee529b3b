import {dirname} from 'node:path';
import {programPath} from '../connect/hook-command.js';
import type {Job} from './job.js';

const jobVariable = 'CTX_HOOK_JOB';

export const millisecondsLeft = (deadline: number): number => Math.max(0, deadline - process.uptime() * 1000);

/** Set in a process that `inBackground` started. */
export const givenJob = (): Job | null => JSON.parse(process.env[jobVariable] || 'null');

/**
 * Runs a job in a process that outlives this one and the agent, and waits for it until this one is `deadline`
 * milliseconds old. So a held lock, a cold index or a huge transcript delays the saving, and never the agent.
 */
export function inBackground(dir: string, job: Job, deadline: number): Promise<void> {
	const {spawn} = process.getBuiltinModule('node:child_process');
	return new Promise((resolve, reject) => {
		const child = spawn(process.execPath, [programPath(), 'hook', 'end', '--dir', dir], {
			// Not the agent's folder, which may be a worktree that it is about to remove.
			cwd: dirname(programPath()),
			env: {...process.env, [jobVariable]: JSON.stringify(job)},
			detached: true,
			windowsHide: true,
			stdio: 'ignore',
		});
		const timer = setTimeout(resolve, millisecondsLeft(deadline));
		const settle = (error?: Error) => {
			clearTimeout(timer);
			if (error) reject(error);
			else resolve();
		};
		child.on('error', settle).on('exit', (code, signal) => {
			settle(code === 0 ? undefined : new Error(`The process that saves was ended by ${signal ?? `code ${code}`}.`));
		});
		child.unref();
	});
}
