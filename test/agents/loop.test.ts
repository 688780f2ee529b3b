import fs from 'node:fs';
import {dirname, join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {program, sandbox} from '../helpers/sandbox.js';
import {agents, conversation, inShell, mcpClient, serverOf} from './helpers.js';

function connected(agent, ...flags) {
	const box = sandbox();
	const folder = box.repository('acme/ledger');
	box.ctx(['connect', agent, '--yes', ...flags], {cwd: folder});
	return {box, folder, talk: (cwd = folder) => conversation(box, agent, cwd)};
}

describe.each(agents)('%s', agent => {
	test('a task of one session is in the next one’s briefing, in a worktree too, and in no other project’s', async () => {
		const {box, folder, talk} = connected(agent);
		const first = talk();
		expect(first.start()).toBe('');
		first.work('Make the webhooks survive a deploy', 'Retry failed webhooks');
		await first.end();

		const worktree = join(box.root, 'ledger-fix');
		box.git(folder, 'worktree', 'add', worktree);
		for (const place of [folder, worktree]) expect(talk(place).start()).toMatch(/\[\w{7}\] Retry failed webhooks/);
		for (const place of [box.repository('globex/ledger'), box.cwd]) expect(talk(place).start()).toBe('');
		expect(box.json(['status'])).toMatchObject({sessions: 1, lastHookFailure: null});
	});

	test('what it records and what the hooks capture, around a compaction, are one session', async () => {
		const {box, folder, talk} = connected(agent);
		const server = await mcpClient(box, folder, {agent, server: serverOf(box, agent)});
		const one = talk();
		one.work('Sign the webhooks', 'Rotate the signing key');
		await one.use(server, 'record_decision', {text: 'Sign with HMAC'});
		await one.compact();
		expect(one.start({source: 'compact'})).toMatch(/^(?=.*Sign with HMAC)(?=.*Rotate the signing key)/s);
		await one.use(server, 'add_task', {text: 'Tell the partner'});
		await one.end();
		await one.end();

		const sessions = box.json(['sessions']);
		expect(sessions).toMatchObject([{agent, topics: ['Sign the webhooks'], decisions: ['Sign with HMAC']}]);
		expect(sessions[0].pending.map(({text}) => text).sort()).toEqual(['Rotate the signing key', 'Tell the partner']);
	});

	// The hook waits only so long for the saving, which a very busy machine may overrun.
	test('what a killed agent left is saved at the next start, in time for its briefing', {retry: 3}, () => {
		const {box, talk} = connected(agent);
		talk().work('Speed up the export', 'Stream the rows');
		talk(box.repository('globex/shop')).work('Count the stock', 'Find the missing crate');
		const old = talk();
		old.work('Set up the repository', 'Choose a licence');
		fs.utimesSync(old.path, new Date(2020, 0), new Date(2020, 0));
		expect(talk().start()).toContain('Stream the rows');
		expect(box.json(['sessions'])).toMatchObject([{topics: ['Speed up the export']}]);
	});
});

test('of two agents at work in one folder, neither takes the other’s notes', async () => {
	const {box, folder, talk} = connected('claude');
	const [recording, silent] = [talk(), talk()];
	recording.work('Sign the webhooks', 'Rotate the key');
	await recording.use(await mcpClient(box, folder), 'record_decision', {text: 'Sign with HMAC'});
	silent.work('Speed up the export', 'Stream the rows');
	await silent.end();
	await recording.end();
	const decisions = Object.fromEntries(box.json(['sessions']).map(({topics, decisions}) => [topics[0], decisions]));
	expect(decisions).toEqual({'Sign the webhooks': ['Sign with HMAC'], 'Speed up the export': []});
});

test('a transcript that does not show the tools’ replies joins its own agent’s notes, and no other’s', async () => {
	const {box, folder, talk} = connected('claude');
	const stranger = `require('child_process').spawnSync(process.execPath, [${JSON.stringify(program)}, 'mcp'], {stdio: 'inherit'})`;
	const others = await mcpClient(box, folder, {server: {command: process.execPath, args: ['-e', stranger]}});
	const own = await mcpClient(box, folder);
	const one = talk();
	one.work('Sign the webhooks', 'Rotate the key');
	await others.call('record_decision', {text: 'Export as CSV'});
	await own.call('record_decision', {text: 'Sign with HMAC'});
	await one.end();
	const topics = Object.fromEntries(box.json(['sessions']).map(({topics, decisions}) => [decisions, topics]));
	expect(topics).toEqual({'Sign with HMAC': ['Sign the webhooks'], 'Export as CSV': []});
});

test('Codex is saved even when it names no transcript', async () => {
	const {box, talk} = connected('codex');
	const one = talk();
	one.work('Speed up the export', 'Stream the rows');
	await one.end({transcript_path: null});
	expect(box.json(['tasks'])).toMatchObject([{text: 'Stream the rows', project: 'ledger'}]);
});

test('Gemini CLI, which announces a compaction before every request, is not saved every time', async () => {
	const {box, talk} = connected('gemini');
	const one = talk();
	one.work('Speed up the export', 'Stream the rows');
	await one.compact();
	const saved = box.truth();
	one.work('Now the import', 'Batch the inserts');
	await one.compact();
	expect(box.truth()).toEqual(saved);
	await one.compact({trigger: 'manual'});
	expect(box.ctx(['tasks'])).toContain('Batch the inserts');
});

test('from a path with spaces and off the PATH, hooks, server and the briefing’s commands keep to the named store', async () => {
	const box = sandbox();
	const folder = box.repository('ledger');
	const installed = join(box.root, 'Ana’s "own" $tools');
	fs.cpSync(dirname(program), join(installed, 'dist'), {recursive: true});
	fs.symlinkSync(join(program, '../../node_modules'), join(installed, 'node_modules'));
	const dir = join(box.root, "the team's notes");
	const words = {NODE: process.execPath, CTX: join(installed, 'dist/ctx.cjs'), CONTEXT_AGENT_DATA: dir};
	expect(inShell(box, '"$NODE" "$CTX" connect codex --yes', folder, {env: words}).status).toBe(0);

	const one = conversation(box, 'codex', folder);
	one.work('Speed up the export', 'Stream the rows');
	await one.use(await mcpClient(box, folder, {server: serverOf(box, 'codex')}), 'add_task', {text: 'Time it'});
	await one.end();
	const briefing = conversation(box, 'codex', folder).start();
	const id = /\[(\w{7})\] Stream the rows/.exec(briefing)[1];
	const commands = [...briefing.matchAll(/`([^`]*--as-agent[^`]*)`/g)].map(([, line]) => line);
	expect(commands.length).toBeGreaterThan(0);
	for (const line of commands) {
		const filled = line
			.replace('WORDS', 'export')
			.replace(/(show.*)ID/, '$1last')
			.replace(/\bID\b/, id);
		expect(inShell(box, filled, folder)).toMatchObject({status: 0, stderr: ''});
	}
	expect(
		box
			.json(['tasks', '--dir', dir])
			.map(({text}) => text)
			.sort(),
	).toEqual(['Time it', 'text']);
	expect(fs.existsSync(box.dir)).toBe(false);
});
