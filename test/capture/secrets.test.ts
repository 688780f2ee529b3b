import {join} from 'node:path';
import {expect, test} from 'vitest';
import {importTranscripts, pendingTranscripts} from '../../source/capture/index.js';
import {ignoreFolder} from '../../source/changes/config.js';
import {maskSecrets, secretIn} from '../../source/model/secrets/mask.js';
import {filesIn} from '../helpers/sandbox.js';
import {captured, desk, linesOf} from './helpers.js';
import {hex, noise} from './made-up.js';

/** What stands before each secret, the secret, and what stands after it. */
const planted = [
	['AKIA', noise(16, 'ABCDEFG234567')],
	['', `${noise(19)}/${noise(20)}`],
	['ghp_', noise(36)],
	['github_pat_', noise(59)],
	['glpat-', noise(20)],
	['sk-ant-api03-', noise(60)],
	['sk-proj-', noise(48)],
	['sk_live_', noise(24)],
	['xoxb-1234567890-', noise(25)],
	['AIza', noise(35)],
	['npm_', noise(37)],
	['SK', hex(32)],
	[`eyJ${noise(17)}.eyJ${noise(21)}.`, noise(22)],
	['https://hooks.slack.com/services/T01/B02/', noise(23)],
	['postgres://app:', 'p@ss-w0rd', '@db.example.com/shop'],
	['redis://:', 'plainword', '@cache:6379'],
	['Authorization: Bearer ', hex(30)],
	['DB_PASSWORD=', 'swordfish'],
	['API_KEY: ', hex(31)],
	['{"client_secret": "', 'open sesame', '"}'],
	['the password is ', 'Tr0ub4dor&3'],
	['the password for the staging database is ', 'n1ghtOwl'],
	['a senha do banco é ', 'jabuti2024'],
	['curl -u admin:', 'letmein', ' localhost'],
	['mysql -u root -p', 'toorroot'],
	['-----BEGIN RSA PRIVATE KEY-----\n', noise(28), '\n-----END RSA PRIVATE KEY-----'],
];

const everythingIn = dir =>
	Buffer.concat(Object.values(filesIn(dir)))
		.toString()
		.toLowerCase();

test('no planted secret reaches any file of the store', () => {
	const {claude, save, dir} = desk();
	for (const [before, secret, after = ''] of planted) {
		const text = before + secret + after;
		const talk = claude()
			.prompt(`Configure the gateway with ${text}`)
			.answer('How do we reach the gateway?', `Through ${text}`)
			.shell(`git commit -m 'Remove ${text}'`)
			.todos({[`Rotate ${text}`]: 'pending'})
			.reply(`The root cause was that the old gateway config still held ${text} today.`);
		const session = save(talk);
		for (const field of ['topics', 'decisions', 'pending', 'findings'])
			expect(JSON.stringify(session[field]), `${field} of ${text}`).toContain('[redacted]');
	}
	const stored = everythingIn(dir);
	expect(planted.filter(([, secret]) => stored.includes(secret.toLowerCase()))).toEqual([]);
});

test.each([
	['KEY_ghp_', noise(36)],
	['first line\\nAKIA', noise(16, 'ABCDEFG234567')],
	['next%3Dghp_', noise(36)],
	['_sk-ant-api03-', noise(30), ' in italics'],
	['xai-', hex(41)],
	['API_TOKEN_PROD=', hex(12)],
	['SECRET_KEY_BASE: ', hex(63)],
	['**Password:** ', 'n1ghtOwl'],
	['**senha**: ', 'jabuti2024'],
	['<password>', 'n1ghtOwl', '</password>'],
	['{\\"password\\":\\"', 'n1ghtOwl', '\\"}'],
	['PASSWORD=', '$uperS3cret'],
	['PASSWORD=ab;', 'n1ghtOwl'],
	['password=swordfish&', 'n1ghtOwl'],
	['password="', 'n1ghtOwl', ` ghp_${noise(36)}"`],
	['postgres://app:', 'night/0wl', '@db/shop'],
	['https://maps.example.com/v1?q=1&key=', hex(31)],
	['https://files.example.com/a?X-Amz-Signature=', hex(63)],
	['Cookie: theme=dark; sessionid=', hex(31)],
	['Authorization: Basic ', 'dXNlcjpwYXNz'],
	['docker login -u me -p ', 'swordfish'],
	['redis-cli -h cache -a ', 'swordfish'],
	["CREATE USER app IDENTIFIED BY '", 'swordfish', "'"],
	["ALTER ROLE app WITH PASSWORD '", 'swordfish', "'"],
	['-----BEGIN PRIVATE KEY-----\n', noise(28), '\n[redacted]\n-----END PRIVATE KEY-----'],
])('masks what follows %j, and then finds nothing more', (before, secret, after = '') => {
	const masked = maskSecrets(before + secret + after);
	expect(masked).toContain('[redacted]');
	expect(masked).not.toContain(secret);
	expect(secretIn(masked)).toBeNull();
});

test('the settings after a secret stay', () => {
	for (const rest of ['&page=2', ';User Id=app', ' && make', '; make'])
		expect(maskSecrets(`password=swordfish${rest}`)).toBe(`password=[redacted]${rest}`);
});

test.each([
	'Set TOKEN_LIMIT=4096, SECRET_NAME=billing2024 and TOKEN_TTL=3600seconds',
	'**Token:** expires in 15 minutes, and <password>required</password>',
	'See http://localhost:5173/node_modules/@vite/client and https://example.com/?key=pricing-page-header',
	`Reverted commit ${hex(40)} and ${hex(7)}`,
	`The image is sha256:${hex(64)}`,
	'The token 3f2b8c1e-9a4d-4e7f-b6a0-5c1d2e3f4a5b names a session',
	'Moved src/auth/password/reset2FA.ts to /Users/dev/Work2/Shop/src/OAuth2/V3/Api/TokenStore',
	'Renamed TestParseHTTP2FrameWithUTF8AndBase64Body',
	'See https://docs.example.com/d/1aB3dE6gH9jK2mN5pQ8sT1vW4yZ7aB3dE6gH9/edit and git@example.com:shop/api.git',
	'Set API_KEY=$API_KEY, password: required, and max_tokens: 4096',
	'The token for the parser is utf8 text',
	'Use task-runner-with-a-long-name and the primary key user_id',
])('leaves alone: %s', text => expect(maskSecrets(text)).toBe(text));

test('a secret stays masked where the agent repeats it bare', () => {
	const talk = desk()
		.claude()
		.prompt('Log in, the password is n1ghtOwl.')
		.todos({'Try n1ghtOwl on staging': 'pending'});
	expect(linesOf(captured(talk).draft).pending).toEqual(['Try [redacted] on staging']);
});

test('private text is never captured, even where the agent repeats it', () => {
	const {claude, save, dir} = desk();
	const talk = claude()
		.prompt('Fix the invoice export <private>the client is Globex, account 88231</private> for large accounts')
		.add({type: 'ai-title', aiTitle: 'Export for Globex'})
		.todos({'Email Globex about the export': 'pending', 'Refund 88231': 'pending', 'Stream the rows': 'completed'})
		.prompt('<PRIVATE>\nWe decided to let Marta go')
		.reply('We chose to reassign the billing work to the platform team.');
	expect(linesOf(save(talk))).toEqual({
		topics: ['Fix the invoice export for large accounts'],
		completed: ['Stream the rows'],
	});
	expect(everythingIn(dir)).not.toMatch(/globex|88231|marta/);
});

test('an ignored folder is never captured, even by name or in passing', () => {
	const {claude, save, store, root, sessions} = desk();
	const hidden = join(root, 'hidden');
	store.write(ignoreFolder(hidden), {author: 'person'});
	expect(save(claude(join(hidden, 'inner')).prompt('Draft the offer').edit(), {isNamed: true})).toBeNull();
	const wandering = claude().prompt('Draft the offer');
	wandering.frame.cwd = hidden;
	expect(save(wandering.edit())).toBeNull();
	importTranscripts(store, pendingTranscripts(store));
	expect([...sessions(), ...pendingTranscripts(store)]).toEqual([]);
	const reaching = claude().prompt('Draft the offer').edit('../hidden/offer.md').edit('open.md');
	expect(save(reaching).files).toEqual([{path: 'open.md', action: 'edit'}]);
});

test('a semicolon between a name and its value hides no password', () => {
	expect(maskSecrets('the password for staging; is Xy7!kq92Lm')).toBe('the password for staging; is [redacted]');
});
