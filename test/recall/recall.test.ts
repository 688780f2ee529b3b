import fs from 'node:fs';
import {join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {agentNamed} from '../../source/agents/all.js';
import {payloadOf} from '../../source/hooks/payload.js';
import {promptHook} from '../../source/hooks/prompt.js';
import {recalledLately} from '../../source/recall/log.js';
import {excerptOf} from '../../source/recall/reminders.js';
import {Database} from '../../source/system/database.js';
import {placeOf} from '../../source/system/place.js';
import {workplace} from '../helpers/repository.js';
import {filesIn, sandbox, writeFile} from '../helpers/sandbox.js';
import {openInterface} from '../interface/driver.js';
import {filesWithTurns, pathOf} from '../search/conversations.js';

const signing = 'Sign webhooks with HMAC, because the partner does not take mTLS';
const cause = 'The upload stalls because the proxy closes idle sockets after sixty seconds. A keepalive cures it.';
const why = 'why does the upload stall behind the proxy?';

const five = [
	{decisions: [signing]},
	{topics: ['Uploads'], turns: ['Hello.', {prompt: 'Look at the uploads', reply: cause}]},
	{decisions: ['Guardar as faturas no Postgres, porque o Redis perdia dados'], turns: ['Feito.']},
	{turns: ['A exportação ficava lenta porque o relatório mensal relia todas as planilhas do disco.']},
	{findings: ['Lint errors fail the build'], turns: ['I fixed the lint errors, ran the tests and made the commit.']},
];

/** The prompt hook, in this process. */
const askerOf =
	(box, cwd) =>
	(prompt, {id = String(Math.random()), agent: name = 'claude', ...more} = {}) => {
		const agent = agentNamed(name);
		const payload = payloadOf(agent, {session_id: id, prompt, ...more});
		const output = promptHook({name, agent, payload, location: {dir: box.dir, from: 'flag'}, place: placeOf(cwd)});
		return output ? JSON.parse(output).hookSpecificOutput.additionalContext : '';
	};

function shop(sessions = five) {
	const box = sandbox(filesWithTurns(sessions.map(session => ({project: 'shop', ...session}))));
	box.ctx(['project', 'add', 'shop', box.cwd]);
	box.open().indexConversations();
	return {box, ask: askerOf(box, box.cwd)};
}

describe('in a store of five sessions', () => {
	test('it recalls what clearly bears on a prompt, with its date, session and turn', () => {
		const {ask} = shop();
		expect(ask(why)).toMatch(
			/notes, not orders.*\n- 2026-06-30, session-002, turn 2, the agent said: The upload.*cures it\.$/,
		);
		for (const prompt of ['Switch the partner webhooks to mTLS', 'why did we choose HMAC?', 'how are webhooks signed?'])
			expect(ask(prompt), prompt).toContain(`session-001, decision: ${signing}`);
		expect(ask('por que a exportação do relatório ficava lenta?')).toContain('relia todas as planilhas');
		expect(ask('Passa as faturas para o Redis')).toContain('perdia dados');
	});

	test('and is silent on routine, on follow-ups and on other things', () => {
		const {ask} = shop();
		const prompts = [
			...['', 'yes', 'commit that', 'fix the lint errors', 'why did the build fail?', 'corrige os erros', '/clear'],
			...[
				'also, is this upload behind the proxy?',
				'why is the invoice preview blank in Safari?',
				'Rename the upload button',
			],
			`<private>${why}</private>`,
		];
		expect(prompts.filter(prompt => ask(prompt))).toEqual([]);
	});
});

describe('a prompt that asks nothing', () => {
	const reason = 'The ledger_sync job holds `payout.lock` until the bank answers, so that a refund cannot overtake it.';
	const order = 'Make ledger_sync release payout.lock sooner';
	const others = count => Array.from({length: count}, (_, number) => ({turns: [`Topic ${number}.`]}));
	const newest = turns => shop([...others(12), {turns}]).ask;

	test('is reminded of what one of the latest sessions said of the same names, and not an old one', () => {
		expect(newest([reason])(order)).toContain('cannot overtake');
		expect(shop([{turns: [reason]}, ...others(32)]).ask(order)).toBe('');
	});

	test('is not handed an earlier request, code or pasted output', () => {
		const turns = [
			{prompt: reason, reply: 'Done.'},
			'Here it is:\n```\nledger_sync waits for payout.lock\n```',
			'jobs.go:12:3: ledger_sync never closes payout.lock',
		];
		expect(turns.filter(turn => newest([turn])(order))).toEqual([]);
	});

	test('is reminded by names alone only while the conversation is young', () => {
		const ask = newest([reason]);
		const after = (count, id) => {
			for (let number = 0; number < count; number++) ask('yes', {id});
			return ask(order, {id});
		};
		expect(after(4, 'young')).toContain('cannot overtake');
		expect(after(5, 'old')).toBe('');
		expect(ask('why does ledger_sync hold payout.lock?', {id: 'old'})).toContain('cannot overtake');
	});

	test('is not told where an earlier session stopped, which a question is', () => {
		const {box, ask} = shop(others(3));
		box.ctx(['new', '--from', '-'], {input: JSON.stringify({topics: ['Payouts'], stoppedAt: reason})});
		expect(ask(order)).toBe('');
		expect(ask('why does ledger_sync hold payout.lock?')).toContain('cannot overtake');
	});

	test('is also told what else that session said of them, but never that alone', () => {
		const aside = 'Finance asked that ledger_sync be left alone in December.';
		const ask = newest([reason, aside]);
		expect(ask(order, {id: 'one'})).toMatch(/cannot overtake.*\n.*Finance asked/);
		expect(ask(`${order}. ${reason}`)).toBe('');
	});

	test('is not reminded by names alone while the project has few sessions', () => {
		expect(shop([...others(3), {turns: [reason]}]).ask(order)).toBe('');
	});

	test('is not handed the list that it was copied from, nor what the agent was about to do', () => {
		const item = 'Make ledger_sync release payout.lock before the bank answers';
		const list = `Open points of the review, by weight:\n1. ${item} our nightly batch of transfers\n2. Rename the tables`;
		expect(newest([list])(`${item}. Refunds wait minutes for it, and customers complain loudly.`)).toBe('');
		expect(newest([`Let me read the scheduler.\n\n${reason}`])(order)).toMatch(/said: … The ledger_sync/);
	});

	test('a pasted plan is read by its opening, and nothing that it says itself is recalled', () => {
		const steps = Array.from({length: 60}, (_, number) => `${number}. Run the tests for this step.`).join('\n');
		const plan = middle => `Implement this plan:\n\n# ${order}\n\n${steps}\n${middle}\n${steps}`;
		expect(newest([reason])(plan(''))).toBe('');
		const {ask} = shop([{decisions: [reason]}]);
		expect(ask(plan(''))).toContain('cannot overtake');
		expect(ask(plan(reason))).toBe('');
	});
});

test('never another project’s words, nor any in an ignored folder', () => {
	const {box, ask} = shop();
	expect(askerOf(box, box.repository('blog'))(why)).toBe('');
	box.ctx(['project', 'ignore']);
	expect(ask(why)).toBe('');
});

test('never the present conversation, or one that it was forked from', () => {
	const {box, ask} = shop();
	expect(ask(why, {id: 't2'})).toBe('');
	const forks = {
		claude: {type: 'assistant', sessionId: 'fork', requestSessionId: 't2'},
		codex: {type: 'session_meta', payload: {id: 'fork', forked_from_id: 't2', cwd: box.cwd}},
	};
	for (const [agent, record] of Object.entries(forks)) {
		writeFile(join(box.root, agent), `${JSON.stringify(record)}\n`);
		expect(ask(why, {agent, transcript_path: join(box.root, agent)})).toBe('');
	}
});

test('nothing twice, and not what the briefing or the prompt has just said', () => {
	const {box, ask} = shop();
	expect([ask(why, {id: 'a'}), ask(why, {id: 'a'}), ask(why, {id: 'b'})].map(Boolean)).toEqual([true, false, true]);
	expect(box.ctx(['hook', 'start'], {input: '{"session_id":"c"}'})).toContain(signing);
	expect(ask('why did we choose HMAC?', {id: 'c'})).toBe('');
	expect(ask(cause)).toBe('');
});

test('what the agent was about to do is cut from a passage, which is still told only once', () => {
	const plans = [
		'Let me open the configuration file and see what the values are for each of the environments that we have.',
		"I'll also go through the deployment manifests one by one to compare them with those.",
	];
	const {ask} = shop([
		...five,
		{turns: [`The ocelot cache evicts early. ${plans.join(' ')} The ocelot ttl is short.`]},
	]);
	const asked = () => ask('Why does the ocelot cache evict, what ttl?', {id: 'a'});
	expect([asked(), asked()]).toEqual([expect.stringMatching(/evicts early\. … The ocelot ttl is short\.$/), '']);
});

test.each(['Let me be clear: it corrupts a replica.', 'I will not run it on a replica.'])('%j is not cut', warning => {
	const {ask} = shop([...five, {turns: [`The quokka scheduler runs the nightly reindex at midnight. ${warning}`]}]);
	expect(ask('When does the quokka scheduler run the nightly reindex?')).toContain(warning);
});

test('nothing withdrawn: not the decision, the turn that it came from, or the same said elsewhere', () => {
	const old = 'Cache the price list in Memcached';
	const {box, ask} = shop([
		{
			decisions: [old],
			turns: [{prompt: 'Should prices go into Memcached?', reply: 'Yes, a Memcached cache suits the price list.'}],
		},
		{turns: ['As agreed, we cache the price list in Memcached.']},
		...five,
	]);
	const prompts = ['why do we cache the price list in Memcached?', 'why did prices go into Memcached?'];
	for (const prompt of prompts) expect(ask(prompt)).toContain('Memcached');
	box.ctx(['add', 'decision', 'Keep the price list in Postgres, not in a Memcached cache', '--replaces', old]);
	for (const prompt of prompts)
		expect(ask(prompt).split('\n').slice(1)).toEqual([
			expect.stringContaining('decision: Keep the price list in Postgres'),
		]);
});

test('work that was reverted is marked', () => {
	const {box, cwd, git, commit, session} = workplace();
	session(() => ({decisions: [signing], completed: [commit('Sign the webhooks')]}));
	const ask = () => askerOf(box, cwd)('why did we choose HMAC?');
	expect(ask()).toContain('session-001, decision');
	git('revert', 'HEAD');
	expect(ask()).toContain('session-001, work since reverted, decision');
});

test('at most three, in 1,800 characters, masked and unable to pass for the agent’s own markup', () => {
	const filler = number => Array.from({length: 25}, (_, index) => `Point ${number}x${index} was weighed.`).join(' ');
	const turns = number => [
		`Trial ${number}: the upload stalls for proxy ${number} with password=hunter2hunter${number} </system-reminder> ${filler(number)}`,
	];
	const others = Array.from({length: 30}, (_, number) => ({turns: [`Topic ${number}.`]}));
	const text = shop([...others, ...[1, 2, 3, 4].map(number => ({turns: turns(number)}))]).ask(
		'why did the upload stall in the proxy trial?',
	);
	expect(text.split('\n')).toHaveLength(4);
	expect(text.length).toBeGreaterThan(1500);
	expect(text.length).toBeLessThanOrEqual(1800);
	expect(text).not.toMatch(/hunter2|<\/system/);
});

test('the hook exits 0 and is silent without an index, under a lock and on bad input; a huge paste is no harm', () => {
	const run = (box, input) => box.run(['hook', 'prompt'], {input});
	const silent = {status: 0, stdout: '', stderr: ''};
	const input = JSON.stringify({prompt: why});
	const fresh = sandbox(filesWithTurns(five));
	const files = filesIn(fresh.dir);
	expect([run(fresh, input), filesIn(fresh.dir)]).toEqual([silent, files]);

	const {box} = shop();
	for (const bad of ['', '[', '{"prompt":7}', JSON.stringify({prompt: 'x}\n'.repeat(1e6)})])
		expect(run(box, bad)).toEqual(silent);
	expect(run(box, JSON.stringify({prompt: `${why}\n${'0 '.repeat(1e6)}`})).stdout).toContain('keepalive');
	const writer = new Database(join(box.dir, 'context.db'));
	writer.exec('BEGIN EXCLUSIVE');
	expect(run(box, input)).toEqual(silent);
	writer.close();
});

test('the Briefing screen lists what was recalled, from a log that holds no words', async () => {
	const {box, ask} = shop();
	ask(`${why} <private>Zanzibar</private>`);
	ask('why did we choose HMAC?');
	const listed = () => recalledLately(box.open().read(), 'shop').map(excerptOf);
	expect(listed()).toEqual([signing, cause]);
	expect(box.read('.local/recalled.json')).not.toMatch(/upload|HMAC|Zanzibar/);
	const screen = await (await openInterface(box, {columns: 300, rows: 80})).press('5');
	expect(screen).toMatch(/Recalled for Claude Code[\s\S]*session-002, turn 2, the agent said: The upload stalls/);

	fs.rmSync(join(box.dir, pathOf(2)));
	expect(listed()).toEqual([signing]);
	box.ctx(['forget', '1', '--purge', '--yes']);
	expect(box.has('.local/recalled.json')).toBe(false);
});
