// Windows is simulated here, from its documentation: nothing of this has run on it.
import childProcess from 'node:child_process';
import fs from 'node:fs';
import {join} from 'node:path';
import {afterEach, beforeEach, expect, onTestFinished, test, vi} from 'vitest';
import {hookLine} from '../../source/connect/hook-command.js';
import {replaceFile} from '../../source/system/files.js';
import {runProgram} from '../../source/system/programs.js';
import {sandbox, writeFile} from '../helpers/sandbox.js';

beforeEach(() => void vi.spyOn(process, 'platform', 'get').mockReturnValue('win32'));
afterEach(() => void vi.restoreAllMocks());

const failWith = code => () => {
	throw Object.assign(new Error(code), {code});
};

test('a file that another program holds for a moment is replaced all the same', () => {
	const box = sandbox({'notes.md': 'old'});
	vi.spyOn(fs, 'renameSync').mockImplementationOnce(failWith('EPERM')).mockImplementationOnce(failWith('EBUSY'));
	replaceFile(join(box.dir, 'notes.md'), 'new');
	expect(box.read('notes.md')).toBe('new');
});

test.each(['EPERM', 'ENOSPC'])('a rename that goes on failing with %s leaves the old file, and no other', code => {
	const box = sandbox({'notes.md': 'old'});
	vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
	const rename = vi.spyOn(fs, 'renameSync').mockImplementation(failWith(code));
	expect(() => replaceFile(join(box.dir, 'notes.md'), 'new')).toThrow(code);
	expect(rename.mock.calls.length > 1).toBe(code === 'EPERM');
	expect([fs.readdirSync(box.dir), box.read('notes.md')]).toEqual([['notes.md'], 'old']);
});

test('an agent is started through its .cmd file, and its arguments stay text', () => {
	const {root} = sandbox();
	writeFile(join(root, 'codex.cmd'), '@node codex.js %*');
	vi.stubEnv('PATH', root).stubEnv('PATHEXT', '.exe;.cmd');
	onTestFinished(() => void vi.unstubAllEnvs());
	const spawn = vi.spyOn(childProcess, 'spawnSync').mockReturnValue({status: 0});
	expect(runProgram({command: 'codex', args: ['resume', 'a & b']})).toBe(0);
	const [shell, words] = spawn.mock.calls[0];
	expect([shell, words.at(-2)]).toEqual(['cmd.exe', '/c']);
	expect(words.at(-1)).toMatch(/codex\.cmd.*resume.*"a\^* \^*&\^* b\^*"/);
});

test.each([
	['C:\\Program Files\\nodejs\\node.exe', 'D:\\My notes', /^node \S+ hook start --dir "D:\/My notes"$/],
	['C:\\tools\\node.exe', 'D:\\$notes', /^C:\/tools\/node.exe \S+ hook start --dir 'D:\/\$notes'$/],
	['C:\\tools\\node.exe', 'D:\\a,b', / --dir "D:\/a,b"$/],
])('a hook line for %s and %s is a command to both PowerShell and Git Bash', (node, dir, line) => {
	const {execPath} = process;
	onTestFinished(() => void Object.assign(process, {execPath}));
	process.execPath = node;
	expect(hookLine(['hook', 'start', '--dir', dir])).toMatch(line);
});
