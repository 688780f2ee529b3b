// Lets `npm start` and `npm test` work alone on a fresh clone, and `npm install` build from a git URL.
// For a global install from git, npm runs a second install into the same folder, and the two can collide. It unpacks a
// package that has `bundleDependencies` before any other, which is the only reason that package.json names one.
import {execSync} from 'node:child_process';
import {existsSync} from 'node:fs';

const isOnlyBuilding = process.argv.includes('--building-only');
const needed = [
	'node_modules/esbuild',
	...(isOnlyBuilding ? [] : ['node_modules/better-sqlite3/build/Release/better_sqlite3.node']),
];

if (!needed.every(path => existsSync(path))) {
	console.error('Installing dependencies; compiling SQLite can take two minutes…');
	execSync(`npm ci --global=false --prefix . --include=dev${isOnlyBuilding ? ' --ignore-scripts' : ''}`, {
		stdio: ['ignore', 2, 2],
	});
}
await import('./build.js');
