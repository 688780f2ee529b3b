import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import {dirname, join} from 'node:path';
import {expect, onTestFinished, test} from 'vitest';
import {filesIn, program, sandbox, writeFile} from '../helpers/sandbox.js';

const addon = 'node_modules/better-sqlite3/build/Release/better_sqlite3.node';
/** Permissions do not bind root. */
const ordinaryUser = process.getuid?.() === 0 ? {uid: 65_534, gid: 65_534} : {};

/** The built program in a folder of its own, with no caches and no package but SQLite's addon. */
function installation() {
	const box = sandbox({'sessions/session-001.md': '# Sessão 001 — 2026-03-02\n\n## Decisões\n- Sign webhooks\n'});
	const dist = join(box.root, 'dist');
	fs.cpSync(dirname(program), dist, {recursive: true, filter: path => !path.includes('.cache')});
	writeFile(join(box.root, addon), fs.readFileSync(addon));
	const node = (args, options = {}) =>
		spawnSync(process.execPath, args, {cwd: box.root, env: box.env, encoding: 'utf8', ...options});
	return {
		box,
		dist,
		node,
		caches: () => fs.readdirSync(dist).filter(name => name.includes('.cache')),
		expectToWork(options?) {
			const {status, stdout, stderr} = node([join(dist, 'ctx.cjs'), 'search', 'webhooks'], options);
			expect({status, stdout, stderr}).toEqual({
				status: 0,
				stdout: expect.stringContaining('Sign webhooks'),
				stderr: '',
			});
		},
	};
}

test('a command leaves a code cache, which the next run uses as it is', () => {
	const {dist, caches, expectToWork} = installation();
	expectToWork();
	expect(caches()).toEqual([expect.stringMatching(/^cli\.search\.\w+\.cache$/)]);
	const {ino} = fs.statSync(join(dist, caches()[0]));
	expectToWork();
	expect(fs.statSync(join(dist, caches()[0])).ino).toBe(ino);
});

test('a mistyped command leaves none', () => {
	const {dist, node, caches} = installation();
	expect(node([join(dist, 'ctx.cjs'), 'serach']).status).toBe(2);
	expect(caches()).toEqual([]);
});

test.each([
	['empty', () => ''],
	['cut short', bytes => bytes.subarray(0, bytes.length >> 1)],
	["another Node's", bytes => bytes.fill(7, 4, 8)],
])('a cache that is %s is replaced', (_, spoil) => {
	const {dist, caches, expectToWork} = installation();
	expectToWork();
	const path = join(dist, caches()[0]);
	const spoilt = Buffer.from(spoil(fs.readFileSync(path)));
	fs.writeFileSync(path, spoilt);
	expectToWork();
	expect(fs.readFileSync(path).equals(spoilt)).toBe(false);
});

test.each(['with', 'without'])('a read-only installation works %s the caches that installing makes', made => {
	const {box, dist, node, caches, expectToWork} = installation();
	if (made === 'with') node([join(process.cwd(), 'scripts/postinstall.js')]);
	expect(caches().map(name => name.split('.')[0])).toEqual(made === 'with' ? ['cli', 'interface', 'mcp', 'rest'] : []);
	fs.chmodSync(box.root, 0o755);
	fs.chmodSync(dist, 0o555);
	onTestFinished(() => fs.chmodSync(dist, 0o755));
	const before = Object.keys(filesIn(dist));
	expectToWork(ordinaryUser);
	expect(Object.keys(filesIn(dist))).toEqual(before);
});

test('the commands load neither React nor the MCP SDK', () => {
	const {dist, node, expectToWork} = installation();
	for (const name of ['interface', 'mcp']) fs.rmSync(join(dist, `${name}.cjs`));
	expectToWork();
	expect(node([join(dist, 'ctx.cjs'), 'report', '--since', '2026-03-01']).stdout).toContain('Sign webhooks');
	for (const name of ['cli', 'rest'])
		expect(fs.readFileSync(join(dist, `${name}.cjs`), 'latin1')).not.toMatch(/react\.transitional|tools\/list/);
});
