import {join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {addTask} from '../../source/changes/tasks.js';
import {captured, desk, linesOf} from './helpers.js';

const commit = (talk, message, hash = '1a2b3c4') =>
	talk.shell(`git commit -m "$(cat <<'EOF'\n${message}\nEOF\n)"`, `[main ${hash}] done`);
const begun = (prompt = 'Add a nightly export') => desk().claude().prompt(prompt).edit();
const notesOf = talk => linesOf(captured(talk).draft);
const recap = (talk, content) =>
	talk.add({type: 'system', subtype: 'away_summary', content, timestamp: talk.timestamp});
const plan = `# Plan: Stream uploads to storage

## Context
Uploads are buffered in memory, and the worker was killed by files over two gigabytes.

## Steps
1. Add a writer`;

describe('the title', () => {
	test('is the person’s name for the work, else the pull request, the plan, the commit, the prompt', () => {
		const talk = begun();
		const titles = [
			() => talk,
			() => commit(commit(talk, 'Fix test', '0a0a0a0'), 'feat(export): write an archive per tenant'),
			() => talk.tool('ExitPlanMode', {plan}),
			() => talk.shell('gh pr create --title "Export every tenant" --body ""', 'https://example.com/a/b/pull/7'),
			() => talk.add({type: 'custom-title', customTitle: 'tenant-export'}),
		].map(step => captured(step()).draft.topics);
		expect(titles.flat()).toEqual([
			'Add a nightly export',
			'Write an archive per tenant',
			'Stream uploads to storage',
			'Export every tenant',
			'Tenant export',
		]);
	});

	const onBranch = branch => {
		const talk = desk().claude();
		talk.frame.gitBranch = branch;
		return talk;
	};

	test.each([
		['fix the tests', ': Fix the checks'],
		['I got this feedback for export.ts:\nCutting by bytes splits letters', ': Address review feedback'],
		['we have conflicts with main', ': Resolve merge conflicts'],
		['hmm, have a think', ''],
	])('takes the branch where the request could be of any work: %j', (prompt, job) => {
		const talk = onBranch('ana/pay-12-retry-webhooks').prompt(prompt).edit();
		expect(notesOf(talk).topics).toEqual([`PAY-12 retry webhooks${job}`]);
	});

	test.each([
		'Add a page where customers can review the orders that they made',
		'Build a custom error page for expired invitations',
		'Add tests for error handling in the invoice importer',
		'We should reject a booking that conflicts with an existing reservation',
	])('takes %j for no such request', prompt => {
		expect(notesOf(onBranch('ana/sprint-12').prompt(prompt).edit()).topics[0]).toContain(prompt.slice(-30));
	});

	test('does not swallow the work that is left, however alike', () => {
		const left = ['Add rate limiting tests to the login endpoint', 'Add rate limiting to the signup endpoint'];
		const talk = begun('Add rate limiting to the login endpoint').reply(
			`Done.\n\nStill to do:\n- ${left.join('\n- ')}`,
		);
		expect(notesOf(talk).pending).toEqual(left);
	});

	test('nor the person’s choice', () => {
		const talk = begun("Add a Zustand store for the cart. Let's go with Zustand.");
		expect(notesOf(talk).decisions).toEqual(["Let's go with Zustand"]);
	});

	test('is no detail of a long session', () => {
		const talk = onBranch('ana/webhook-retries');
		for (const part of ['jitter', 'a ceiling', 'a floor', 'logging'])
			talk.prompt('go on').edit().reply(`Added ${part} to the backoff between delivery attempts.`);
		expect(notesOf(talk).topics).toEqual(['Webhook retries']);
	});

	test('is not said again as a line', () => {
		const talk = commit(begun(), 'Close the report cursor that leaked connections').reply(
			'The cause was that the report cursor leaked connections.',
		);
		expect(notesOf(talk).findings).toBeUndefined();
	});

	test('places what was done by its branch where the request leans on something else', () => {
		const talk = onBranch('ana/webhook-retries');
		talk.prompt('can you address this?').edit().reply('Done. Added jitter to the backoff between delivery attempts.');
		expect(notesOf(talk).topics).toEqual(['Webhook retries: Added jitter to the backoff between delivery attempts']);
	});

	test('gets better at a later save, with the slug and where it stopped', () => {
		const {claude, save, json} = desk();
		const talk = claude().prompt('Add a nightly export').edit().reply('Added a cron entry for the nightly export job.');
		save(talk);
		commit(talk.prompt('go on').edit(), 'Write an archive per tenant').reply(
			'Each run now compresses its output and mails the link.',
		);
		expect(save(talk)).toMatchObject({topics: ['Write an archive per tenant'], slug: 'write-an-archive-per-tenant'});
		expect(json(['show', '1']).stoppedAt).toBe(
			'Each run now compresses its output and mails the link. Last commit: Write an archive per tenant',
		);
	});
});

describe('where it stopped', () => {
	const stop = talk => captured(talk).draft.stoppedAt;
	const report = 'The export now runs at midnight and writes to the archive bucket';

	test('is the last recap, until more work follows', () => {
		const talk = recap(begun().reply(`${report}.`), 'The export works. Next: alerts. (disable recaps in /config)');
		expect(stop(talk)).toBe('The export works. Next: alerts');
		expect(stop(talk.prompt('go on').edit().reply('Failed runs page the on-call engineer by mail.'))).toMatch(
			/^Failed/,
		);
	});

	test('is what was last done, and its files or its commit; thanks change nothing', () => {
		const talk = desk()
			.claude()
			.prompt('Add a nightly export')
			.edit('cron.ts')
			.reply(`Done! ${report}. All tests pass.`);
		expect(stop(talk)).toBe(`${report}. All tests pass. Last edited: cron.ts`);
		commit(talk.prompt('commit it'), 'Export nightly').reply('Committed.').prompt('thanks').reply('Any time!');
		expect(stop(talk)).toBe(`${report}. Last commit: Export nightly`);
		expect(
			stop(talk.prompt('add a retry limit').edit('cron.ts').reply('All green.\n\nShould it be three or five?')),
		).toBe(
			'Last request: Add a retry limit. All green. Last edited: cron.ts. Waiting for an answer: Should it be three or five?',
		);
	});

	test('leads with what came of an edit, since a row shows only its start', () => {
		expect(stop(begun().reply('Batching works; the flag is next.'))).toMatch(
			/^Batching works; the flag is next\. Last request: Add/,
		);
	});

	test('takes the deeds of a structured report, and not how it was before', () => {
		const reply =
			'Done.\n\n## Before\n- Loaded every invoice at once\n\n## Changes\n1. jobs.ts:14 - Added a cursor for paging invoices';
		expect(stop(begun().reply(reply))).toMatch(/^Added a cursor for paging invoices\. Last edited: /);
	});

	test('is the plan that the last turn proposed, until work on it begins', () => {
		const talk = desk().claude().prompt('Plan the uploads').look().tool('ExitPlanMode', {plan});
		expect(stop(talk)).toBe('Planned, not begun: Stream uploads to storage');
		expect(stop(talk.edit())).not.toContain('Planned');
	});

	test('is not a plan that commands have carried out', () => {
		const talk = desk().claude().prompt('Move the uploads').tool('ExitPlanMode', {plan}).shell('aws s3 sync a b', '');
		expect(stop(talk.reply('Moved all the uploads to the archive bucket.'))).toContain('Moved all the uploads');
	});

	test.each(['That was wrong, undo it', 'Remove it again', 'No, the other way'])(
		'does not tell work as standing after %j',
		prompt => {
			expect(stop(begun().reply(`${report}.`).prompt(prompt).edit().reply('Done.'))).toBe(
				`Last request: ${prompt}. Earlier: ${report}. Last edited: app.ts`,
			);
		},
	);

	test('nor when a command has undone it', () => {
		const talk = begun().reply(`${report}.`).prompt('revert that').shell('git checkout .', '').reply('Done.');
		expect(stop(talk)).toMatch(/^Last request: Revert that\. Earlier: /);
	});

	test('leaves out what only leads up to a list, and a bare name of a file', () => {
		const reply = 'Added two functions:\n\n`jobs/export.ts` — `pageInvoices`';
		expect(stop(begun().reply(reply))).toBe('Last request: Add a nightly export. Last edited: app.ts');
	});

	test('keeps a question whose "that" points at nothing', () => {
		const question = 'Should I also delete the old exports that are stored in S3?';
		expect(stop(begun().reply(`${report}.\n\n${question}`))).toContain(`Waiting for an answer: ${question}`);
	});

	test('leaves out a question that means nothing without its options', () => {
		expect(stop(begun().reply(`${report}.\n\nWhich approach do you prefer?`))).toBe(`${report}. Last edited: app.ts`);
	});

	test('says when the work was cut off, in Portuguese and for Codex too', () => {
		expect(stop(desk().claude().prompt('Adicione a validação do frete').edit('frete.ts'))).toBe(
			'Último pedido: Adicione a validação do frete. Parou no meio do turno. Últimas edições: frete.ts',
		);
		const talk = desk().codex().begin().prompt('Add a nightly export').tool('exec_command', {cmd: 'ls'});
		expect(stop(talk.reply('Moved the schedule into [jobs.ts](/app/jobs.ts:4).\n\nValidation:\n- `npm test`'))).toBe(
			'Last request: Add a nightly export. Moved the schedule into jobs.ts',
		);
	});
});

describe('what was written for the record', () => {
	test.each([
		['decisions', 'Export by tenant', 'One archive per tenant, because a single file outgrew the upload limit'],
		['errors', 'Close the cursor', 'The report cursor was never closed, and connections leaked under load'],
		['decisions', 'Exporta por cliente', 'Um arquivo por cliente, porque o arquivo único passava do limite'],
	])('%s from a commit’s body: %s', (field, subject, body) => {
		const talk = commit(begun(), `${subject}\n\n${body}.\n\nCo-Authored-By: Someone <a@example.com>`);
		expect(notesOf(talk)).toEqual({topics: [subject], completed: [`${subject} (commit 1a2b3c4)`], [field]: [body]});
	});

	test('a pull request gives its problem and follow-ups, and not its test plan', () => {
		const problem = 'Large tenants timed out because every invoice was loaded at once';
		const body = `## Problem\n${problem}.\n\n## Follow-ups\n- Compress the archives\n\n## Test plan\n- [ ] Try staging`;
		const talk = begun().shell(`gh pr create -t "Page the export" -b "${body}"`, 'https://example.com/a/b/pull/7');
		const {pending, findings, errors} = captured(talk).draft;
		expect([...findings, ...errors]).toEqual([problem]);
		expect(pending).toMatchObject([{text: 'Compress the archives', followUp: true}]);
	});

	test('a plan gives its context, and is not approved under its own title', () => {
		expect(notesOf(begun().tool('ExitPlanMode', {plan}))).toEqual({
			topics: ['Stream uploads to storage'],
			findings: ['Uploads are buffered in memory, and the worker was killed by files over two gigabytes'],
		});
	});

	test('how things stood before an approved plan is not told as how they are', () => {
		const talk = begun().tool('ExitPlanMode', {plan: plan.replace('Uploads are', 'Currently, uploads are')});
		expect(notesOf(talk.edit()).findings[0]).toMatch(/^Before this work: Uploads are buffered/);
	});

	test('a memory file gives its description, and its index nothing', () => {
		const talk = begun();
		const write = (name, content) =>
			talk.tool('Write', {file_path: join(talk.home, '.claude/projects/-desk/memory', name), content});
		write('dates.md', '---\ndescription: Invoices are dated in the tenant’s zone\ntype: feedback\n---\nMore.');
		write('MEMORY.md', '- [Dates](dates.md) — how invoices are dated for each tenant');
		expect(notesOf(talk)).toMatchObject({decisions: ['Invoices are dated in the tenant’s zone']});
		expect(notesOf(talk).findings).toBeUndefined();
	});

	test('private words reach neither a body’s line nor a recap', () => {
		const talk = begun('Add an export. <private>Northwind is about to cancel its contract</private>');
		commit(talk, 'Export by tenant\n\nArchives are kept longer because Northwind is about to cancel its contract.');
		expect(JSON.stringify(captured(recap(talk, 'Exporting before Northwind leaves.')).draft)).not.toContain(
			'Northwind',
		);
	});
});

describe('what is not written', () => {
	test.each([
		['How should I go on with the reply?', 'Push and reply'],
		['Should the reset be tracked apart?', 'but what happens to the old branch?'],
	])('the answer to %j', (question, answer) => {
		expect(captured(begun().answer(question, answer)).draft.decisions).toEqual([]);
	});

	test('routine todos, and finished ones that a commit covers', () => {
		const talk = begun().todos({'Page the invoices': 'completed', 'Run lint': 'completed'});
		commit(talk, 'Page the export').todos({
			'Mail the link': 'completed',
			'Run the suite': 'pending',
			'Add alerts': 'pending',
			'Task 5: Wire the writer into the upload handler': 'pending',
		});
		expect(notesOf(talk)).toMatchObject({
			completed: ['Mail the link', 'Page the export (commit 1a2b3c4)'],
			pending: ['Add alerts'],
		});
	});

	test('but a number does not make a todo a step of a plan', () => {
		const open = [
			'Fix issue #412: refunds are charged twice',
			'Support Node 24 - replace url.parse',
			'Handle HTTP 429: back off',
		];
		expect(notesOf(begun().todos(Object.fromEntries(open.map(text => [text, 'pending'])))).pending).toEqual(open);
	});

	test.each([
		'The `eslint` cache in `linter.ts` is keyed by mtime, so every checkout rebuilds it',
		'The `max_connections` in my.cnf was left at 10, so the pool starved under load',
	])('but a cause is no slip for the name of a file: %s', cause => {
		const talk = begun().reply(`The root cause is that ${cause.replace('The', 'the')}.`);
		expect(notesOf(talk).findings).toEqual([cause]);
	});

	test('open todos that a commit has met, or whose list the work has left behind', () => {
		const talk = begun().todos({'Page the invoices': 'pending', 'Add alerts': 'pending'});
		expect(notesOf(commit(talk, 'Page the invoices by tenant')).pending).toEqual(['Add alerts']);
		expect(notesOf(talk.prompt('Rename it').edit().prompt('And move it').edit()).pending).toBeUndefined();
	});

	test('but such a todo still closes its task', () => {
		const {claude, save, store, cwd} = desk();
		store.write(addTask('Run the migration', {project: 'desk'}), {author: 'person'});
		save(claude(cwd, Date.now()).prompt('Migrate').edit().todos({'Run the migration': 'completed'}));
		expect(store.read().tasks()).toEqual([]);
	});
});

test.each([
	['by its transcript', id => `# Another name\n\nThe full transcript is at /x/${id}.jsonl`],
	['by its first line', () => plan],
])('a plan and the session that carries it out are linked %s', (_, handed) => {
	const {claude, save, ctx, json, cwd, markdown} = desk();
	const planner = claude().prompt('Plan the uploads').look().tool('ExitPlanMode', {plan}, {fails: true});
	save(planner);
	const builder = claude(cwd, Date.now() - 600_000).prompt(`Implement the following plan:\n\n${handed(planner.id)}`);
	save(builder.edit());
	save(builder.edit('later.ts'));
	const shown = number => json(['show', number]);
	expect([shown('1').carriedOutIn, shown('2').plannedIn]).toEqual([['session-002'], 'session-001']);
	expect(markdown()['sessions/session-002.md'].match(/## Plan\w+ \w+\n- \[session-001\]/g)).toHaveLength(1);
	expect(ctx(['show', '2'])).toContain('planned in session-001');
});
