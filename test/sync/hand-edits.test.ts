import fs from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {writeFile} from '../helpers/sandbox.js';
import {network} from './machines.js';

/** What a person's editor may put after a line. */
const additions = [
	word => ` ${word}`,
	word => `\n${word}`,
	word => `\n- ${word}`,
	word => `\n  - [ ] ${word}`,
	word => `\n## ${word}`,
	word => `\n### ${word}`,
	word => `\n\`\`\`\n${word}\n\`\`\``,
	word => `\n<!-- ${word} -->`,
	word => `\n| a | ${word} |`,
	word => `\n**Nota:** ${word}`,
];

test('three clones whose files are edited by hand end alike, with every word that was added', () => {
	let seed = 7919;
	const pick = choices => {
		seed = (seed * 48_271) % 2_147_483_647;
		return choices[seed % choices.length];
	};
	const remote = network();
	const machines = [remote.machine(), remote.machine(), remote.machine()];
	machines[0].save({topics: ['Key rotation'], decisions: ['Keep cents', 'Sign with HMAC'], project: 'ledger'});
	machines[0].addTask('Rotate the keys', 'ledger');
	machines[0].addConvention('No floats', 'atlas');
	for (const machine of machines) machine.sync();

	const words: string[] = [];
	for (let step = 0; step < 70; step++) {
		const machine = pick(machines);
		const path = pick(Object.keys(machine.truth()).filter(name => name.endsWith('.md')));
		const file = join(machine.dir, path);
		const lines = fs.readFileSync(file, 'utf8').split(/\r?\n/);
		const action = pick(['sync', 'sync', 'archive', 'edit', 'edit', 'edit', 'edit', 'edit']);
		if (action === 'sync') machine.sync();
		else if (action === 'archive') {
			fs.rmSync(file);
			writeFile(join(machine.dir, path.replace('sessions/', 'archive/')), lines.join('\n'));
		} else {
			words.push(`word${step}z`);
			lines[pick([...lines.keys()])] += pick(additions)(words.at(-1));
			writeFile(file, lines.join('\n').replaceAll('\n', pick(['\n', '\n', '\r\n'])));
		}
	}

	for (const machine of [...machines, ...machines]) machine.sync();
	const [first, ...others] = machines.map(machine => machine.truth());
	expect(others).toEqual([first, first]);
	expect(words.filter(word => !Object.values(first).join('\n').includes(word))).toEqual([]);
});
