import fs from 'node:fs';
import {join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {sandbox} from '../helpers/sandbox.js';
import {agents, atHome, conversation, homeFiles, mcpClient, putAtHome, serverOf, settings} from './helpers.js';

const decision = 'Sign webhooks with HMAC, because the partner does not take mTLS';
const question = 'why did we choose HMAC?';
const off = {CTX_OFF: '1'};

function connected(agent) {
	const box = sandbox();
	const cwd = box.repository('ledger');
	box.ctx(['connect', agent, '--yes']);
	box.ctx(['new', '--topic', 'Signing', '--decision', decision], {cwd});
	return {box, cwd, talk: (env = {}) => conversation(box, agent, cwd, env)};
}

describe.each(agents)('%s', agent => {
	test('is reminded at a prompt', () => {
		expect(connected(agent).talk().ask(question)).toContain(decision);
	});

	test('with CTX_OFF=1 at the start only, a conversation is told nothing and never saved', async () => {
		const {box, cwd, talk} = connected(agent);
		const before = box.markdown();
		const env = {...off};
		const hidden = talk(env);
		expect(hidden.start()).toBe('');
		env.CTX_OFF = '';
		hidden.work('Plan the surprise party', 'Order the cake');
		expect(hidden.ask(question)).toBe('');
		const server = await mcpClient(box, cwd, {agent, server: serverOf(box, agent)});
		for (const [tool, values] of [['add_task', {text: 'Order the cake'}], ['briefing']])
			expect(await server.attempt(tool, values)).toEqual({isError: true, text: expect.stringContaining('CTX_OFF')});
		await hidden.end();

		expect(talk().start()).toContain(decision);
		box.ctx(['import', '--yes']);
		for (const args of [['save'], ['save', '--session', hidden.path]])
			expect(box.run(args, {cwd}).stderr).toContain('CTX_OFF');
		expect(box.json(['status'], {cwd})).toMatchObject({now: null, lastHookFailure: null});
		expect(box.markdown()).toEqual(before);
	});
});

test('a saved conversation that is resumed with CTX_OFF=1 gains nothing, nor do its commands write', async () => {
	const {box, cwd} = connected('claude');
	const env = {CTX_OFF: ''};
	const one = conversation(box, 'claude', cwd, env);
	one.work('Make the webhooks survive a deploy', 'Retry failed webhooks');
	await one.end();
	const before = box.markdown();
	expect(JSON.stringify(before)).toContain('Retry failed webhooks');
	env.CTX_OFF = '1';
	one.start({source: 'resume'});
	one.work('Plan the surprise party', 'Order the cake');
	for (const own of [off, {CLAUDE_CODE_SESSION_ID: one.id}])
		for (const args of [['task', 'add', 'Order the cake'], ['load']])
			expect(box.run([...args, '--as-agent'], {cwd, env: own})).toMatchObject({status: 1, stdout: ''});
	box.run(['import', '--yes']);
	box.run(['save'], {cwd});
	expect(box.markdown()).toEqual(before);
});

test('Gemini CLI is briefed at the first prompt after /clear, and only then', () => {
	const {talk} = connected('gemini');
	const [started, cleared] = [talk(), talk()];
	started.start();
	cleared.start({source: 'clear'});
	expect([started.ask('yes'), cleared.ask('yes'), cleared.ask(question)]).toEqual([
		'',
		expect.stringContaining(decision),
		'',
	]);
});

describe('connect', () => {
	const read = (box, agent) => JSON.parse(atHome(box, settings[agent].hooks));

	test.each([
		'{"permissions":{"allow":["Bash(ls)"]}}',
		'{"permissions":{"allow":["mcp__ctx"]}}',
		'{"permissions":{"allow":[]}}',
	])('allows ctx’s tools and says so, and disconnect restores %s', text => {
		const box = sandbox();
		putAtHome(box, {[settings.claude.hooks]: text, [settings.gemini.hooks]: '{}'});
		const before = homeFiles(box);
		expect(box.ctx(['connect', '--yes'])).toMatch(/run without asking: trust = true.*said to another agent/s);
		expect(read(box, 'claude').permissions.allow.filter(rule => rule === 'mcp__ctx')).toHaveLength(1);
		expect(serverOf(box, 'gemini').trust).toBe(true);
		box.ctx(['disconnect', '--yes']);
		expect(homeFiles(box)).toEqual(before);
	});

	test('does not allow another tool that is called ctx', () => {
		const box = sandbox();
		putAtHome(box, {[settings.claude.servers]: '{"mcpServers":{"ctx":{"command":"other"}}}'});
		box.ctx(['connect', 'claude', '--yes']);
		expect(read(box, 'claude').permissions.allow).toEqual(['mcp__context-agent']);
	});

	test('a connection of 0.1.0 is said to lack something, unless recall was declined; that choice stands', () => {
		const box = sandbox();
		const original = '{"permissions": {}}';
		putAtHome(box, {[settings.claude.hooks]: original});
		box.ctx(['connect', 'claude', '--yes']);
		const {UserPromptSubmit, ...hooks} = read(box, 'claude').hooks;
		putAtHome(box, {[settings.claude.hooks]: `{"permissions": {}, "hooks": ${JSON.stringify(hooks)}}`});
		const complaints = () =>
			['status', 'doctor'].filter(command => /lacks recall and allowed tools/.test(box.ctx([command])));
		expect(complaints()).toEqual(['status', 'doctor']);

		for (const flags of [['--no-recall'], [], ['--recall'], ['--no-recall']]) {
			box.ctx(['connect', 'claude', '--yes', ...flags]);
			expect(read(box, 'claude').hooks.UserPromptSubmit).toEqual(
				flags[0] === '--recall' ? UserPromptSubmit : undefined,
			);
		}
		expect(complaints()).toEqual([]);
		box.ctx(['disconnect', '--yes']);
		expect(atHome(box, settings.claude.hooks)).toBe(original);
	});
});

test('connect says which agent loses a briefing with its recall', () => {
	const box = sandbox();
	const told = (...words) => {
		const {stdout, stderr} = box.run(['connect', ...words, '--yes']);
		return /not briefed after \/clear/.test(stdout + stderr);
	};
	expect([told('gemini'), told('claude', '--no-recall'), told('gemini', '--no-recall')]).toEqual([false, false, true]);
});

test('resume --in hands another agent the notes and the last turns, which are not saved as the person’s words', async () => {
	const {box, cwd, talk} = connected('claude');
	const first = talk();
	first.work('Make the webhooks survive a deploy, as @docs/plan.md says', 'Retry failed webhooks');
	await first.end();
	const bin = join(box.root, 'bin');
	fs.mkdirSync(bin);
	fs.writeFileSync(join(bin, 'codex'), '#!/bin/sh\npwd; printf %s "$1"', {mode: 0o755});
	const [folder, ...lines] = box.ctx(['resume', '2', '--in', 'codex'], {env: {PATH: bin}}).split('\n');
	const prompt = lines.join('\n');
	expect(folder).toBe(cwd);
	expect(prompt).toMatch(/with Claude Code.*Left to do:\n- Retry failed webhooks.*User: Make the webhooks.* \\@docs/s);
	expect(box.json(['resume', '1', '--in', 'gemini']).args).toEqual([
		'--prompt-interactive',
		expect.stringContaining(decision),
	]);
	expect(box.run(['resume', '1', '--in', 'codx'])).toMatchObject({status: 2, stderr: expect.stringContaining('codex')});

	for (const agent of agents) {
		const next = conversation(box, agent, cwd);
		next.work(prompt, 'Read the sender');
		next.work(`Add a dead letter queue\n${talk().ask(question)}`, 'Add the queue');
		const {id} = box.json(['save', '--session', next.path]);
		const kept = box.ctx(['show', id, '--conversation']) + box.ctx(['show', id]);
		expect(kept).toContain('dead letter');
		expect(kept).not.toMatch(/survive a deploy|HMAC|handover/);
	}
});
