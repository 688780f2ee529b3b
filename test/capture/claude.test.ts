import {join} from 'node:path';
import {expect, test} from 'vitest';
import {captured, desk, linesOf} from './helpers.js';

const decoy = 'We decided to use Oracle for billing.';

test('takes the exact facts', () => {
	const talk = desk().claude().prompt('Add a retry to the mailer').edit('src/mail.ts').wait(10).look();
	talk.frame.gitBranch = 'retry';
	talk
		.wait(16)
		.reply('Done.')
		.blocks([{type: 'text', text: 'No response'}], {model: '<synthetic>'});
	expect(captured(talk).draft).toMatchObject({
		agent: 'claude',
		transcript: talk.id,
		model: 'claude-test',
		branch: 'retry',
		durationMinutes: 11,
		metrics: {inputTokens: 3, outputTokens: 30, cacheTokens: 300, messages: 2, toolCalls: 2},
		unreviewed: true,
	});
});

test('a reply that spans records counts once, with its last usage', () => {
	const talk = desk().claude().prompt('Explain the cache layout');
	for (const output_tokens of [1, 40])
		talk.blocks([{type: 'text', text: 'Part'}], {id: 'one', usage: {output_tokens, cache_creation_input_tokens: 5}});
	expect(captured(talk).draft.metrics).toMatchObject({outputTokens: 40, cacheTokens: 5, messages: 2});
});

test('records that are written again count once, in a transcript of any length', () => {
	const talk = desk().claude().prompt('Survey the modules');
	for (let round = 0; round < 1500; round++) talk.look();
	talk.records.push(...talk.records);
	expect(captured(talk).draft.metrics).toMatchObject({messages: 1, toolCalls: 1500, outputTokens: 15_000});
});

test('lists only the project’s files that really changed', () => {
	const {claude, cwd, home} = desk();
	const talk = claude()
		.prompt('Tidy the notebooks')
		.edit('b.ts')
		.edit('b.ts')
		.edit('refused.ts', {fails: true})
		.tool('Write', {file_path: join(cwd, 'a.ts')})
		.tool('NotebookEdit', {notebook_path: join(cwd, 'c.ipynb')})
		.tool('Write', {file_path: join(home, '.claude/plans/plan.md')})
		.tool('Write', {file_path: '/tmp/scratch.sh'})
		.blocks([{type: 'tool_use', id: 'unanswered', name: 'Edit', input: {file_path: join(cwd, 'never.ts')}}]);
	expect(captured(talk).draft.files).toEqual([
		{path: 'a.ts', action: 'write'},
		{path: 'b.ts', action: 'edit'},
		{path: 'c.ipynb', action: 'edit'},
	]);
});

test('shows a Windows path from its project', () => {
	const talk = desk().claude('C:\\work\\shop').prompt('Fix the cart');
	talk.tool('Edit', {file_path: 'C:\\work\\shop\\src\\cart.ts'});
	expect(captured(talk).draft.files).toEqual([{path: 'src/cart.ts', action: 'edit'}]);
});

test('finished todos accumulate, and only the last list is pending', () => {
	const talk = desk()
		.claude()
		.todos({Parse: 'completed', Abandoned: 'pending'})
		.todos({Render: 'completed', Ship: 'in_progress', Announce: 'pending'});
	expect(linesOf(captured(talk).draft)).toEqual({completed: ['Parse', 'Render'], pending: ['Ship', 'Announce']});
});

test('follows tasks that are renamed, finished and deleted', () => {
	const talk = desk().claude();
	for (const [id, subject] of ['Draft', 'Measure', 'Scrap'].entries())
		talk.tool('TaskCreate', {subject}, {result: {task: {id: String(id)}}});
	talk.tool('TaskUpdate', {taskId: '0', subject: 'Draft the guide'});
	talk.tool('TaskUpdate', {taskId: '1', status: 'completed'}).tool('TaskUpdate', {taskId: '2', status: 'deleted'});
	expect(linesOf(captured(talk).draft)).toEqual({completed: ['Measure'], pending: ['Draft the guide']});
});

test('tool output and injected text are not conversation', () => {
	const talk = desk()
		.claude()
		.prompt(`<system-reminder>${decoy}</system-reminder>Add a sitemap`)
		.shell('cat notes', decoy)
		.prompt(decoy, {isMeta: true})
		.prompt(decoy, {isCompactSummary: true})
		.prompt(decoy, {isSidechain: true})
		.prompt(decoy, {promptSource: 'system'})
		.prompt(decoy, {origin: {kind: 'task-notification'}})
		.prompt('[Request interrupted by user]')
		.add({type: 'attachment', attachment: {type: 'hook_success', prompt: decoy}})
		.add({type: 'queue-operation', content: decoy})
		.blocks([{type: 'thinking', thinking: decoy}]);
	for (const tag of ['local-command-stdout', 'bash-input', 'bash-stdout', 'task-notification', 'ide_selection'])
		talk.prompt(`<${tag}>${decoy}</${tag}>`);
	const capture = captured(talk);
	expect(linesOf(capture.draft)).toEqual({topics: ['Add a sitemap']});
	expect(capture.draft.metrics.messages).toBe(1);
	expect(JSON.stringify(capture)).not.toContain('Oracle');
});

test('a command’s arguments and words typed mid-turn are prompts', () => {
	const attachment = {type: 'queued_command', commandMode: 'prompt', prompt: 'We decided to keep the old URLs'};
	const talk = desk()
		.claude()
		.prompt('<command-name>/model</command-name><command-args>large model</command-args>')
		.prompt('<command-args>migrate the blog to Astro</command-args><command-name>/goal</command-name>')
		.add({type: 'attachment', attachment});
	expect(linesOf(captured(talk).draft)).toEqual({
		topics: ['Migrate the blog to Astro'],
		decisions: ['We decided to keep the old URLs'],
	});
});

test('the person’s name for a session outranks the agent’s title', () => {
	const talk = desk().claude().prompt('hm').add({type: 'ai-title', aiTitle: 'Debug slow invoices'});
	expect(captured(talk).draft.topics).toEqual(['Debug slow invoices']);
	talk.add({type: 'custom-title', customTitle: 'invoice-speed-up'});
	expect(captured(talk).draft.topics).toEqual(['Invoice speed up']);
});

test('answers are decisions, and a plan that gives the title is not said again', () => {
	const talk = desk()
		.claude()
		.answer('Where should uploads go?', 'S3 (Recommended)', [{label: 'S3 (Recommended)', description: 'Cheap. Slow.'}])
		.answer('Shall I proceed?', 'Yes')
		.tool('ExitPlanMode', {plan: '# Plan: Keep uploads on disk'}, {fails: true})
		.tool('ExitPlanMode', {plan: '# Plan: First draft'}, {result: {plan: '# Plan: Stream uploads to S3'}});
	expect(captured(talk).draft.decisions).toEqual(['Where should uploads go? → S3: Cheap']);
});

test('commits and pull requests count once they are made', () => {
	const address = 'https://example.com/shop/pull/';
	const talk = desk()
		.claude()
		.shell('git commit -m "Refused by a hook"', '', {fails: true})
		.shell('git commit -m "Nothing staged" | tail', 'nothing to commit, working tree clean')
		.shell('echo "git commit -m Quoted"')
		.shell(`git add . && git commit -m "$(cat <<'EOF'\nCap the \\d retries\n\nWhy.\nEOF\n)"`, '[main 1a2b3c4] Cap')
		.shell("git commit -am 'Lgo errors'", '[main 2b3c4d5] Lgo')
		.shell("git commit --amend -m 'Log errors'", '[main 3c4d5e6] Log')
		.shell('gh pr create --title "Safer retries" --body x', `${address}7\n`)
		.shell('./ship.sh', '', {result: {gitOperation: {pr: {url: `${address}8`, action: 'created'}}}});
	expect(captured(talk).draft.completed).toEqual([
		'Cap the \\d retries (commit 1a2b3c4)',
		'Log errors (commit 3c4d5e6)',
		`PR: Safer retries — ${address}7`,
		`PR: ${address}8`,
	]);
});

test('a subagent adds its usage and files, but not its words', () => {
	const {claude} = desk();
	const [talk, helper] = [claude().prompt('Split the router').look(), claude()];
	helper.frame.isSidechain = true;
	helper.prompt(decoy).edit('router.ts').todos({Inner: 'pending'}).reply(decoy);
	helper.write(talk.path.replace('.jsonl', '/subagents/agent-a1.jsonl'));
	const {draft} = captured(talk);
	expect(draft).toMatchObject({files: [{path: 'router.ts'}], metrics: {toolCalls: 3, outputTokens: 40, messages: 1}});
	expect(linesOf(draft)).toEqual({topics: ['Split the router']});
});

test('a fork leaves out the copy of its parent', () => {
	const {claude} = desk();
	const [parent, fork] = [claude().prompt('Build the importer').edit('import.ts'), claude()];
	fork.records.push(...parent.records);
	const {draft} = captured(fork.wait(5).prompt('Build the exporter').edit('export.ts'));
	expect(draft).toMatchObject({transcript: fork.id, topics: ['Build the exporter'], files: [{path: 'export.ts'}]});
});

test('bulky output reads as short output does', () => {
	const {claude} = desk();
	const created = {gitOperation: {pr: {url: 'https://example.com/shop/pull/8', action: 'created'}}};
	const [short, bulky] = ['', '"timestamp":"2099-01-01T00:00:00Z" '.repeat(100)].map(output => {
		const talk = claude(undefined, 0).prompt('Speed up the build').edit('a.ts', {output});
		talk.edit('b.ts', {output, fails: true}).shell('./ship.sh', output, {result: created});
		talk.shell('date', output, {result: {timestamp: '2099-01-01T00:00:00Z'}}).shell('make', output);
		return {...captured(talk).draft, transcript: null};
	});
	expect(bulky).toEqual(short);
	expect(bulky).toMatchObject({files: [{path: 'a.ts'}], readTo: '1970-01-01T00:01:50.000Z'});
});

test('a plan that was approved in the first versions names the session too', () => {
	const talk = desk().claude().prompt('Tidy up').tool('exit_plan_mode', {plan: '## Join the two mailers'});
	expect(captured(talk).draft.topics).toEqual(['Join the two mailers']);
});
