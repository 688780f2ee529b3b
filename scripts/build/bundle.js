import {isBuiltin} from 'node:module';
import {resolve} from 'node:path';
import {build} from 'esbuild';
import {neededPatches, patchDependencies, speedPatches} from './patches.js';

/** Each export is marked pure, so that a module which nothing uses is never loaded, and no export is copied. */
function builtinAsModule(path) {
	const named = Object.keys(process.getBuiltinModule(path)).filter(name => /^[a-z]\w*$/i.test(name));
	return [
		`export default /* @__PURE__ */ (() => require('${path}'))();`,
		...named.map(
			name => `const $${name} = /* @__PURE__ */ (() => require('${path}').${name})(); export {$${name} as ${name}};`,
		),
	].join('\n');
}

/** Node's modules through `require`, since a script has no `import`. */
const requireBuiltins = {
	name: 'require-builtins',
	setup(build) {
		build.onResolve({filter: /^[\w:/]+$/}, ({path, kind, namespace}) => {
			if (!isBuiltin(path)) return;
			return namespace === 'builtin' || kind === 'require-call' ? {path, external: true} : {path, namespace: 'builtin'};
		});
		build.onLoad({filter: /./, namespace: 'builtin'}, ({path}) => ({contents: builtinAsModule(path)}));
		build.onResolve({filter: /^react-devtools-core$/}, ({path}) => ({path, namespace: 'empty'}));
		build.onLoad({filter: /./, namespace: 'empty'}, () => ({contents: 'export default {};'}));
	},
};

/** An import of another bundle's entry loads that bundle when its function is called. */
const loadOnDemand = others => ({
	name: 'load-on-demand',
	setup(build) {
		for (const {name, entry, exported} of others) {
			build.onLoad({filter: new RegExp(`${entry.replaceAll('/', '[\\\\/]')}$`)}, () => ({
				contents: `export const ${exported} = async (...values) => (await loadBundle('${name}')).${exported}(...values);`,
			}));
		}
	},
});

/** One script whose value is an async function, because Ink's layout engine awaits at its top level. */
export async function bundle({entry, exported}, others = [], patches = [...neededPatches, ...speedPatches]) {
	const {outputFiles, metafile} = await build({
		stdin: {
			contents: `import {${exported}} from './${entry}'; bundleExports.${exported} = ${exported};`,
			resolveDir: resolve('.'),
		},
		bundle: true,
		write: false,
		metafile: true,
		platform: 'node',
		format: 'esm',
		target: 'node20',
		mainFields: ['module', 'main'],
		minify: !process.env.CTX_DEBUG,
		legalComments: 'none',
		// Node prints the whole line of an uncaught error.
		lineLimit: 300,
		external: ['*.node'],
		define: {'process.env.NODE_ENV': '"production"', 'import.meta': 'importMeta'},
		plugins: [requireBuiltins, loadOnDemand(others), patchDependencies(patches)],
		logLevel: 'warning',
	});
	// The launcher reads it as Latin-1, which is quicker; esbuild leaves patterns and comments unescaped.
	const code = outputFiles[0].text.replace(
		/[^\0-\x7f]/g,
		letter => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`,
	);
	const head =
		'"use strict"; const bundleExports = {}, importMeta = {url: require("node:url").pathToFileURL(launcherPath).href};';
	return {
		code: `(async (require, launcherPath, loadBundle) => {${head}\n${code}\nreturn bundleExports;})`,
		inputs: Object.entries(Object.values(metafile.outputs)[0].inputs).flatMap(([path, {bytesInOutput}]) =>
			bytesInOutput > 0 ? path : [],
		),
	};
}
