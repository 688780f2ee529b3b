#!/usr/bin/env node
// Runs the bundles through V8's code cache, which Node 20 does not do by itself.
const fs = require('node:fs');
const {Script} = require('node:vm');

const argv = process.argv.slice(2);
const day = 86_400_000;

const sourceOf = name => `${__dirname}/${name}.cjs`;
// V8 takes a cache for any source of the same length, so its name holds the build's hash.
const cacheOf = name => `${__dirname}/${name}.BUILD_HASH.cache`;

const compile = (name, cachedData) =>
	new Script(fs.readFileSync(sourceOf(name), 'latin1'), {filename: sourceOf(name), cachedData});

/** Undefined where the action fails: without a cache, ctx only starts more slowly. */
function attempt(action) {
	try {
		return action();
	} catch {}
}

/** Undefined if there is no such cache, or it is another Node's. */
function fromCache(name, cache) {
	const script = attempt(() => compile(name, fs.readFileSync(cache)));
	return script?.cachedDataRejected ? undefined : script;
}

const canSave = () => attempt(() => fs.accessSync(__dirname, fs.constants.W_OK) ?? true);

function save(script, cache) {
	const temporary = `${cache}.${process.pid}`;
	try {
		fs.writeFileSync(temporary, script.createCachedData(), {flush: true});
		fs.renameSync(temporary, cache);
	} catch {
		attempt(() => fs.unlinkSync(temporary));
	}
}

/** With every function compiled. */
function wholeScript(name) {
	const cached = fromCache(name, cacheOf(name));
	if (cached || !canSave()) return cached ?? compile(name);
	const {setFlagsFromString} = require('node:v8');
	setFlagsFromString('--no-lazy');
	const script = compile(name);
	setFlagsFromString('--lazy');
	save(script, cacheOf(name));
	return script;
}

/** With only the functions that this command has been seen to call, which load in a third of the time. */
function commandScript() {
	const command = argv.find(word => /^[a-z]{2,12}$/.test(word));
	if (!command || argv.includes('--help') || !canSave()) return wholeScript('cli');
	const cache = cacheOf(`cli.${command}`);
	const cached = fromCache('cli', cache);
	const script = cached ?? compile('cli');
	// Once a day it gains the functions that earlier runs had no need of.
	if (!cached || attempt(() => fs.statSync(cache).mtimeMs < Date.now() - day))
		process.on('exit', code => code === 0 && save(script, cache));
	return script;
}

const bundles = {};

async function loadModule(name, module) {
	bundles[name] ??= (name === 'cli' ? commandScript() : wholeScript(name)).runInThisContext()(
		require,
		__filename,
		loadModule,
	);
	return (await bundles[name])[module]();
}

if (argv[0] === '--cache-bundles') {
	for (const name of argv.slice(1)) wholeScript(name);
} else {
	loadModule('cli', 'source/cli.js')
		.then(({main}) => main(argv))
		.then(code => {
			process.exitCode = code;
		});
}
