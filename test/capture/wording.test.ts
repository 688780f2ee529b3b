import {describe, expect, test} from 'vitest';
import {captured, desk, linesOf} from './helpers.js';

/** Each turn is a prompt, what the agent then did (`edit`, `look` or `talk`), and its closing words. */
function conversation(...turns) {
	const talk = desk().claude();
	for (const [prompt, deed = 'edit', closing = 'Done.'] of turns) {
		talk.prompt(prompt);
		if (deed !== 'talk') talk[deed]();
		talk.reply(closing);
	}
	const {draft, suggestions} = captured(talk);
	return {sure: linesOf(draft), suggested: linesOf(suggestions)};
}

function closingLines(closing, deed = 'edit') {
	const {topics, ...lines} = conversation(['Rework the importer', deed, closing]).sure;
	return lines;
}

describe('topics', () => {
	test.each([
		['ok great, can you please add a CSV export?', 'Add a CSV export'],
		['oi, preciso que vc corrija o cálculo do frete', 'Corrija o cálculo do frete'],
		['why is CI red?', 'Why is CI red?'],
		['commit that, then split the router', 'Split the router'],
		['[Image #1] this is what I see, the nav overlaps the hero', 'The nav overlaps the hero'],
		['You are a senior engineer.\n\n## Task\nAdd rate limiting.\n\n## Rules\n- Be brief', 'Add rate limiting'],
		['<task>\nMigrate the logger to pino\n</task>\n<rules>\nBe brief\n</rules>', 'Migrate the logger to pino'],
		['1. add tests for the parser\n2. update docs', 'Add tests for the parser'],
		['take a look at src/cron.ts and make the schedule configurable', 'Make the schedule configurable'],
		['Create a branch to add coupon codes', 'Add coupon codes'],
		['# Prompt\n\nWrite a linter for our migrations', 'Write a linter for our migrations'],
		['The release looks fine. The avatar upload fails on Safari.', 'The avatar upload fails on Safari'],
		['<pasted_content id="7">\nDrop the users table\n</pasted_content id="7">\nAdd an audit log', 'Add an audit log'],
		['Restyle the inbox with these changes:\n- larger type', 'Restyle the inbox'],
		['#412 fix the checkout button', '#412 fix the checkout button'],
		['/api/checkout returns 500 on an empty cart', '/api/checkout returns 500 on an empty cart'],
		['/home/ana/shots/cart.png the total overlaps the footer', 'cart.png the total overlaps the footer'],
		["'/Users/ana/My Shots/cart 2.png'\nalign the totals column", 'Align the totals column'],
		['<Modal> closes on every click', '<Modal> closes on every click'],
		['[urgent] restore the sitemap', '[urgent] restore the sitemap'],
		['--verbose prints the header twice', '--verbose prints the header twice'],
		['$PATH is empty in cron jobs', '$PATH is empty in cron jobs'],
		['*.log files pile up in the image', '*.log files pile up in the image'],
		['给订单列表加上分页。每页二十条。', '给订单列表加上分页'],
		['เพิ่มหน้าเข้าสู่ระบบให้หน่อย', 'เพิ่มหน้าเข้าสู่ระบบให้หน่อย'],
		['결제 버튼 색상 변경', '결제 버튼 색상 변경'],
		['Добавь экспорт заказов', 'Добавь экспорт заказов'],
		['أضف صفحة تسجيل الدخول', 'أضف صفحة تسجيل الدخول'],
		['लॉगिन पेज जोड़ें। फिर जाँचें।', 'लॉगिन पेज जोड़ें'],
		['Füge einen Dark Mode hinzu', 'Füge einen Dark Mode hinzu'],
		['ログイン画面を追加してください', 'ログイン画面を追加してください'],
	])('%j', (prompt, topic) => expect(conversation([prompt]).sure).toEqual({topics: [topic]}));

	test.each([
		['为什么数据库连接池会耗尽？', '因为每个请求都新建了一个连接，却从来没有把它归还给连接池，所以很快就用完了。'],
		['この正規表現はなぜ遅いのですか？', '入れ子になった量指定子が原因で、バックトラックが指数的に増えるからです。'],
	])('one question and its answer are saved: %s', (question, answer) => {
		const {claude, save} = desk();
		expect(save(claude().prompt(question).reply(answer)).topics).toEqual([question]);
	});

	test('getting started and steering are no title, and later requests are only suggested', () => {
		const prompts = ['Read README.md and get up to speed', 'We need recurring appointments', 'no, make it shorter'];
		const {sure, suggested} = conversation(...[...prompts, 'add email reminders too'].map(prompt => [prompt]));
		expect(sure.topics).toEqual(['We need recurring appointments']);
		expect(suggested.topics).toEqual(['Add email reminders']);
	});

	test('a slash command names a session that has no other words', () => {
		const topicsOf = (name, args) =>
			conversation([`<command-name>${name}</command-name><command-args>${args}</command-args>`, 'look']).sure.topics;
		expect(topicsOf('/audit', '')).toEqual(['/audit']);
		expect(topicsOf('/audit', 'the payment webhooks')).toEqual(['/audit the payment webhooks']);
		expect(topicsOf('/model', 'large')).toBeUndefined();
	});

	test('where the prompt does not say, the outcome does', () => {
		const topicOf = prompt =>
			conversation([prompt, 'edit', 'All green. I converted the billing tests to Vitest.']).sure.topics;
		const rambling = `we talked about ${'the old runner and the new runner '.repeat(6)}last week`;
		for (const prompt of [
			'continue',
			'read notes/monday.md and carry on',
			'update the suite like this',
			'the demo went well today',
			rambling,
		])
			expect(topicOf(prompt)).toEqual(['Converted the billing tests to Vitest']);
		expect(topicOf('fix PAY-12')).toEqual(['Converted the billing tests to Vitest (PAY-12)']);
	});
});

describe('what the person chose', () => {
	const decisionsIn = prompt => conversation([prompt]).sure.decisions;

	test.each([
		"Let's use RRULE strings rather than our own columns",
		"We're going with eu-west-1 since the customers are in Ireland",
		"Don't use Tailwind, use CSS modules",
		'Go with zod',
		'Decidimos usar o pgloader porque ele converte os tipos',
	])('is a decision: %s', choice => expect(decisionsIn(`Set up the project. ${choice}.`)).toEqual([choice]));

	test.each([
		"let's use the debugger to see what is going on",
		"let's keep going with the presence feature",
		"let's go with option B",
		"let's go with direction 2 for the landing page",
		"let's use this photo in the footer",
		"let's keep the sidebar collapsed",
		'write a post about why we chose Rust',
		"we haven't decided on Kafka yet",
		"maybe let's use Redis",
		'should we go with Redis?',
		'ainda não decidimos o banco',
		'summarize this\n\nMeeting notes\nWe decided to move billing to Stripe.',
		'the log says:\nwe decided on Oracle',
		'Address the review\n> We decided to ban default exports\n```\nWe chose Oracle for billing\n```',
		'Carry on\n# Briefing: shop\nWe decided to move billing to Stripe.',
	])('is not: %j', prompt => expect(decisionsIn(prompt)).toBeUndefined());
});

test.each(['Other', 'not sure, explain the difference', 'you decide'])('the answer %j decides nothing', answer => {
	const {draft} = captured(desk().claude().prompt('Add a queue').answer('Which broker should we use?', answer));
	expect(draft.decisions).toEqual([]);
});

describe('closing words', () => {
	test.each([
		['decisions', '', 'I went with a sorted set because fixed windows allow bursts'],
		['decisions', '', 'Optei por não usar cache, já que os dados mudam sempre'],
		['decisions', '###\u00a0Design decisions\n- ', 'Store the time zone on the recurrence'],
		['findings', '', 'CI is failing because `sharp` has no binary for Node 24'],
		['findings', '**Causa:** ', 'O desconto do cupom era subtraído do frete'],
		['errors', 'Fixed. ', '`Dialog` never had focus, so the key listener was not called'],
		['pending', '', "You'll need to set `REDIS_URL` in production"],
		['pending', '## Próximos passos\n1. ', 'Rodar a migração em produção'],
		['debt', '### ⚠️ Known limitations\n- ', 'Foreign tax numbers are not validated'],
		['debt', '', 'Three billing tests are still failing on fake timers'],
	])('%s: %s%s', (field, lead, line) => expect(closingLines(`${lead}${line}.`)).toEqual({[field]: [line]}));

	test.each([
		'Want me to add per-route overrides, or commit this first?',
		'Quer que eu faça o commit ou rode os testes?',
		'Next steps:\n1. Run `npm test`\n2. `terraform init`\n3. Deploy: push to the host\n- [x] Create the schema',
		'## Suggested next steps\n- Add authentication to the endpoint',
		'The issue is probably the missing bucket permission.',
		"You're right. Fixed the expected value in the fixture test.",
		'Fixed the retry counter overflow in the mailer. I could not get the suite to start.',
		'```\nThe root cause was a stale lock file in the cache.\n```',
		'Fixed all three checkout page rendering issues.',
		'I fixed it by closing the cursor before the second query.',
		'Fixed a typo in the onboarding email subject.',
		'Fixed the header offset, which my earlier patch had doubled.',
		'Found it. The upload handler goes through several separate stages:\n- parse\n- store',
		'## Root cause\nSaving a draft does this:\n1. The editor posts the whole document body',
		'## Next steps\n1. Share the demo link with the sales team',
		'Note: I did not run the tests, so check the staging build.',
	])('nothing is sure in %j', closing => expect(closingLines(closing)).toEqual({}));

	test('next steps that are optional, or not plainly work, are suggested, unless they only try it out', () => {
		const [optional, unusual] = ['Add authentication to the endpoint', 'Share the demo link with the sales team'];
		const closing = `## Next steps\n1. Run the importer on staging\n2. ${unusual}\n\n## Optional next steps\n- ${optional}`;
		const {sure, suggested} = conversation(['Repair the importer', 'edit', closing]);
		expect([sure.pending, suggested.pending]).toEqual([undefined, [unusual, optional]]);
	});

	test('a long line is not cut down to the words that lead up to its point', () => {
		const point = `the worker renews its lease only between jobs ${'and a long export outlasts it '.repeat(5)}`;
		const {findings} = closingLines(`**Cause:** The scheduler makes one assumption about timing — ${point}`);
		expect(findings[0]).toContain('renews its lease');
	});

	test('nothing was fixed without a change, or found without a look', () => {
		expect(closingLines('Fixed the retry counter overflow in the mailer.', 'look')).toEqual({});
		expect(closingLines('The problem is that stale closures capture old state.', 'talk')).toEqual({});
	});

	test('what the person then says did not help is only suggested', () => {
		const errors = ['`columnOffset` was counting from one, so the importer skipped a row'];
		const turn = ['Repair the importer', 'edit', `Fixed. ${errors[0]}.`];
		expect(conversation(turn, ['thanks', 'talk']).sure.errors).toEqual(errors);
		for (const complaint of ['it still skips a row', "that didn't help", 'ainda dá erro']) {
			const {sure, suggested} = conversation(turn, [complaint]);
			expect([sure.errors, suggested.errors]).toEqual([undefined, errors]);
		}
	});

	test('next steps outlast a commit but not more work, and a question lasts until the next prompt', () => {
		const question = 'Should the window be on Saturday or Sunday?';
		const turn = [
			'Move to Postgres',
			'edit',
			`What's left:\n- Port the report queries\n\n## Open questions\n- ${question}`,
		];
		expect(conversation(turn).sure).toMatchObject({pending: ['Port the report queries'], questions: [question]});
		const topics = ['Move to Postgres'];
		expect(conversation(turn, ['commit it', 'look']).sure).toEqual({topics, pending: ['Port the report queries']});
		expect(conversation(turn, ['go on']).sure).toEqual({topics});
	});

	test('a reason or a new behaviour is kept from any report of a change, and a list of edits is not', () => {
		const reason = 'Exports now stream through `CsvWriter`, so that large reports no longer fill the memory';
		const closing = `Done. ${reason}.\n\nChanges:\n- Line 12: renamed \`rows\` instead of copying them\n- \`report.ts\` - Removed \`rowsOf\`, so that nothing copies the rows\n- Updated the tests`;
		const later = ['Add a footer to the report', 'edit', 'Added the page count to the footer of each report.'];
		expect(conversation(['Add a report export', 'edit', closing], later).sure).toEqual({
			topics: ['Add a report export'],
			decisions: [reason],
		});
	});
});
