import {describe, expect, test} from 'vitest';
import {captured, desk, linesOf} from './helpers.js';

const begun = (prompt = 'Add a nightly export') => desk().claude().prompt(prompt).edit();
const notesOf = talk => linesOf(captured(talk).draft);
const stopOf = talk => captured(talk).draft.stoppedAt;

describe('a choice', () => {
	test.each([
		["Let's use Redis with BullMQ.", 'Replaced BullMQ with pg-boss.'],
		["Let's go with Zustand.", 'Swapped the Zustand store for a Redux slice.'],
		['Vamos usar Memcached.', 'Troquei o Memcached por Redis.'],
	])('%j gives way to %j, and is only suggested', (choice, reply) => {
		const talk = begun(`Add a queue. ${choice}`).reply('Done.');
		expect(notesOf(talk).decisions).toHaveLength(1);
		const {draft, suggestions} = captured(talk.prompt('Ops said no, change it').edit().reply(reply));
		expect([draft.decisions, suggestions.decisions]).toEqual([[], [choice.slice(0, -1)]]);
	});

	test('stands when what it ruled out is replaced, or it is what replaces', () => {
		const talk = begun("Add a queue. Let's use Postgres instead of Redis.").reply('Done.');
		talk.prompt('And the cache').edit().reply('Replaced Redis with Postgres in the cache.');
		expect(notesOf(talk).decisions).toEqual(["Let's use Postgres instead of Redis"]);
	});

	test('that was picked from a list gives way too', () => {
		const talk = begun().answer('Which provider should the dashboard use?', 'Auth0').reply('Done.');
		expect(notesOf(talk).decisions).toHaveLength(1);
		talk.prompt('Legal says no').edit().reply('Replaced Auth0 with Keycloak.');
		expect(notesOf(talk).decisions).toBeUndefined();
	});

	test('goes with its work when all is thrown away, also from a session that was saved', () => {
		const {claude, save} = desk();
		const talk = claude().prompt('Add dark mode').edit();
		talk.reply(
			'Added a toggle to the settings page. I chose variables because the theme must switch without a reload.',
		);
		expect(save(talk).decisions).toHaveLength(1);
		talk.prompt('The designer vetoed it. Throw it all away.').shell('git restore .', '').reply('Done.');
		expect(save(talk)).toMatchObject({decisions: [], stoppedAt: expect.stringMatching(/^Last request: Throw it all/)});
	});
});

test.each(['Retries have nothing to do with it.', 'Then my diagnosis was wrong.'])(
	'a cause is refuted by %j',
	reply => {
		const talk = begun().reply('The root cause is that the retry runs the insert again without truncating.');
		expect(notesOf(talk).findings).toHaveLength(1);
		expect(notesOf(talk.prompt('There were zero retries last night').look().reply(reply)).findings).toBeUndefined();
	},
);

describe('work that is left', () => {
	const left = ['Handle subscription cancellation events', 'Verify the webhook signature before going live'];
	const list = `Still to do:\n- ${left.join('\n- ')}`;
	const stated = () => begun('Add Stripe webhooks').reply(`Done.\n\n${list}`);

	test('outlasts a question and a touch-up, but not a long stretch of other work', () => {
		const talk = stated().prompt('Which port does the server use?').look().reply('3000.');
		const touchUp = () => talk.prompt('Rename the route to hooks').edit().reply('Renamed the route to hooks.');
		expect([notesOf(talk), notesOf(touchUp()), notesOf(touchUp()), notesOf(touchUp())].map(one => one.pending)).toEqual(
			[left, left, left, undefined],
		);
	});

	test('goes once a later turn takes it up', () => {
		const talk = stated().prompt('Add the cancellation of a subscription').edit().reply('Done.');
		expect(notesOf(talk).pending).toEqual([left[1]]);
	});

	test('or once the person has done their part', () => {
		const talk = begun().reply("You'll need to set `SENTRY_DSN` in the build secrets.");
		expect(notesOf(talk).pending).toHaveLength(1);
		expect(notesOf(talk.prompt("I've set it, thanks").reply('Great.')).pending).toBeUndefined();
	});

	test('is taken from a last reply that changed nothing', () => {
		expect(notesOf(begun().reply('Done.').prompt("What's left?").reply(list)).pending).toEqual(left);
	});

	test.each([
		['Remaining:\n- ', 'Convert the checkout screen'],
		['## Not done\n- ', 'Android registration for push messages'],
		['- [x] Port the orders job\n- [ ] ', 'Port the refunds job'],
		['', 'The sending of mails is not implemented yet'],
		['', 'Ainda não implementei a baixa automática'],
	])('may be put as %j%s', (lead, task) => expect(notesOf(begun().reply(lead + task)).pending).toEqual([task]));

	test.each([
		'Falta de validação do CEP derrubava o checkout.',
		'Todo items sync again through the gateway.',
		'Requests with a bad token still fail with 401, as they should.',
		'## Test plan\n- [ ] Open the export page as an admin',
	])('is not %j', reply => {
		expect(captured(begun().reply(reply)).draft).toMatchObject({pending: [], debt: []});
	});
});

describe('where it stopped', () => {
	const report = 'Added cursor pagination to the invoices endpoint';

	test.each(['The deploy failed halfway and left an invalid index', 'The push was rejected by the remote'])(
		'leads with a later failure: %s',
		failure => {
			const talk = begun().reply(`${report}.`).prompt('ship it').shell('./ship', '').reply(`${failure}.`);
			expect(stopOf(talk)).toBe(`${failure}. Earlier: ${report}. Last edited: app.ts`);
		},
	);

	test.each(['That broke the build, so I reverted everything', '41 of 43 tests pass; the two on time zones fail'])(
		'tells once that %j',
		setback =>
			expect(stopOf(begun().reply(`${report}. ${setback}.`))).toBe(`${report}. ${setback}. Last edited: app.ts`),
	);
});
