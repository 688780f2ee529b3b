// Gets the last commit in each way that the README offers, and opens its interface in a pseudo-terminal.
// Only compiling SQLite is spared: its installer is offered this checkout's addon as a prebuilt one. `--compile` compiles.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {pathToFileURL} from 'node:url';
import {openTerminal} from '../test/helpers/terminal.js';
import {manifestIn} from './build/packages.js';

const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'ctx-install-')));
process.on('exit', () => fs.rmSync(root, {recursive: true, force: true}));

const run = (command, args, options) =>
	execFileSync(command, args, {encoding: 'utf8', stdio: 'pipe', ...options}).trim();

function prebuiltAddon() {
	const sqlite = 'node_modules/better-sqlite3';
	const {platform, arch, versions} = process;
	const name = `better-sqlite3-v${manifestIn(sqlite).version}-node-v${versions.modules}-${platform}-${arch}.tar.gz`;
	run('tar', ['-czf', join(root, name), '-C', sqlite, 'build/Release/better_sqlite3.node']);
	return {npm_config_better_sqlite3_local_prebuilds: root};
}

// The home folder is a scratch one, but npm keeps its own settings and cache.
const sharedEnv = {
	...Object.fromEntries(
		Object.entries(process.env).filter(
			([name]) => !/^(?:npm_(?!config_(?:registry|nodedir)$)|CONTEXT_AGENT|CLAUDE|CODEX|GEMINI)/.test(name),
		),
	),
	...Object.fromEntries(
		['userconfig', 'cache'].map(name => [`npm_config_${name}`, run('npm', ['config', 'get', name])]),
	),
	...(process.argv.includes('--compile') ? {} : prebuiltAddon()),
	npm_config_prefer_offline: 'true',
	npm_config_audit: 'false',
};

function newUser(name, cwd) {
	const home = join(root, name);
	fs.mkdirSync(home);
	return {cwd: cwd ?? home, env: {...sharedEnv, HOME: home}};
}

/** An empty store offers the form and the demo. */
async function expectInterface(command, args, user) {
	const terminal = openTerminal(command, args, {...user, patience: 1_200_000});
	const first = await Promise.race([terminal.sees(/form[\s\S]*demo/i), terminal.exited]);
	assert.equal(typeof first, 'string', `It ended before it drew a screen:\n${terminal.output()}`);
	terminal.press('q');
	assert.equal(await terminal.exited, 0);
}

async function expectInstall(name, ...source) {
	const user = newUser(name);
	const prefix = join(user.cwd, 'with a space');
	run('npm', ['install', '--global', '--prefix', prefix, ...source], user);
	await expectInterface(join(prefix, 'bin/ctx'), [], user);
	run(join(prefix, 'bin/ctx'), ['new', '--decision', 'Sign webhooks with HMAC'], user);
	assert.match(run(join(prefix, 'bin/context-agent'), ['search', 'webhook'], user), /Sign webhooks with HMAC/);
	console.log(`✓ installed from a ${name}`);
}

const clone = join(root, 'clone');
run('git', ['clone', '--quiet', '.', clone]);
const cloner = newUser('cloner', clone);
await expectInterface('npm', ['start'], cloner);
console.log('✓ npm start on a fresh clone');

const tarball = run('npm', ['pack', '--pack-destination', root], cloner).split('\n').at(-1);
await expectInstall('tarball', join(root, tarball));
await expectInstall('git URL', '--install-links', `git+${pathToFileURL(clone)}`);
