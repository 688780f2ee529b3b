import fs from 'node:fs';
import {dirname, join} from 'node:path';
import {parse} from 'jsonc-parser';
import {expect, onTestFinished, test} from 'vitest';
import {programWords} from '../../source/connect/hook-command.js';
import {sandbox} from '../helpers/sandbox.js';
import {atHome, homeFiles, hookOf, putAtHome, serverOf} from './helpers.js';

const livedIn = {
	'.claude/settings.json':
		'{\r\n\t"model": "opus",\r\n\t"hooks": {\r\n\t\t"SessionStart": [{"matcher": "startup", "hooks": [{"type": "command", "command": "date"}]}],\r\n\t\t"SessionEnd": []\r\n\t}\r\n}',
	'.claude.json': '\ufeff{"numStartups":12345678901234567890,"mcpServers":{}}',
	'.codex/config.toml':
		'# Mine\nmodel = "gpt-5.4"  # the good one\n\n[mcp_servers.docs]\ncommand = "docs"\nargs = [\n  "--port", # why\n]',
	'.gemini/settings.json':
		'{\n    // Dark, always.\n    "ui": {"theme": "Dracula"} // really\n    /* more soon */\n}\n',
};

function home(files = livedIn) {
	const box = sandbox();
	putAtHome(box, files);
	return box;
}

test('connects every agent found, does nothing the second time, and disconnects to the same bytes', () => {
	const box = home();
	const before = homeFiles(box);
	const output = box.ctx(['connect', '--yes']);
	expect(output).toMatch(/Codex is connected.*\/hooks/);
	expect(box.json(['status']).agents.map(({agent}) => agent)).toEqual(['claude', 'codex', 'gemini']);
	expect(hookOf(box, 'codex', 'SessionEnd').timeout).toBe(3);
	expect(hookOf(box, 'gemini', 'PreCompress').timeout).toBe(10_000);
	expect(parse(atHome(box, '.claude/settings.json')).hooks.SessionStart[0].hooks[0].command).toBe('date');
	expect(atHome(box, '.claude/settings.json')).not.toMatch(/[^\r]\n/);
	expect(atHome(box, '.codex/config.toml')).toContain(livedIn['.codex/config.toml']);
	for (const [path, text] of Object.entries(livedIn)) expect(atHome(box, `${path}.ctx-backup`)).toBe(text);

	const connected = homeFiles(box);
	expect(box.ctx(['connect'])).toContain('Gemini CLI is already connected');
	expect(homeFiles(box)).toEqual(connected);

	box.ctx(['disconnect', '--yes']);
	expect(homeFiles(box)).toEqual(before);
	expect(box.json(['status']).agents).toEqual([]);
});

test('disconnecting keeps what was changed since connecting', () => {
	const box = home();
	box.ctx(['connect', '--yes']);
	putAtHome(box, {
		'.gemini/settings.json': atHome(box, '.gemini/settings.json').replace('Dracula', 'Ayu'),
		'.codex/config.toml': `${atHome(box, '.codex/config.toml')}\n[mcp_servers.ctx.tools.search]\napproval_mode = "approve"\n\n# Trust\n[projects."/a"]\ntrust_level = "trusted"\n`,
	});
	box.ctx(['disconnect', '--yes']);
	expect(atHome(box, '.gemini/settings.json')).toBe(livedIn['.gemini/settings.json'].replace('Dracula', 'Ayu'));
	expect(atHome(box, '.codex/config.toml')).toBe(
		`${livedIn['.codex/config.toml']}\n\n# Trust\n[projects."/a"]\ntrust_level = "trusted"\n`,
	);
});

test('shows the change, and makes none in a dry run or without a yes', () => {
	const box = home();
	const before = homeFiles(box);
	expect(box.ctx(['connect', 'codex', '--dry-run'])).toMatch(/hooks\.json\n {2}\+ SessionStart hook: .* hook start/);
	const unasked = box.run(['connect']);
	expect([unasked.status, unasked.stderr]).toEqual([1, expect.stringContaining('--yes')]);
	expect(homeFiles(box)).toEqual(before);
});

test.each([
	['.gemini/settings.json', '{\n"ui": {},\n}', 'line 3 is not valid JSON'],
	['.gemini/settings.json', '[]', 'does not hold a JSON object'],
	['.gemini/settings.json', '{"hooks": {"SessionEnd": {}}}', '"hooks.SessionEnd" is not a list'],
	['.gemini/settings.json', Buffer.from('{"a": "é"}', 'latin1'), 'not UTF-8'],
	['.codex/config.toml', 'a = 1\nb = ', 'line 2 is not valid TOML'],
	['.codex/config.toml', 'mcp_servers = {docs = {command = "docs"}}', 'one [mcp_servers.NAME] table'],
])('refuses %s holding %s, and changes no file at all', (path, text, reason) => {
	const box = home({...livedIn, [path]: text});
	const before = homeFiles(box);
	const {status, stderr} = box.run(['connect', '--yes']);
	expect(status).toBe(1);
	expect(stderr).toContain(path);
	expect(stderr).toContain(reason);
	expect(homeFiles(box)).toEqual(before);
});

test('takes over hooks written by hand, and leaves alone what only looks like ours', () => {
	const theirs = ['say hi && ctx hook start', 'ctx system check', 'echo "ctx hook start"'];
	const hooks = [...theirs, 'ctx hook start'].map(command => ({type: 'command', command}));
	const box = home({
		'.claude/settings.json': JSON.stringify({hooks: {SessionStart: [{hooks}]}}),
		'.claude.json': JSON.stringify({mcpServers: {ctx: {command: 'ctx', args: ['server']}}}),
	});
	const commands = () =>
		parse(atHome(box, '.claude/settings.json')).hooks.SessionStart.flatMap(group =>
			group.hooks.map(hook => hook.command),
		);
	const servers = () => Object.keys(parse(atHome(box, '.claude.json')).mcpServers);
	box.ctx(['connect', '--yes']);
	expect(commands()).toEqual([...theirs, expect.stringContaining('ctx.cjs')]);
	expect(servers()).toEqual(['ctx', 'context-agent']);
	box.ctx(['disconnect', '--yes']);
	expect([commands(), servers()]).toEqual([theirs, ['ctx']]);
});

test.each([
	'"$HOME/.local/bin/ctx" hook start',
	'~/.local/bin/ctx hook start --agent claude',
	'node "$HOME"/.local/bin/ctx hook start',
	'TZ=UTC ctx hook start',
])('keeps the working hook %s, and changes only its store', command => {
	const box = home({
		'.local/bin/ctx': '',
		'.claude/settings.json': JSON.stringify({hooks: {SessionStart: [{hooks: [{type: 'command', command}]}]}}),
	});
	box.ctx(['connect', 'claude', '--yes']);
	expect(hookOf(box, 'claude', 'SessionStart').command).toBe(command);
	expect(hookOf(box, 'claude', 'SessionEnd').command).toContain('hook end');
	box.ctx(['connect', 'claude', '--yes', '--dir', box.cwd]);
	expect(hookOf(box, 'claude', 'SessionStart').command).toBe(
		command.replace(/hook.*/, `hook start --agent claude --dir ${box.cwd}`),
	);
});

test('replaces a hook written by hand whose program is gone', () => {
	const hooks = [{type: 'command', command: '"$HOME/bin/ctx" hook start'}];
	const box = home({'.claude/settings.json': JSON.stringify({hooks: {SessionStart: [{hooks}]}})});
	expect(box.ctx(['status'])).toContain('bin/ctx is gone');
	box.ctx(['connect', 'claude', '--yes']);
	expect(hookOf(box, 'claude', 'SessionStart').command).toContain('ctx.cjs');
});

test.each([
	['.claude/settings.json', '../dotfiles/settings.json', 'dotfiles/settings.json'],
	['.claude', 'dotfiles/claude', 'dotfiles/claude/settings.json'],
])('keeps %s a link although nothing is there yet', (path, target, written) => {
	const box = home({});
	const link = join(box.home, path);
	fs.mkdirSync(dirname(link), {recursive: true});
	fs.symlinkSync(target, link);
	box.ctx(['connect', 'claude', '--yes']);
	expect(atHome(box, written)).toContain('hook start');
	box.ctx(['disconnect', 'claude', '--yes']);
	expect([fs.readlinkSync(link), fs.existsSync(join(box.home, written))]).toEqual([target, false]);
});

test('connecting to another store replaces the commands, and keeps the first backup', () => {
	const box = home();
	const before = homeFiles(box);
	const other = join(box.root, 'other');
	box.ctx(['connect', '--yes']);
	box.ctx(['connect', '--yes'], {env: {CONTEXT_AGENT_DATA: other}});
	expect(parse(atHome(box, '.gemini/settings.json')).hooks.SessionStart).toHaveLength(1);
	expect(serverOf(box, 'codex').args.slice(1)).toEqual(['mcp', '--dir', other]);
	expect(box.ctx(['status'])).toContain(`Codex (to ${other})`);
	box.ctx(['disconnect', '--yes']);
	expect(homeFiles(box)).toEqual(before);
});

test('follows the variables that move an agent’s folder, and a linked settings file', () => {
	const box = home({'dotfiles/settings.json': '{}\n'});
	const link = join(box.home, 'c/settings.json');
	fs.mkdirSync(dirname(link));
	fs.symlinkSync('../dotfiles/settings.json', link);
	const env = {CLAUDE_CONFIG_DIR: dirname(link), CODEX_HOME: join(box.home, 'x'), GEMINI_CLI_HOME: join(box.home, 'g')};
	for (const agent of ['claude', 'codex', 'gemini']) box.ctx(['connect', agent, '--yes'], {env});
	expect(Object.keys(homeFiles(box))).toEqual(
		expect.arrayContaining(['c/.claude.json', 'x/hooks.json', 'x/config.toml', 'g/.gemini/settings.json']),
	);
	expect(atHome(box, 'dotfiles/settings.json')).toContain('hook start');
});

test('says when hooks are turned off, when no agent is found, and when the name is wrong', () => {
	const box = home({});
	expect(box.run(['connect', '--yes'])).toMatchObject({
		status: 1,
		stderr: expect.stringContaining('ctx connect claude'),
	});
	expect(box.run(['connect', 'codx'])).toMatchObject({status: 2, stderr: expect.stringContaining('codex')});
	putAtHome(box, {'.codex/config.toml': '[features]\nhooks = false\n'});
	expect(box.ctx(['connect', '--yes'])).toContain('take features.hooks out of');
});

test('status says when the program that the hooks start is gone', () => {
	const box = home({});
	const node = join(box.root, 'node-18/bin/node');
	box.ctx(['connect', 'claude', '--yes']);
	putAtHome(box, {'.claude/settings.json': atHome(box, '.claude/settings.json').replaceAll(process.execPath, node)});
	expect(box.ctx(['status'])).toContain(`${node} is gone; run \`ctx connect claude\``);
});

test('names Homebrew’s Node by the link that outlasts an upgrade', () => {
	const box = home({'brew/Cellar/node@20/20.1.0/bin/node': '', 'brew/opt/.keep': ''});
	fs.symlinkSync('../Cellar/node@20/20.1.0', join(box.home, 'brew/opt/node@20'));
	const {execPath} = process;
	onTestFinished(() => {
		process.execPath = execPath;
	});
	process.execPath = join(box.home, 'brew/Cellar/node@20/20.1.0/bin/node');
	expect(programWords()[0]).toBe(join(box.home, 'brew/opt/node@20/bin/node'));
});
