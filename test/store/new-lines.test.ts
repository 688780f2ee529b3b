import {join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {filesIn} from '../helpers/sandbox.js';
import {active, foreignSession, notebook, pending} from './notebook.js';

function shop({alone = false} = {}) {
	const book = notebook();
	book.save({project: 'shop', topics: ['Checkout'], decisions: ['Use Stripe'], pending: [pending('Fix VAT')]});
	book.add('convention', 'Money is in cents', 'shop');
	book.addTask('Renew the domain');
	if (!alone) book.save({project: 'bank', topics: ['Ledger']});
	return book;
}

const ownersOf = (book, word) =>
	book.store
		.read()
		.search(word)
		.hits.map(({project}) => project);

describe.each([true, false])('a line typed into ACTIVE_CONTEXT.md (with one project: %s)', alone => {
	test.each([
		['a detail under its task', /\] Fix VAT.*/, '  - ask Quokka', 'shop'],
		['a subtask of its task', /\] Fix VAT.*/, '  - [ ] ask Quokka', 'shop'],
		['code after its convention', /in cents.*/, '```\nquokka(1)\n```', 'shop'],
		['a decision of its session', /## Decisões.*/, '- [session-001] Hire Quokka', 'shop'],
		['a task since its session', /### Baixa.*/, '- [ ] Hire Quokka (desde session-001)', 'shop'],
		['a second line for its session', /## Últimas.*/, '- session-001: met Quokka', 'shop'],
		['a section in its name', /<!-- ctx.*/, '## Shop\n- Quokka pays late', 'shop'],
		['a section headed as in STANDING.md', /<!-- ctx.*/, '## Projeto: shop\nQuokka pays late', 'shop'],
		['a task under its name', /### Baixa.*/, '### shop\n- [ ] Hire Quokka', 'shop'],
		['a detail under a task of no project', /\] Renew.*/, '  - ask Quokka', null],
		['the task after its own', /\] Fix VAT.*/, '- [ ] Hire Quokka', null],
	])('as %s', (_, after, typed, owner) => {
		const book = shop({alone});
		book.replace(active, after, `$&\n${typed}`);
		expect(ownersOf(book, 'quokka')).toEqual([owner]);
		book.touch();
		expect(ownersOf(book, 'quokka')).toEqual([owner]);
	});
});

test('of a line far too long for an item the start is taken, with the other edits, and the whole is kept aside', () => {
	const book = shop();
	const pasted = `Quokka ${'and so on '.repeat(30_000)}to the end`;
	book.replace(active, '- [ ] Fix VAT', `- [ ] ${pasted}\n- [x] Fix VAT`);
	expect(book.touch().notices.join()).toMatch(/line of over 200,000 characters.*replaced/);
	expect(book.task('Fix VAT').state).toBe('done');
	expect(book.task('Quokka').text.length).toBeLessThanOrEqual(10_000);
	expect(Object.values(filesIn(join(book.dir, '.local/replaced'))).join()).toContain(pasted);
});

describe('adoption', () => {
	const table = (head, status) => `## Projetos Ativos\n| Projeto | ${head} |\n|---|---|\n| Loja | ${status} |`;
	const adopted = text => {
		const book = notebook({
			'sessions/session-001.md': foreignSession(1, '2026-01-05', {Tópicos: ['Carrinho', 'Frete grátis']}),
			[active]: `# Contexto Ativo\n${text}\n`,
		});
		book.touch();
		return book;
	};

	test.each([
		'## Tarefas Pendentes (rever com Quokka)\n- [ ] Frete',
		'## Tarefas Pendentes\n### Alta Prioridade (Quokka)\n- [ ] Frete',
		'## Convenções\n```sh só na Quokka\nmake\n```',
		'## Últimas Sessões\n- session-001: Carrinho, falta avisar a Quokka',
		table('Status', 'Em Espera (pela Quokka)'),
		table('Status (da Quokka)', 'ativo'),
	])('keeps the remark in %j as a note', text => {
		expect(adopted(text).entries('note')).toEqual([expect.stringContaining('Quokka')]);
	});

	test('makes no note of what only repeats a session or names the structure', () => {
		const text = `${table('Status', 'Em Espera')}\n## Últimas Sessões\n- session-001: Carrinho, Frete grá...`;
		expect(adopted(text).entries('note')).toEqual([]);
	});
});

test("the caption of a session's code is searched, and the name of its language is not", () => {
	const code = '```ts title=quokka.ts\nrun()\n```\n```python\nrun()\n```\n';
	const book = notebook({'sessions/session-001.md': `# Sessão 001 — 2026-01-05\n## Descobertas\n${code}`});
	expect([book.found('quokka'), book.found('python')]).toEqual([['ts title=quokka.ts'], []]);
});
