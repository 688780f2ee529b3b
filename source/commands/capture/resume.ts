import {resumeCommand} from '../../capture/resume.js';
import {errorCode, errorMessage, Refusal} from '../../model/errors.js';
import {findSession} from '../../model/lookup.js';
import type {Invocation} from '../frame/invocation.js';

export function resume(call: Invocation): void {
	const {out} = call;
	const journal = call.journal();
	const found = resumeCommand(call.store(), findSession(journal, call.args[0] ?? '', call.scope(journal)));
	const {command, args, cwd} = found;
	if (call.has('dry-run') || out.wantsJson) {
		out.result(found, () => [out.paint(`${[command, ...args].join(' ')}  (in ${cwd})`)]);
		return;
	}

	call.store().close();
	// Ctrl-C is the agent's to handle.
	process.on('SIGINT', () => {});
	const {spawnSync} = process.getBuiltinModule('node:child_process');
	// On Windows the agents are batch files, which only a shell starts.
	const {status, error} = spawnSync(command, args, {cwd, stdio: 'inherit', shell: process.platform === 'win32'});
	if (errorCode(error) === 'ENOENT')
		throw new Refusal(`\`${command}\` is not on your PATH; install it, and try again.`);
	if (error) throw new Refusal(`\`${command}\` could not be started (${errorMessage(error)}); check its installation.`);
	call.exitCode = status ?? 1;
}
