// Counts the file operations that concern a folder, and makes them fail from a chosen one on.
const fs = require('node:fs');

const changing = ['mkdirSync', 'writeFileSync', 'fsyncSync', 'renameSync', 'unlinkSync', 'openSync'];
const looking = ['readSync', 'readdirSync', 'accessSync'];

/** `fail` gets each operation's number and whether it changes the disk, and may throw. Returns what restores `fs`. */
function watchFiles(folder, fail) {
	const originals = Object.fromEntries([...changing, ...looking].map(name => [name, fs[name]]));
	const descriptors = new Set();
	let count = 0;
	for (const [name, original] of Object.entries(originals)) {
		fs[name] = (target, ...rest) => {
			const isInside = descriptors.has(target) || String(target).startsWith(folder);
			const changes = changing.includes(name) && (name !== 'openSync' || /^[wa]/.test(rest[0]));
			if (isInside) fail(++count, changes);
			const result = original(target, ...rest);
			if (name === 'openSync') descriptors[isInside ? 'add' : 'delete'](result);
			return result;
		};
	}
	return () => Object.assign(fs, originals);
}

// Preloaded with --require, it kills the program just before its nth change.
if (process.env.KILL_AT) {
	let left = Number(process.env.KILL_AT);
	watchFiles(process.env.KILL_IN, (_, changes) => {
		if (changes && --left === 0) process.kill(process.pid, 'SIGKILL');
	});
}

module.exports = {watchFiles};
