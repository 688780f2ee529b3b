import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {hasConflictMarkers, resolveConflictMarkers} from '../../source/formats/merge/conflict-markers.js';
import {mergeMarkdown} from '../../source/formats/merge/merge-markdown.js';
import {twinPath} from '../../source/formats/merge/same-session.js';
import {addToStanding, newStanding} from '../../source/formats/standing/edit.js';
import {parseStanding} from '../../source/formats/standing/parse.js';

const session = 'sessions/session-001.md';
const at = minute => `<!-- 2026-12-01 10:0${minute}:00 -->`;

function merged(base, ours, theirs, head = '# Sessão 001\n## Tarefas Pendentes\n') {
	const linesOf = text => (head + text).split('\n');
	const {lines, notes} = mergeMarkdown(session, {base: linesOf(base), ours: linesOf(ours), theirs: linesOf(theirs)});
	return {text: lines.join('\n').slice(head.length), notes};
}

test.each([
	[
		'a tick and a priority',
		'- [ ] Pay',
		`- [x] Pay ${at(1)}`,
		`- [ ] Pay (prioridade: alta) ${at(2)}`,
		`- [x] Pay (prioridade: alta) ${at(2)}`,
	],
	['a tick and a rewording', '- [ ] Pay', `- [x] Pay ${at(1)}`, '- [ ] Settle up', `- [x] Settle up ${at(1)}`],
	['a tick and a later drop', '- [ ] Pay', `- [x] Pay ${at(1)}`, `- [-] Pay ${at(2)}`, `- [-] Pay ${at(2)}`],
	['one task added twice', '', `- [ ] Pay ${at(1)}`, `- [ ] Pay ${at(2)}`, `- [ ] Pay ${at(2)}`],
	[
		'a withdrawal and a rewording',
		'## Decisões\n- Use A',
		'## Decisões\n- ~~Use A~~',
		'## Decisões\n- Use A now',
		'## Decisões\n- ~~Use A now~~',
	],
	['a removal and a neighbour’s tick', '- [ ] One\n- [ ] Two', '- [ ] Two', '- [ ] One\n- [x] Two', '- [x] Two'],
	[
		'a new order and a tick',
		'- [ ] One\n- [ ] Two',
		'- [ ] Two\n- [ ] One',
		'- [x] One\n- [ ] Two',
		'- [ ] Two\n- [x] One',
	],
	[
		'a detail and a new item',
		'- [ ] One',
		'- [ ] One\n  - why',
		'- [ ] One\n- [ ] Two',
		'- [ ] One\n  - why\n- [ ] Two',
	],
	[
		'two counts',
		'## Métricas\n- Mensagens: 1',
		'## Métricas\n- Mensagens: 12',
		'## Métricas\n- Mensagens: 9',
		'## Métricas\n- Mensagens: 12',
	],
	[
		'a new section and a new item above the footer',
		'- [ ] One\n\n---\n*Sessão anterior: x*',
		'- [ ] One\n\n## Descobertas\n- Found\n\n---\n*Sessão anterior: x*',
		'- [ ] One\n- [ ] Two\n\n---\n*Sessão anterior: x*',
		'- [ ] One\n- [ ] Two\n\n## Descobertas\n- Found\n\n---\n*Sessão anterior: x*',
	],
])('%s merge without a word, whichever side is ours', (_, base, one, other, text) => {
	expect(merged(base, one, other)).toEqual({text, notes: []});
	expect(merged(base, other, one)).toEqual({text, notes: []});
});

test('a new task in the place of a removed one does not get its tick', () => {
	const {text, notes} = merged(`- [ ] Pay ${at(1)}`, `- [ ] Call Ana ${at(2)}`, `- [x] Pay ${at(3)}`);
	expect(text).toBe(`- [x] Pay ${at(3)}\n- [ ] Call Ana ${at(2)}`);
	expect(notes).toEqual([expect.stringContaining('one side removed "Pay"')]);
});

test('header fields merge one by one, and a clash is told', () => {
	const line = (project, branch) => `**Início:** 09:00 | **Projeto:** ${project} | **Branch:** ${branch}`;
	const header = (...sides) => merged(...sides, '# Sessão 001\n');
	expect(header(line('a', 'x'), line('b', 'x'), line('a', 'y'))).toEqual({text: line('b', 'y'), notes: []});
	expect(header(line('a', 'x'), line('b', 'x'), line('c', 'x'))).toEqual({
		text: line('c', 'x'),
		notes: [expect.stringContaining('"**Projeto:** b" is not')],
	});
});

test('code that both sides changed is kept twice, with its fences', () => {
	const fenced = text => `\`\`\`\nrun\n${text}\n\`\`\``;
	expect(merged(fenced('a'), fenced('b'), fenced('c')).text).toBe(`${fenced('c')}\n${fenced('b')}`);
});

describe('for any text', () => {
	const line = fc.constantFrom(
		...['', '# Title', '## Projeto: a', '## Projeto: b', '## Decisões', '### Tarefas', '### Alta', '```', '---', '==='],
		...['- one', '- two', '  - nested', '  more', '- [ ] one', '- [x] one', 'prose', '<!--', '-->', 'key: value'],
		...['**Status:** ativo', '**Slug:** a | **Modelo:** b', '*Sessão anterior: x*', '| a | b |'],
	);
	const text = fc.array(line, {maxLength: 14});
	const path = fc.constantFrom(session, 'STANDING.md');
	const said = lines => lines.filter(each => each !== '');

	test('a side that changed nothing changes nothing', () => {
		fc.assert(
			fc.property(path, text, text, (file, base, theirs) => {
				expect(mergeMarkdown(file, {base, ours: base, theirs}).lines).toEqual(theirs);
				expect(said(mergeMarkdown(file, {base, ours: theirs, theirs}).lines)).toEqual(said(theirs));
			}),
			{numRuns: 400},
		);
	});

	test('a line that either side added is kept', () => {
		const edit = fc.array(fc.tuple(fc.nat(14), fc.constantFrom('- ', '', '  ', '- [ ] ')), {maxLength: 3});
		const edited = (base, edits, name) =>
			edits.reduce((lines, [place, start], index) => lines.toSpliced(place, 0, `${start}${name}${index}`), base);
		fc.assert(
			fc.property(path, text, edit, edit, (file, base, one, other) => {
				const [ours, theirs] = [edited(base, one, 'ours'), edited(base, other, 'theirs')];
				const result = mergeMarkdown(file, {base, ours, theirs}).lines.join('\n');
				for (const word of [...ours, ...theirs].join().match(/(?:ours|theirs)\d/g) ?? [])
					expect(result).toContain(word);
			}),
			{numRuns: 400},
		);
	});
});

test('in STANDING.md, every addition stays in its own project and list', () => {
	const additions = fc.array(
		fc.record({
			project: fc.constantFrom('a', 'b', 'c', null),
			section: fc.constantFrom('conventions', 'blockers', 'notes'),
		}),
		{maxLength: 5},
	);
	const add = (lines, list, language) =>
		addToStanding(
			lines,
			list.map(each => ({...each, lines: [`- ${each.text}`]})),
			language,
		);
	const described = items => items.map(({project, section, text}) => `${project} ${section} ${text}`).sort();
	fc.assert(
		fc.property(additions, additions, additions, fc.constantFrom('pt', 'en'), (...values) => {
			const [old, one, other] = values
				.slice(0, 3)
				.map((list, side) => list.map((each, index) => ({...each, text: `Item ${side} ${index}`})));
			const base = add(newStanding('pt'), old, 'pt');
			const {lines, notes} = mergeMarkdown('STANDING.md', {
				base,
				ours: add(base, one, values[3]),
				theirs: add(base, other, 'pt'),
			});
			expect(described(parseStanding(lines).items)).toEqual(described([...old, ...one, ...other]));
			expect(notes).toEqual([]);
			expect(lines.filter(line => line.startsWith('## ')).length).toBeLessThanOrEqual(4);
		}),
	);
});

test('a twin takes the first free letter', () => {
	expect(twinPath(session, id => id === 'session-001-b')).toBe('sessions/session-001-c.md');
	expect(twinPath('archive/session-001-b.md', () => false)).toBe('archive/session-001-c.md');
	expect(twinPath(session, id => /-[b-z]$/.test(id))).toBe('sessions/session-001-zb.md');
});

describe('conflict markers', () => {
	const resolved = (path, text) => resolveConflictMarkers(path, text.split('\n'), () => false);
	const conflict = (one, other, label = 'main') => `<<<<<<< HEAD\n${one}\n=======\n${other}\n>>>>>>> ${label}`;

	test('around a tick and a later priority keep both', () => {
		const text = `# Sessão 001\n## Tarefas\n${conflict(`- [x] Pay ${at(1)}`, `- [ ] Pay (prioridade: alta) ${at(2)}`)}`;
		expect(resolved(session, text).files).toEqual([
			{path: session, lines: ['# Sessão 001', '## Tarefas', `- [x] Pay (prioridade: alta) ${at(2)}`]},
		]);
	});

	test('with a base let a removal stand', () => {
		const text = '## Geral\n<<<<<<< HEAD\n||||||| base\n- Old\n=======\n- Old\n- New\n>>>>>>> main';
		expect(resolved('STANDING.md', text).files[0].lines).toEqual(['## Geral', '- New']);
	});

	test.each([
		['main', 'Local'],
		['origin/feature', 'Local'],
		['1a2b3c4d'.repeat(5), 'Local'],
		['1a2b3c4 (Save)', 'Shared'],
		['feature/login', 'Shared'],
		['Stashed changes', 'Shared'],
	])('closed by %s around two sessions give the suffix to the local one', (label, first) => {
		const second = first === 'Local' ? 'Shared' : 'Local';
		const {files} = resolved(session, `# Sessão 001\n## Tópicos\n${conflict(`- ${first}`, `- ${second}`, label)}`);
		expect(files.map(({path, lines}) => [path, lines.at(-1)])).toEqual([
			[session, '- Shared'],
			['sessions/session-001-b.md', '- Local'],
		]);
	});

	test('in config.json keep both sides’ folders', () => {
		const text = `{"ignoredPaths": [\n${conflict('"/a"', '"/b"')}\n]}`;
		expect(JSON.parse(resolved('config.json', text).files[0].lines.join(''))).toEqual({ignoredPaths: ['/a', '/b']});
	});

	test('that are quoted in code, or do not pair up, are left alone', () => {
		const quoted = `\`\`\`\n${conflict('a', 'b')}\n\`\`\``;
		expect(hasConflictMarkers(quoted.split('\n'))).toBe(false);
		expect(resolved(session, quoted)).toBeNull();
		expect(resolved(session, '<<<<<<< HEAD\n- a\n>>>>>>> main')).toBeNull();
	});
});
