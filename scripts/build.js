import {createHash} from 'node:crypto';
import fs from 'node:fs';
import {bundle} from './build/bundle.js';
import {licenceNotices} from './build/packages.js';

/** Commands load neither React nor the MCP SDK: each of those is in a bundle with one function as its way in. */
const bundles = [
	{name: 'cli', entry: 'source/cli.ts', exported: 'main'},
	{name: 'interface', entry: 'source/interface/start.tsx', exported: 'startInterface'},
	{name: 'mcp', entry: 'source/mcp/serve.ts', exported: 'serve'},
].filter(({entry}) => fs.existsSync(entry));

const built = await Promise.all(
	bundles.map(own =>
		bundle(
			own,
			bundles.filter(other => other !== own),
		),
	),
);
const hash = createHash('sha1')
	.update(built.map(({code}) => code).join(''))
	.digest('hex')
	.slice(0, 12);
const launcher = fs.readFileSync('scripts/build/launcher.cjs', 'utf8').replace('BUILD_HASH', hash);

const isCurrent = fs.existsSync('dist/ctx.cjs') && fs.readFileSync('dist/ctx.cjs', 'utf8') === launcher;
if (!isCurrent) {
	fs.rmSync('dist', {recursive: true, force: true});
	fs.mkdirSync('dist');
	for (const [index, {name}] of bundles.entries()) fs.writeFileSync(`dist/${name}.cjs`, built[index].code);
	fs.writeFileSync('dist/LICENSES.txt', licenceNotices(built.flatMap(({inputs}) => inputs)));
	fs.writeFileSync('dist/ctx.cjs', launcher, {mode: 0o755});
}
