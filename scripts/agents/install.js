import fs from 'node:fs';
import {join} from 'node:path';
import {currentNode, run} from '../check-install/toolchain.js';
import {isolated} from './isolation.js';

/** The path of the agent's program, in the cache. Its install script runs as it will itself: without a network. */
export function install(cache, name, {package: from, version, command}, home) {
	const prefix = join(cache, `${name}-${version}`);
	const done = join(prefix, 'installed');
	if (!fs.existsSync(done)) {
		console.log(`Installing ${from}@${version} in ${prefix}`);
		run('npm', ['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', `${from}@${version}`]);
		// An addon is compiled against this Node's own headers, since none can be fetched.
		const headers = `npm_config_nodedir=${join(process.execPath, '../..')}`;
		run(...isolated(home, ['env', headers, 'npm', 'rebuild', '--prefix', prefix, '--offline']));
		fs.writeFileSync(done, '');
	}
	return join(prefix, 'node_modules/.bin', command);
}

export function nodeFor(cache, {needsCurrentNode}) {
	if (!needsCurrentNode) return process.execPath;
	const fetched = join(cache, 'current-node/bin/node');
	return fs.existsSync(fetched) ? fetched : currentNode(cache);
}
