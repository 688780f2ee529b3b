import fc from 'fast-check';
import {expect, test} from 'vitest';
import {parseDerived} from '../../source/formats/derived/parse.js';
import {parse} from './saving.js';

const shapes = [
	...['', '---', '===', '```', '~~~', '$', '  $', '> $', '**$**', '$:', '# $', '## $', '### $'],
	...['# Sessão 7 — $', '## Decisões', '## Tarefas Pendentes', '## Arquivos', '## Métricas', '### Alta Prioridade'],
	...['## Últimas Sessões', '## Projetos', '## Notas', '<<<<<<< HEAD', '=======', '>>>>>>> main'],
	...['- $', '  - $', '1. $', '- [ ] $', '  - [x] $', '- ~~$~~', '- [ ] $ (prioridade: $)', '- session-003: $'],
	...['- `$` — $', '- $ ($)', '- Mensagens: 4 $', '**Slug:** $ | $', '$: $'],
	...[
		'| Projeto | Status |',
		'|---|---|',
		'| $ | $ |',
		'| $ | $ | $ |',
		'*Sessão anterior: [session-006](session-006.md)*',
	],
];

/** Any order of lines, in which each `$` is a word that stands nowhere else. */
const anyFile = fc.array(fc.constantFrom(...shapes), {maxLength: 14}).map(chosen => {
	const words = [];
	const newWord = () =>
		words[words.push(`word${String.fromCharCode(97 + words.length / 26, 97 + (words.length % 26))}`) - 1];
	return {lines: chosen.map(shape => shape.replace(/\$/g, newWord)), words};
});

test.each([
	['a session', lines => parse(lines.join('\n')).session],
	['a derived file', parseDerived],
])('no word of %s is lost in reading, however it is arranged', (_, read) => {
	const property = fc.property(anyFile, ({lines, words}) => {
		const found = JSON.stringify(read(lines));
		expect(words.filter(word => !found.includes(word))).toEqual([]);
	});
	fc.assert(property, {numRuns: 1500});
});
