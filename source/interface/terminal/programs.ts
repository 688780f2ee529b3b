import {basename} from 'node:path';
import {errorCode, errorMessage, Refusal} from '../../model/errors.js';

export type Program = {command: string; args: string[]; cwd?: string};

/** Runs it in the terminal until it ends, and returns its exit code. */
export function runProgram({command, args, cwd}: Program): number | null {
	const {spawnSync} = process.getBuiltinModule('node:child_process');
	const {status, error} = spawnSync(command, args, {cwd, stdio: 'inherit'});
	if (errorCode(error) === 'ENOENT') throw new Refusal(`${command} is not installed, or not on the PATH.`);
	if (error) throw new Refusal(`${command} could not be started: ${errorMessage(error)}.`);
	return status;
}

export const editorName = (): string =>
	process.env.VISUAL || process.env.EDITOR || (process.platform === 'win32' ? 'notepad' : 'vi');

/** The user's setting is a command line, as for git. The path stays an argument, whatever it holds. */
export function editorAt(path: string, line?: number): Program {
	const editor = editorName();
	if (process.platform === 'win32') return {command: 'cmd', args: ['/c', editor, path]};
	const takesLine = /^(?:n?vim?|nano|emacs(?:client)?|micro|kak|hx|joe)$/.test(basename(editor.split(' ')[0] ?? ''));
	return {
		command: 'sh',
		args: ['-c', `${editor} "$@"`, 'sh', ...(takesLine && line !== undefined ? [`+${line + 1}`] : []), path],
	};
}
