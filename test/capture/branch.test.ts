import fs from 'node:fs';
import {dirname, join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {importTranscripts, pendingTranscripts} from '../../source/capture/index.js';
import {captured, desk, linesOf} from './helpers.js';

/** Gives each of Claude Code's records the one before as its parent, unless it names one. */
function linked(talk) {
	let parentUuid = null;
	for (const record of talk.records.filter(({uuid}) => uuid)) {
		if (!('parentUuid' in record)) record.parentUuid = parentUuid;
		parentUuid = record.uuid;
	}
	return talk;
}

const tip = talk => talk.records.at(-1).uuid;
const kept = ({store}, session) => store.read().conversation(session).turns;
const promptsOf = talk =>
	captured(linked(talk))
		.words()
		.turns.flatMap(({parts}) => parts.flatMap(({kind, text}) => (kind === 'prompt' ? text : [])));
const begun = talk => talk.prompt('Build the order service').edit('orders.ts').reply('The service is in place.');

const rewinds = {
	claude: box => {
		const talk = begun(box.claude());
		const parentUuid = tip(talk);
		talk.prompt("Let's go with MongoDB for the orders").todos({'Install the Mongo driver': 'pending'}).reply('Right.');
		return [linked(talk), prompt => linked(talk.prompt(prompt, {parentUuid}))];
	},
	codex: box => {
		const talk = box.codex().begin().prompt('Build the order service').reply('The service is in place.');
		talk.prompt("Let's go with MongoDB for the orders");
		talk.tool('update_plan', {plan: [{step: 'Install the Mongo driver', status: 'pending'}]});
		return [talk, prompt => talk.event('thread_rolled_back', {num_turns: 1}).prompt(prompt)];
	},
	gemini: box => {
		const talk = box.gemini().begin().prompt('Build the order service').reply('The service is in place.');
		talk.prompt("Let's go with MongoDB for the orders", 'regret');
		talk.tool('write_todos', {todos: [{description: 'Install the Mongo driver', status: 'pending'}]});
		return [talk, prompt => talk.add({$rewindTo: 'regret'}).prompt(prompt)];
	},
};

describe.each(Object.keys(rewinds))('a rewind in %s', agent => {
	test.each([false, true])('takes back the decision, the todo and the words (saved before: %s)', wasSaved => {
		const box = desk();
		const [talk, rewind] = rewinds[agent](box);
		if (wasSaved) expect(linesOf(box.save(talk)).pending).toEqual(['Install the Mongo driver']);
		const session = box.save(rewind("Let's go with Postgres for the orders").reply('Right.'));
		expect(session.decisions).toEqual([expect.stringContaining('Postgres')]);
		expect(JSON.stringify([session, kept(box, session), box.store.read().tasks({})])).not.toMatch(/mongo/i);
	});
});

describe('a rewind', () => {
	test('leaves what the person touched', () => {
		const box = desk();
		const [talk, rewind] = rewinds.claude(box);
		box.save(talk);
		box.ctx(['task', 'done', 'Mongo driver']);
		expect(box.save(rewind('Use Postgres instead')).pending).toMatchObject([{state: 'done'}]);
	});

	test.each([false, true])('takes back answers, plans and edits, but no commit (saved before: %s)', wasSaved => {
		const box = desk();
		const talk = begun(box.claude()).todos({'Index the orders': 'pending', 'Page the list': 'pending'});
		const parentUuid = tip(talk);
		talk.prompt('Add a cache').answer('Which cache should the orders use?', 'Memcached');
		talk.tool('ExitPlanMode', {plan: '# Put Memcached before the orders'}).edit('log.ts');
		talk.shell('git commit -am "Log slow queries"', '[main 1a2b3c4] Log slow queries').edit('cache.ts');
		talk.todos({'Index the orders': 'completed'});
		if (wasSaved) box.save(linked(talk));
		const session = box.save(linked(talk.prompt('Thanks', {parentUuid})));
		expect(session).toMatchObject({decisions: [], completed: ['Log slow queries (commit 1a2b3c4)']});
		expect(linesOf(session).pending.sort()).toEqual(['Index the orders', 'Page the list']);
		expect(session.files.map(({path}) => path)).toEqual(['log.ts', 'orders.ts']);
	});

	test('in Codex leaves the files as they are', () => {
		const talk = desk().codex().begin().prompt('Add a cache');
		talk.event('patch_apply_end', {success: true, changes: {'cache.ts': {type: 'add'}}});
		const {draft} = captured(talk.event('thread_rolled_back', {num_turns: 1}).prompt('Add a cache').reply('Done.'));
		expect(draft).toMatchObject({files: [{path: 'cache.ts'}], metrics: {messages: 2}});
	});

	test('is seen when it goes to the first prompt, and behind a command', () => {
		const {claude} = desk();
		expect(promptsOf(begun(claude()).prompt('Build the cart', {parentUuid: null}))).toEqual(['Build the cart']);
		const talk = begun(claude());
		const parentUuid = tip(talk);
		talk.prompt('Add a cache').reply('Added.').prompt('<command-name>/model</command-name>', {parentUuid});
		expect(promptsOf(talk.prompt('Add an index'))).toEqual(['Build the order service', 'Add an index']);
	});

	test('is none of: parallel calls, a retry, a sidechain, a compaction, a second terminal', () => {
		const talk = begun(desk().claude());
		const parentUuid = tip(talk);
		talk.prompt('Two').reply('Yes.');
		talk.prompt([{type: 'tool_result', tool_use_id: 'late'}], {parentUuid, toolUseResult: {}});
		talk.add({type: 'system', subtype: 'api_error', uuid: 'retry', parentUuid}).prompt('Three').reply('Yes.');
		talk.prompt('Explore', {isSidechain: true, parentUuid: null}).prompt('Four').reply('Yes.');
		talk.add({type: 'system', subtype: 'compact_boundary', uuid: 'cut', parentUuid: null});
		talk.prompt('Five', {parentUuid}).reply('Yes.');
		const shared = tip(talk);
		const left = tip(talk.prompt('Six').reply('Yes.'));
		talk.prompt('Seven', {parentUuid: shared}).reply('Yes.').prompt('Eight', {parentUuid: left});
		expect(promptsOf(talk).slice(1)).toEqual(['Two', 'Three', 'Four', 'Five', 'Six', 'Seven', 'Eight']);
	});
});

describe('words typed in mid-turn', () => {
	const queue = (talk, operation, content?) =>
		talk.add({type: 'queue-operation', operation, content, timestamp: talk.timestamp});

	test('count once, whether or not the queue is their only trace', () => {
		const talk = desk().claude().prompt('Build the cart');
		queue(queue(talk, 'enqueue', '<task-notification>done</task-notification>'), 'enqueue', 'Only queued');
		queue(queue(talk.look(), 'remove'), 'remove').look();
		queue(queue(talk, 'enqueue', 'Thought better of'), 'popAll').look();
		queue(queue(talk, 'enqueue', 'The next turn').reply('Done.'), 'dequeue').prompt('The next turn');
		queue(queue(talk, 'enqueue', 'Attached too').look(), 'remove');
		talk.add({type: 'attachment', attachment: {type: 'queued_command', commandMode: 'prompt', prompt: 'Attached too'}});
		expect(promptsOf(talk.reply('Done.'))).toEqual(['Build the cart', 'Only queued', 'The next turn', 'Attached too']);
	});

	test('are the person’s when a call is refused or allowed, and not when a command prints them', () => {
		const refusal = said =>
			`The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n${said}\n\nNote: The user's next message may contain a correction.`;
		const talk = desk().claude().prompt('Build the cart');
		const result = {type: 'tool_result', content: refusal("Let's go with Redis for the cart"), is_error: true};
		talk.prompt([result]).prompt([result]).shell('cat log', refusal('Printed'));
		talk.edit('a.ts', {fails: true, output: refusal('The user wants to clarify these questions.')});
		talk.prompt([{type: 'tool_result'}, {type: 'text', text: 'And test it'}]);
		expect(promptsOf(talk)).toEqual(['Build the cart', "Let's go with Redis for the cart", 'And test it']);
		expect(captured(talk).draft.decisions).toEqual([expect.stringContaining('Redis')]);
	});
});

describe('replayed history', () => {
	function copyOf(box, parent, more = (_: {type}) => ({})) {
		const copy = box.claude();
		copy.records.push(...parent.records.map(record => ({...record, sessionId: copy.id, ...more(record)})));
		copy.time = parent.time;
		return copy.wait(5);
	}
	const own = {files: [{path: 'cart.ts'}], metrics: {messages: 1, toolCalls: 1, outputTokens: 10}};

	test('is left out of a fork that marks only its replies, and what was private in it stays so', () => {
		const box = desk();
		const parent = begun(box.claude()).prompt('It is for <private>Zorblatt Industries</private>').reply('Noted.');
		const fork = copyOf(box, parent, ({type}) => (type === 'assistant' ? {requestSessionId: parent.id} : {}));
		const session = box.save(fork.prompt('Build the cart').edit('cart.ts'));
		expect(session).toMatchObject({...own, topics: ['Build the cart'], transcript: fork.id});
		box.save(fork.reply('The cause was that Zorblatt Industries has no cart.'));
		expect(JSON.stringify(kept(box, session))).not.toMatch(/Zorblatt|order service/);
	});

	test.each(['import', 'parent first', 'copy first'])('with no mark is saved once: %s', order => {
		const box = desk();
		const parent = begun(box.claude());
		const copy = copyOf(box, parent).prompt('Build the cart').edit('cart.ts');
		for (const talk of [parent, copy]) talk.write();
		if (order === 'import') importTranscripts(box.store, pendingTranscripts(box.store));
		else for (const talk of order === 'copy first' ? [copy, parent] : [parent, copy]) box.save(talk);
		box.save(copy.reply('Done.'));
		const sessions = box.sessions().map(summary => box.store.read().session(summary));
		expect(sessions.flatMap(({files}) => files.map(({path}) => path)).sort()).toEqual(['cart.ts', 'orders.ts']);
		expect(sessions.reduce((sum, {metrics}) => sum + metrics.outputTokens, 0)).toBe(40);
		expect(JSON.stringify(sessions.map(one => kept(box, one))).match(/Build the order service/g)).toHaveLength(1);
	});

	test('of Gemini CLI’s compaction is not counted again, and a removal without one is a rewind', () => {
		const talk = desk().gemini().begin().prompt('Build the cart', 'one').reply('Built.', {id: 'two'});
		talk.prompt('<state_snapshot>So far</state_snapshot>');
		talk.step = 1;
		talk
			.reply('Got it.')
			.prompt('Build the cart')
			.reply('Built.')
			.add({$patch: {removeIds: ['one', 'two']}});
		talk
			.wait(1)
			.prompt('Add a carousel', 'three')
			.add({$patch: {removeIds: ['three']}});
		expect(captured(talk).draft).toMatchObject({topics: ['Build the cart'], metrics: {messages: 2}});
	});
});

test('a script’s one-shot calls are saved only if they changed something', () => {
	const box = desk();
	const answer = 'The cause was that the parser drops the last line of every file that does not end in a line break.';
	const scripted = () => {
		const talk = box.claude();
		talk.frame.entrypoint = 'sdk-cli';
		return talk.prompt('Classify this bug report').look().reply(answer);
	};
	for (let call = 0; call < 6; call++) scripted().write();
	box.codex().begin({source: 'exec'}).prompt('Classify this bug report').reply(answer).write();
	const saved = [scripted().edit(), scripted().prompt('Now explain why').reply(answer)];
	for (const talk of saved) talk.write();
	const sessions = importTranscripts(box.store, pendingTranscripts(box.store));
	expect(sessions.map(({transcript}) => transcript).sort()).toEqual(saved.map(({id}) => id));
	expect(pendingTranscripts(box.store)).toEqual([]);
});

test('reaching a ctx tool does not turn closing words into commentary', () => {
	const {claude, codex} = desk();
	const closing = 'Added retries. The root cause was that the sender ignored 429 responses.';
	const asked = 'Add retries to the sender';
	for (const talk of [
		claude().prompt(asked).edit().reply(closing).tool('ToolSearch', {query: 'select:mcp__ctx__add_task'}),
		claude().prompt(asked).edit().reply(closing).shell('ctx add decision --as-agent "Retry thrice"'),
		codex().begin().prompt(asked).tool('shell', {}).reply(closing).tool('exec', 'await tools.mcp__ctx__add_task({})'),
	])
		expect(JSON.stringify(linesOf(captured(talk.reply('Recorded.')).draft))).toContain('ignored 429');
});

describe('Codex', () => {
	const run = (talk, cmd, output) => talk.tool('exec_command', {cmd}, `Process exited with code 0\nOutput:\n${output}`);

	test('adds up a running total that starts again', () => {
		const talk = desk().codex().begin().tokens(4000, 0, 0).tokens(9000, 0, 0).tokens(9000, 0, 0).tokens(300, 0, 0);
		expect(captured(talk).draft.metrics.inputTokens).toBe(9300);
	});

	test('has a commit whose output comes later, and the branch that it ends on', () => {
		const talk = run(desk().codex().begin().prompt('Ship the cart'), 'git switch -c cart', '');
		talk.tool('exec_command', {cmd: 'git commit -m "Add the cart"'}, 'Process running with session ID 7\nOutput:\n');
		talk.tool(
			'write_stdin',
			{session_id: 7},
			'Process running with session ID 7\nOutput:\n[cart 9f8e7d6] Add the cart',
		);
		talk.tool('write_stdin', {session_id: 7}, 'Process exited with code 0\nOutput:\n');
		run(talk, 'git checkout release', "Switched to branch 'release'");
		run(talk, 'git -C ../other switch main', "Switched to branch 'main'");
		expect(captured(talk).draft).toMatchObject({completed: ['Add the cart (commit 9f8e7d6)'], branch: 'release'});
	});

	test('counts its subagents, theirs and its reviews in its own session', () => {
		const box = desk();
		const parent = box.codex().begin().prompt('Build the cart').tokens(100, 0, 0);
		const child = box.codex().begin({parent_thread_id: parent.id}).tokens(20, 0, 0);
		child.event('patch_apply_end', {success: true, changes: {'cart.ts': {type: 'add'}}});
		const review = box
			.codex()
			.begin({parent_thread_id: child.id, source: {subagent: 'review'}})
			.tokens(3, 0, 0);
		review.path = join(dirname(review.path), '../03', `rollout-2026-03-03T00-01-00-${review.id}.jsonl`);
		for (const talk of [parent, child, review, box.codex().begin({parent_thread_id: 'other'}).tokens(5, 0, 0)])
			talk.write();
		expect(importTranscripts(box.store, pendingTranscripts(box.store))).toMatchObject([
			{transcript: parent.id, files: [{path: 'cart.ts'}], metrics: {inputTokens: 123}},
		]);
	});
});

describe('commits', () => {
	const two = talk =>
		talk
			.prompt('Ship both')
			.shell('git commit -m "Add the cart"', '[cart aaaaaaa] Add the cart')
			.shell('git checkout -b tax && git commit -m "Add the tax"', '[tax bbbbbbb] Add the tax');

	test.each([
		[
			'git checkout cart',
			"Switched to branch 'cart'",
			'cart',
			['Redone (commit ccccccc)', 'Add the tax (commit bbbbbbb)'],
		],
		['git rebase main', '', 'tax', ['Add the cart (commit aaaaaaa)', 'Redone (commit ccccccc)']],
		[
			'git rebase -i main',
			'Stopped at aaaaaaa...  Add the cart',
			'detached HEAD',
			['Redone (commit ccccccc)', 'Add the tax (commit bbbbbbb)'],
		],
		[
			'git checkout main',
			"Switched to branch 'main'",
			'main',
			['Add the cart (commit aaaaaaa)', 'Add the tax (commit bbbbbbb)', 'Redone (commit ccccccc)'],
		],
	])('an amend after `%s` replaces the one that was on top', (command, output, branch, completed) => {
		for (const wasSaved of [false, true]) {
			const box = desk();
			const talk = two(box.claude());
			if (wasSaved) box.save(talk);
			talk.shell(command, output).shell('git commit --amend -m Redone', `[${branch} ccccccc] Redone`);
			expect(box.save(talk).completed.sort()).toEqual(completed.toSorted());
		}
	});

	test('a quiet one gets its hash from git, and one before a failed push counts', () => {
		const box = desk();
		const folder = box.repository('acme/shop');
		box.git(folder, 'commit', '--allow-empty', '-qm', 'Add the cart');
		const hash = fs.readFileSync(join(folder, '.git/logs/HEAD'), 'utf8').trim().split('\n').at(-1).slice(41, 48);
		const talk = box.claude(folder, Date.now()).prompt('Ship it').shell('git commit -qm "Add the cart"');
		talk.shell('git commit -m "Add the tax" && git push', '[main bbbbbbb] Add the tax\nfatal: no remote', {
			fails: true,
		});
		expect(captured(talk).draft.completed).toEqual([`Add the cart (commit ${hash})`, 'Add the tax (commit bbbbbbb)']);
	});

	test('those of a scratch repository are not listed, and those of a worktree beside it are', () => {
		const talk = desk().claude('/srv/shop').prompt('Test the hook');
		for (const script of [
			'cd /tmp/trial && git',
			'git -C /tmp/trial',
			'D=$(mktemp -d); cd "$D"; git',
			'cd $(mktemp -d) && git',
		])
			talk.shell(`${script} commit -m Trial`, '[main aaaaaaa] Trial');
		talk.shell('(cd /tmp/trial && git init); git commit -m "Fix the hook"', '[main bbbbbbb] Fix the hook');
		talk.shell('git worktree add -b fix /tmp/fix && cd /tmp/fix && git commit -m Backport', '[fix ccccccc] Backport');
		talk.frame.cwd = '/tmp/trial';
		talk.shell('git commit --amend -m Again', '[main ddddddd] Again');
		expect(captured(talk).draft.completed).toEqual(['Fix the hook (commit bbbbbbb)', 'Backport (commit ccccccc)']);
	});
});
