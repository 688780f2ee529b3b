import {expect, test} from 'vitest';
import {maskSecrets, secretIn} from '../../source/model/secrets/mask.js';
import {hex, noise} from './made-up.js';

const word = 'n1ghtOwl';

/** What stands before each secret, the secret, and what stands after it. */
test.each([
	['| DB_PASSWORD | ', word, ' |'],
	['> | prod | db_password | ', word, ' |'],
	['| `API_KEY` | staging | `', hex(32), '` |'],
	['| User | Password | Since |\n|---|---|---|\n| ana | ', word, ' | v2 |'],
	['db:\n  password:        ', word],
	['db:\n  password:        ', 'swordfish', '\n  port: 5432'],
	['[db]\npassword        = ', 'swordfish'],
	['api_token: >-\n  ', hex(24)],
	['{"name":"DB_PASSWORD","value":"', 'swordfish', '"}'],
	['- name: API_TOKEN\n  value: ', hex(20)],
	['<add key="SmtpPassword" value="', 'swordfish', '" />'],
	['os.environ["API_KEY"] = "', hex(20), '"'],
	["define('DB_PASSWORD', '", word, "');"],
	['const apiKey: string = "', hex(20), '";'],
	['ENV DB_PASSWORD ', 'swordfish'],
	['ENV API_KEY=', hex(20), ' PORT=80'],
	['PASSWORD=', `*${word}`],
	['password: "', `**${word}`, '"'],
	['use ', word, ' as the password'],
	['Use `', 'Sw@rdfish', '` as the staging admin password.'],
	['', word, ' is my password'],
	['usa ', 'jabuti2024', ' como senha'],
	['The API key is ', hex(32), '.'],
	['machine example.com login ana password ', word],
	['deploy --token ', hex(24), ' --yes'],
	['密码 password：', word],
	['', `sb_secret_${noise(31)}`],
	['', `pplx-${hex(48)}`],
	['', `lsv2_pt_${hex(32)}_${hex(10)}`],
	['', `tskey-auth-${noise(12)}-${noise(20)}`],
	['', `newvendor_${noise(34)}`],
	['Try ', `${noise(11)}_${noise(14)}-${noise(16)}`, ' next'],
	[
		'Here it is, cut short:\n',
		`-----BEGIN EC PRIVATE ${'KEY'}-----\n${noise(64)}\n${noise(63)}`,
		'\nWhy does it fail?',
	],
])('masks what follows %j, and nothing else', (before, secret, after = '') => {
	const masked = maskSecrets(before + secret + after);
	expect(masked).toBe(`${before}[redacted]${after}`);
	expect(secretIn(masked)).toBeNull();
});

test.each([
	'fetch(url, {credentials: "include"})',
	'def connect(token=None, password=None):',
	'login(password=password) and login(user=name, password=given)',
	'the secret is base64-encoded, and the token is SHA-256 hashed',
	`A file that starts with -----BEGIN RSA PRIVATE ${'KEY'}----- is PKCS#1, so convert it first.`,
	'password: string;\ntoken = lexer.next()\nsecret = get_secret("db")\napi_key = settings.API_KEY',
	'permissions:\n  id-token: write\nsecrets: inherit',
	'| Password | At least 12 characters | v2.1 |\n| token | string | base64 |',
	'Use argon2id as the password hash, and OAuth2 as the token source',
	// biome-ignore lint/suspicious/noTemplateCurlyInString: it is a shell's variable.
	'API_KEY=your-key-here, TOKEN=<token>, PASSWORD=********, SECRET=${SECRET}, GH_TOKEN="ghp_xxxxxxxxxxxxxxxxxxxx"',
	'postgres://user:password@localhost/shop',
	'log("token=" + token + " for " + user)',
	`cache_key: ${hex(40)}, tokens: 128000, max_tokens=200000, PWD=/home/ana/shop`,
	`"integrity": "sha512-${noise(86)}=="`,
	`ssh-ed25519 ${noise(68)} ana@laptop`,
	'rollout-2026-01-05T10-22-33-3f2b8c1e-9a4d-4e7f-b6a0-5c1d2e3f4a5b and Test_S3Upload_Returns404_When_V2Key_IsMissing',
	'--- PASS: TestRetry2 (0.01s)',
])('leaves alone: %s', text => expect(maskSecrets(text)).toBe(text));
