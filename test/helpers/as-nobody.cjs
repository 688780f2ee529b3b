// Preloaded when the tests run as root, whom permissions do not stop. The program's own files may be out of anybody
// else's reach, so the user changes only for the store's sake: at the first operation there.
const fs = require('node:fs');

const Sqlite = require('better-sqlite3');

new Sqlite(':memory:').close();
for (const name of ['openSync', 'statSync', 'existsSync', 'readdirSync']) {
	const original = fs[name];
	fs[name] = (path, ...rest) => {
		if (process.getuid() === 0 && String(path).startsWith(process.env.HOME)) process.setuid(65_534);
		return original(path, ...rest);
	};
}
