#!/usr/bin/env node
// Runs the bundles through V8's code cache, which Node 20 does not do by itself.
const fs = require('node:fs');
const {Script} = require('node:vm');

const sourceOf = name => `${__dirname}/${name}.cjs`;
// V8 takes a cache for any source of the same length, so its name holds the build's hash.
const cacheOf = name => `${__dirname}/${name}.BUILD_HASH.cache`;

const compile = (name, cachedData) =>
	new Script(fs.readFileSync(sourceOf(name), 'latin1'), {filename: sourceOf(name), cachedData});

/** Compiles every function, not only those that one command happens to call. */
function compileAndCache(name) {
	const temporary = `${cacheOf(name)}.${process.pid}`;
	try {
		fs.writeFileSync(temporary, '');
	} catch {
		// An installation that cannot be written to only starts more slowly.
		return compile(name);
	}
	const {setFlagsFromString} = require('node:v8');
	setFlagsFromString('--no-lazy');
	const script = compile(name);
	setFlagsFromString('--lazy');
	try {
		fs.writeFileSync(temporary, script.createCachedData());
		fs.renameSync(temporary, cacheOf(name));
	} catch {
		fs.rmSync(temporary, {force: true});
	}
	return script;
}

function scriptOf(name) {
	const cached = fs.existsSync(cacheOf(name)) ? compile(name, fs.readFileSync(cacheOf(name))) : null;
	return cached && !cached.cachedDataRejected ? cached : compileAndCache(name);
}

const load = name => scriptOf(name).runInThisContext()(require, __filename, load);

if (process.argv[2] === '--cache-bundles') {
	for (const name of process.argv.slice(3)) scriptOf(name);
} else {
	load('cli')
		.then(({main}) => main(process.argv.slice(2)))
		.then(code => {
			process.exitCode = code;
		});
}
