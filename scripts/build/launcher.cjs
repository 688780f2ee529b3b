#!/usr/bin/env node
// Runs the bundles through V8's code cache, which Node 20 does not do by itself.
const fs = require('node:fs');
const {Script} = require('node:vm');

function load(name) {
	const filename = `${__dirname}/${name}.cjs`;
	// V8 takes a cache for any source of the same length, so its name holds the build's hash.
	const cache = `${__dirname}/${name}.BUILD_HASH.cache`;
	const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
	const script = new Script(fs.readFileSync(filename, 'latin1'), {filename, cachedData});
	if (!cachedData || script.cachedDataRejected) {
		process.once('exit', () => {
			try {
				fs.writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
				fs.renameSync(`${cache}.${process.pid}`, cache);
			} catch {
				// An installation that cannot be written to only starts more slowly.
			}
		});
	}
	return script.runInThisContext()(require, __filename, load);
}

load('cli')
	.then(({main}) => main(process.argv.slice(2)))
	.then(code => {
		process.exitCode = code;
	});
