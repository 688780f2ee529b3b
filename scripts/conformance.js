// Checks the built program against the samples in ../shared. Each module in conformance/ yields its checks by name.
import fs from 'node:fs';
import {cleanUp, shared} from './conformance/harness.js';

if (!fs.existsSync(shared)) {
	console.error(`There are no samples at ${shared}.`);
	process.exit(1);
}

const counts = {passed: 0, failed: 0};
const suites = fs.readdirSync(new URL('conformance', import.meta.url)).filter(name => name !== 'harness.js');
for (const suite of suites.filter(name => name.includes(process.argv[2] ?? ''))) {
	const {checks} = await import(`./conformance/${suite}`);
	for (const [name, check] of checks()) {
		try {
			await check();
			counts.passed++;
		} catch (error) {
			counts.failed++;
			console.log(`FAIL ${suite}: ${name}\n${error.message.replace(/^/gm, '    ')}`);
		}
	}
}
cleanUp();
console.log(`conformance: ${counts.passed} passed, ${counts.failed} failed`);
process.exitCode = counts.failed > 0 ? 1 : 0;
