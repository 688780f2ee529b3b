import {expect, test} from 'vitest';
import {parseDerived} from '../../source/formats/derived/parse.js';
import {sameContent} from '../../source/formats/derived/seal.js';
import {parseStanding} from '../../source/formats/standing/parse.js';
import {itemText} from '../../source/model/text.js';
import {sandbox} from '../helpers/sandbox.js';
import {parse, sample} from './saving.js';

// At these sizes a pattern of quadratic cost runs for minutes, so the test's time-out catches it.

const places = ['# Sessão 7 $', '**Data:** $', '## $', '## Tarefas', '- [ ] $', '## Arquivos', '- a $', '| $ | $ |'];

test.each([...'[(*`\\ -|:1', '<!--', '(—) '])('a line of 200,000 × %j is read wherever it stands', unit => {
	const lines = places.map(place => place.replaceAll('$', `a${unit.repeat(200_000 / unit.length)}z`));
	expect(parse(lines.join('\n')).session.pending).toHaveLength(1);
	for (const found of [parseStanding(lines).items, parseDerived(lines).statements]) {
		expect(found.filter(({state}) => state === 'open')).toHaveLength(1);
	}
	expect(sameContent(lines, lines.slice(1))).toBe(false);
});

test('lines past the 200,000th are searched, but are no items, and a warning says so', () => {
	const {session, warnings} = parse(`## Tasks\n- [ ] First\n${'\n'.repeat(200_000)}- [ ] Last\n`);
	expect(session.pending.map(({text}) => text)).toEqual(['First']);
	expect(session.items.at(-1).text).toBe('- [ ] Last');
	expect(warnings).toMatchObject([{kind: 'too-long', line: 200_001}]);
});

test('an item is measured in characters, not in code units', () => {
	expect(itemText('🎉'.repeat(10_000))).toHaveLength(20_000);
	expect(() => itemText('🎉'.repeat(10_001))).toThrow('has 10001 characters');
});

test('a session of 9 MB is read, and one of 11 MB or of binary data costs only itself', () => {
	const line = `- ${'the ledger is counted again '.repeat(35)}\n`;
	const binary = Buffer.from(Array.from({length: 4096}, (_, index) => (index * 37) % 256));
	const box = sandbox({
		'sessions/session-007.md': sample,
		'sessions/session-008.md': `## Findings\n${line.repeat(9200)}- ${'['.repeat(100_000)}\n- A wombat at the end\n`,
		'sessions/session-009.md': line.repeat(11_500),
		'sessions/session-099.md': binary,
	});
	const {stdout, stderr} = box.run(['search', 'wombat', '--json']);
	expect(JSON.parse(stdout).results).toMatchObject([{session: 'session-008', text: 'A wombat at the end'}]);
	expect(stderr).toMatch(/session-009\.md.*limit of 10 MB/);
	expect(stderr).toMatch(/session-099\.md.*not text/);
	expect(box.json(['new', '--topic', 'One more']).number).toBe(100);
	expect(box.read('ACTIVE_CONTEXT.md')).toContain('Avisar o depósito');
});
