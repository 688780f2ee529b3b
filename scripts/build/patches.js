// Changes to dependencies, made while bundling. Each package is pinned, and a patch that no longer applies fails the build.
import {readFile} from 'node:fs/promises';

const patches = [
	{
		// Importing meow starts a package.json normaliser, which takes as long as Node itself.
		file: 'meow/build/dependencies.js',
		replace: [
			['= requireNormalize();', '= () => {};'],
			['libExports = requireLib$1();', 'libExports = {};'],
			[/^import .*'node:child_process';$/m, 'const execFile = () => {};'],
		],
	},
	{
		// Its search for the addon goes by the call stack, which a bundle does not have.
		file: 'better-sqlite3/lib/database.js',
		replace: [
			["require('bindings')('better_sqlite3.node')", "require('better-sqlite3/build/Release/better_sqlite3.node')"],
		],
	},
	{
		// With DEV=true in the user's environment, Ink would wait for React's developer tools.
		file: 'ink/build/utils.js',
		replace: [["process.env['DEV'] === 'true'", 'false']],
	},
];

export const patchDependencies = {
	name: 'patch-dependencies',
	setup(build) {
		for (const {file, replace} of patches) {
			const filter = new RegExp(`node_modules/${file}$`.replaceAll('/', '[\\\\/]'));
			build.onLoad({filter}, async ({path}) => {
				let contents = await readFile(path, 'utf8');
				for (const [old, next] of replace) {
					const patched = contents.replace(old, () => next);
					if (patched === contents) throw new Error(`The patch of ${old} in ${file} no longer applies`);
					contents = patched;
				}
				return {contents};
			});
		}
	},
};
