import {spawnSync} from 'node:child_process';

export const percentile = (values, share) =>
	values.toSorted((one, other) => one - other)[Math.ceil(values.length * share) - 1];

export const median = values => percentile(values, 0.5);

/** Runs Node to its end. A run that fails, or prints something else than `expected`, is no measurement. */
export function timeNode(args, {expected = /^/, ...options}) {
	const start = performance.now();
	const {status, stdout, stderr} = spawnSync(process.execPath, args, {maxBuffer: 2 ** 28, ...options});
	const milliseconds = performance.now() - start;
	if (status !== 0 || !expected.test(stdout))
		throw new Error(`node ${args.join(' ')} exited with ${status} and printed: ${stdout}${stderr}`);
	return milliseconds;
}

/** The median of `measure` over that of `node -e 0`. They take turns, so that a busy moment slows both. */
export async function ratioToNode({env}, rounds, measure) {
	const own = [];
	const node = [];
	// The first round only warms the caches.
	for (let round = 0; round <= rounds; round++) {
		for (let turn = 0; turn < Math.ceil(20 / rounds); turn++) node.push(timeNode(['-e', '0'], {env}));
		own.push(await measure(round));
	}
	return median(own.slice(1)) / median(node);
}
