// The isolated half of agents.js: each agent's steps in turn, and then a table of how they went.
import {join} from 'node:path';
import {Desk} from './desk.js';
import {drivers} from './drivers/all.js';
import {endDaemons, isIsolated} from './isolation.js';
import {StandIn} from './model.js';
import {steps} from './steps.js';

if (!isIsolated()) {
	console.error('This is not isolated from the network and from your own agents. Use `npm run test:agents`.');
	process.exit(2);
}

const root = process.env.HOME;
const model = new StandIn(join(root, 'requests'));
await model.listen();
const desks = JSON.parse(process.argv[2]).map(one => new Desk({...one, root, model, driver: drivers[one.name]}));

/** 'passed', 'FAILED' or 'not run', and the reason for the last two. */
async function outcomeOf({needs, run}, desk, memo, outcomes) {
	if (needs && outcomes[needs] !== 'passed') return ['not run', `it needs “${needs}”`];
	try {
		const {skipped} = (await run(desk, memo)) ?? {};
		return skipped ? ['not run', skipped] : ['passed'];
	} catch (error) {
		return ['FAILED', error.message];
	}
}

const table = {};
const finished = [];
for (const desk of desks) {
	const {title, version} = desk.driver;
	console.log(`\n${title} ${version}`);
	desk.writeSettings(desks.map(({folder}) => folder));
	const memo = {earlier: finished.at(-1)};
	const outcomes = {};
	for (const step of steps) {
		const [outcome, reason] = await outcomeOf(step, desk, memo, outcomes);
		outcomes[step.name] = outcome;
		table[step.name] = {...table[step.name], [desk.name]: outcome};
		console.log(`  ${outcome.padEnd(8)}${step.name}${reason ? `: ${reason.replaceAll('\n', '\n          ')}` : ''}`);
	}
	if (outcomes['saved once'] === 'passed') finished.push({folder: desk.folder, ...memo});
	desk.closeTerminals();
	await endDaemons();
}
model.close();

if (desks.length > 1) console.table(table);
process.exit(Object.values(table).some(row => Object.values(row).includes('FAILED')) ? 1 : 0);
