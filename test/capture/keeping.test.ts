import fs from 'node:fs';
import {join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {readCapture} from '../../source/capture/index.js';
import {updateConfig} from '../../source/changes/config.js';
import {buildBriefing} from '../../source/formats/briefing/briefing.js';
import {readScript} from '../../source/transcripts/keep/commands.js';
import {filesIn} from '../helpers/sandbox.js';
import {desk} from './helpers.js';
import {noise} from './made-up.js';

const turnsOf = transcript =>
	readCapture(transcript.write())
		.words()
		.turns.map(({parts}) => parts.map(({kind, text}) => `${kind}: ${text}`));

describe('what is kept', () => {
	test('a turn holds its prompt, all replies, answers, the plan, commits and commands with their errors', () => {
		const claude = desk()
			.claude()
			.prompt('Why do refunds round wrongly?<system-reminder>INJECTED</system-reminder>')
			.blocks([{type: 'thinking', thinking: 'REASONING'}])
			.reply('<thinking>\nREASONING\n</thinking>\nLet me look.')
			.shell('cat src/refund.ts | head', 'CONTENTS')
			.reply('It truncates.')
			.answer('Which rounding?', 'Half even', [{label: 'Half even', description: 'As the bank does'}])
			.tool('ExitPlanMode', {plan: '# Round half even'})
			.tool('mcp__ctx__search', {query: 'refund'}, {output: 'NOTES'})
			.shell('npm test 2>&1 | tail -20', 'Exit code 1\nOUTPUT\nTypeError: cents is undefined\n  12 | CONTENTS error', {
				fails: true,
			})
			.shell('npm test', 'OUTPUT, no errors')
			.shell(
				'git add . && git commit -m "$(cat <<\'EOF\'\nRound half even\n\nThe bank does.\n\nCo-Authored-By: A <a@example.com>\nEOF\n)" && git push',
				'[main 1a2b3c4] Round half even',
			)
			.shell('gh pr create --title "Mend refunds" --body "Closes the gap."', 'https://example.com/o/r/pull/7');
		claude.add({type: 'system', subtype: 'away_summary', content: 'Refunds are mended.'}).prompt('Thanks');
		expect(turnsOf(claude)).toEqual([
			[
				'prompt: Why do refunds round wrongly?',
				'reply: Let me look.\n\nIt truncates.',
				'answer: Which rounding?\n→ Half even: As the bank does',
				'plan: # Round half even',
				'command: npm test\nTypeError: cents is undefined',
				'command: npm test',
				'commit: Round half even (1a2b3c4)\n\nThe bank does.',
				'command: git push',
				'pull request: Mend refunds (https://example.com/o/r/pull/7)\n\nCloses the gap.',
				'recap: Refunds are mended.',
			],
			['prompt: Thanks'],
		]);
	});

	test('Codex’s plan stands once, and a review with its findings', () => {
		const findings = [
			{title: 'Off by one', body: 'The last page is lost.', code_location: {absolute_file_path: '/a.ts'}},
		];
		const codex = desk()
			.codex()
			.begin()
			.prompt('Plan the export')
			.reply('Here it is.\n<proposed_plan>\nStream the rows\n</proposed_plan>')
			.prompt('Implement the plan.')
			.event('exited_review_mode', {review_output: {overall_explanation: 'One fault.', findings}});
		expect(turnsOf(codex)).toEqual([
			['prompt: Plan the export', 'reply: Here it is.', 'plan: Stream the rows'],
			['prompt: Implement the plan.', 'review: One fault.\n\n- Off by one (/a.ts)\n  The last page is lost.'],
		]);
	});

	test('a queued message is kept once, though its attachment follows the next reply', () => {
		const claude = desk()
			.claude()
			.add({type: 'attachment', attachment: {type: 'skill_listing'}})
			.prompt('Add the export');
		claude
			.add({type: 'queue-operation', operation: 'enqueue', content: 'As CSV'})
			.add({type: 'queue-operation', operation: 'remove'});
		claude
			.reply('On it.')
			.add({type: 'attachment', attachment: {type: 'queued_command', commandMode: 'prompt', prompt: 'As CSV'}});
		expect(turnsOf(claude)).toEqual([['prompt: Add the export', 'reply: On it.', 'prompt: As CSV']]);
	});

	test('what Gemini writes again after a compaction is not said again', () => {
		const gemini = desk().gemini().begin().prompt('Add the export').reply('Added.');
		gemini.wait(1).step = 0;
		gemini.prompt('<state_snapshot>So far</state_snapshot>').reply('Got it.').prompt('Add the export').reply('Added.');
		expect(turnsOf(gemini.prompt('Now the import'))).toEqual([
			['prompt: Add the export', 'reply: Added.'],
			['prompt: Now the import'],
		]);
	});

	test.each([
		['cd api && git status && git -C .. log -3 | cat', ''],
		['for f in $(ls); do wc -l "$f"; done # it\'s long', ''],
		['find . -name "*.ts" | xargs grep -l TODO 2>/dev/null', ''],
		['gh pr view 7 && gh api repos/o/r/pulls && git branch -a', ''],
		['ctx add decision --as-agent "Use queues"', ''],
		['git branch -D old', 'git branch -D old'],
		['cd api && sed -i s/a/b/ x.ts', 'sed -i s/a/b/ x.ts'],
		['find . -name "*.tmp" -exec rm {} +', 'find . -name "*.tmp" -exec rm {} +'],
		['echo "CONTENTS" >> .env', 'echo … >> .env'],
		["cat > a.py <<'EOF'\nCONTENTS\nEOF", 'cat > a.py <<…'],
		['cat > a.py <<EOF\nCONTENTS', 'cat > a.py <<EOF'],
		['python3 -c "\nCONTENTS\n"', 'python3 -c …'],
		['make \\\n  release\nCONTENTS', 'make release …'],
	])('the line of %j', (script, line) => expect(readScript(script).line).toBe(line));

	test('a command has five error lines at most, and none that a file held', () => {
		const errors = Array.from({length: 9}, (_, index) => `a.go:${index + 1}:2: undefined: x`);
		const claude = desk()
			.claude()
			.prompt('Build')
			.shell('go build | tail', errors.join('\n'))
			.shell('cat log.txt && touch seen', 'error: CONTENTS')
			.shell('rm -r build', "The user doesn't want to proceed with this tool use.", {fails: true});
		expect(turnsOf(claude)[0].slice(1)).toEqual([
			`command: go build\n${errors.slice(0, 5).join('\n')}`,
			'command: touch seen',
			'command: rm -r build\n[not run]',
		]);
	});

	test.each([
		'zsh: command not found: staticcheck',
		'ls: plugins: No such file or directory',
		'bash: ./run.sh: Permission denied',
		'make: *** [all] Stop',
		'E   assert 1 == 2',
		'app.ts(3,9): Cannot find name',
		'error TS2304: Cannot find name',
		'fatal: not a repository',
	])('a complaint is kept though a pipe hid the exit code: %s', line => {
		const claude = desk().claude().prompt('Build').shell('make 2>&1 | tail', `Working\n\u001b[31m${line}\u001b[0m`);
		expect(turnsOf(claude)[0][1]).toBe(`command: make\n${line.replace(/ +/g, ' ')}`);
	});

	test('pastes and code blocks are cut and say so, and long prose is whole', () => {
		const rows = (count, text) => Array.from({length: count}, (_, index) => `${text} ${index}`).join('\n');
		const prose = rows(2000, 'This sentence explains the reason');
		const claude = desk()
			.claude()
			.prompt(`See this log:\n${rows(50_000, 'log line')}\nWhy does it stop?`)
			.reply(`${prose}\n\`\`\`js\n${rows(200, 'code();')}\n\`\`\`\nThat is all.`);
		const [[prompt, reply]] = turnsOf(claude);
		expect(prompt).toMatch(
			/^prompt: See this log:\n[\s\S]{2000,2600}\[… \d{6} characters cut\]\n[\s\S]{0,1000}Why does it stop\?$/,
		);
		expect(reply).toContain(prose);
		expect(reply).toMatch(/```js\ncode[\s\S]{0,800}\[… \d+ characters cut\][\s\S]{0,300}199\n```\nThat is all\.$/);
	});

	test('a pasted briefing goes, and the words around it stay', () => {
		const {claude, save, store} = desk();
		save(claude().prompt('Add the export of invoices').todos({'Page the rows': 'pending'}).edit());
		const {text} = buildBriefing(store.read());
		expect(text).toContain('Page the rows');
		expect(turnsOf(claude().prompt(`Read this:\n${text}\n\nNow go on.`))).toEqual([
			['prompt: Read this:\n[… ctx’s briefing cut]\n\nNow go on.'],
		]);
	});

	test('a conversation too long for one file keeps its newest turns, and says so, however often it is saved', () => {
		const {claude, save, store} = desk();
		const long = claude();
		for (let turn = 1; turn <= 70; turn++) {
			long.prompt(`Write chapter ${turn}`).reply('A plain line of prose.\n'.repeat(6000));
			if (turn === 30) save(long);
		}
		const {turns} = store.read().conversation(save(long));
		expect(turns.length).toBeGreaterThan(40);
		expect(turns.map(({number}) => number)).toEqual(turns.map((_, index) => 71 - turns.length + index));
		expect([turns[0].parts[0].text, turns.at(-1).parts[0].text]).toEqual([
			'[… all before this is cut: one file may hold no more]',
			'Write chapter 70',
		]);
	});
});

describe('the gate', () => {
	test('no secret or private text of a prompt, reply, command or error is in any file', () => {
		const {claude, save, dir} = desk();
		const [key, token, bare, pem] = [
			`ghp_${noise(36)}`,
			`xoxb-1234567890-${noise(24)}`,
			'Tr0ub4dor9z',
			noise(64).toLowerCase(),
		];
		save(
			claude()
				.prompt(`Deploy the billing service, and log in as ${bare}`)
				.reply(`I will use ${key}.`)
				.shell(`curl -H "Authorization: Bearer ${token}" example.com`, `Error: token ${token} is invalid`, {
					fails: true,
				})
				.shell('./deploy', `-----BEGIN PRIVATE KEY-----\n${pem}\n-----END PRIVATE KEY-----`, {fails: true})
				.prompt(`It is DB_PASSWORD=${bare} <private>The client is Zorblax Holdings</private>`)
				.reply('Deployed. I told Zorblax about it.')
				.shell('mail zorblax@example.com', 'Error: no such user')
				.shell('./notify', 'Error: Zorblax is unknown', {fails: true})
				.shell('git commit -m "Deploy billing" -m "As Zorblax asked."', '[main 1a2b3c4] Deploy billing')
				.prompt('<private>My salary talk is on Friday</private>')
				.reply('Good luck with the raise.'),
		);
		const everything = Buffer.concat(Object.values(filesIn(dir)))
			.toString('latin1')
			.toLowerCase();
		expect(everything).toContain('> deployed.');
		for (const text of [key, token, bare, pem, 'zorblax', 'salary', 'the raise'])
			expect(everything).not.toContain(text.toLowerCase());
	});

	test('lines that name an ignored folder are left out', () => {
		const {claude, save, store, cwd, dir} = desk();
		store.write(work => ({
			summary: '',
			value: updateConfig(work, config => void config.ignoredPaths.push(join(cwd, 'clients'))),
		}));
		save(
			claude()
				.prompt('Tidy up the scripts')
				.shell('rm clients/acme.txt')
				.reply(`Tidied.\nI removed ${cwd}/clients/acme.txt.`)
				.edit(),
		);
		const [text] = fs
			.readdirSync(join(dir, 'conversations'))
			.filter(name => name.endsWith('.md'))
			.map(name => fs.readFileSync(join(dir, 'conversations', name), 'utf8'));
		expect(text).toContain('> Tidied.\n> [… cut');
		expect(text).not.toContain('acme');
	});
});
