import fc from 'fast-check';
import {expect, test} from 'vitest';
import {decodeText, rewriteText} from '../../source/formats/markdown/encoding.js';
import {changeItemLines} from '../../source/formats/markdown/item-line.js';
import {SessionEditor} from '../../source/formats/session/edit.js';
import {renderSession} from '../../source/formats/session/render.js';
import {draftOf} from '../../source/model/session.js';
import {encodedTwice, encoders, lineEnds, read, sample} from './saving.js';
import {anyDraft, anyLanguage, anyState} from './texts.js';

function edited(content, change) {
	const bytes = Buffer.from(content);
	const base = draftOf(read(bytes));
	const draft = structuredClone(base);
	change(draft);
	const editor = new SessionEditor('sessions/session-007.md', decodeText(bytes).lines, 'pt');
	editor.revise(base, draft);
	return rewriteText(bytes, editor.lines);
}

/** Each edit, and the only bytes that it may change. */
const edits = [
	text => [draft => draft.topics.push(text), 'do estoque\n', `do estoque\n- ${text}\n`],
	text => [draft => draft.findings.splice(0, 1, text), '- Há códigos repetidos', `- ${text}`],
	text => [draft => Object.assign(draft, {slug: text}), '**Slug:** estoque', `**Slug:** ${text}`],
	text => [draft => Object.assign(draft, {project: text}), '4-6\n', `4-6\n**Projeto:** ${text}\n`],
	() => [draft => draft.errors.pop(), '## Erros Resolvidos\n- Conexão recusada\n\n', ''],
	() => [draft => Object.assign(draft.pending[0], {state: 'done'}), '[ ] Avisar', '[x] Avisar'],
	() => [draft => Object.assign(draft.pending[1], {priority: 'low'}), 'média)', 'baixa)'],
	() => [draft => Object.assign(draft.metrics, {messages: 50}), 'Mensagens: 46', 'Mensagens: 50'],
	() => [draft => Object.assign(draft, {date: '2026-04-01'}), '2026-03-14', '2026-04-01'],
];

// What reading tidies away or does not understand must come back untouched.
const oddities = ['<!-- private -->', 'trailing \t ', '\u001b[1mbold\u001b[0m', '| a | b |', encodedTwice('ação')];

test('an edit changes only its own lines, in every encoding and line end', () => {
	const choices = fc.record({
		edit: fc.constantFrom(...edits),
		text: fc.array(fc.constantFrom('ação', 'word', '€5', 'a — b'), {minLength: 1, maxLength: 3}),
		encoding: fc.constantFrom(...Object.keys(encoders)),
		end: fc.constantFrom(...lineEnds),
		odd: fc.subarray(oddities),
		isOpenEnded: fc.boolean(),
	});
	const property = fc.property(choices, ({edit, text, encoding, end, odd, isOpenEnded}) => {
		const [change, from, to] = edit(text.join(' '));
		const before = `${sample}## Mine\n${[...odd, 'The end'].join('\n')}${isOpenEnded ? '' : '\n'}`;
		const save = content => encoders[encoding](content.replaceAll('\n', end));
		const after = save(before.replace(from, to));
		expect(edited(save(before), change).toString('latin1')).toBe(after.toString('latin1'));
	});
	fc.assert(property, {numRuns: 500});
});

test('any session can be edited into any other', () => {
	const unordered = draft =>
		Object.entries(draft).map(([key, value]) => [
			key,
			Array.isArray(value) ? value.map(entry => JSON.stringify(entry, Object.keys(entry).sort())).sort() : value,
		]);
	const property = fc.property(anyDraft, anyDraft, anyLanguage, (base, wanted, language) => {
		const lines = renderSession(base, {number: 7, previous: 'session-006', language});
		const after = edited(`${lines.join('\n')}\n`, draft => Object.assign(draft, wanted));
		expect(unordered(draftOf(read(after)))).toEqual(unordered(wanted));
	});
	fc.assert(property, {numRuns: 150});
});

test('an edit keeps what somebody else wrote meanwhile', () => {
	const base = draftOf(read(sample));
	const lines = sample.replace('- Quem confere?', '- Theirs\n- Quem confere?').split('\n');
	const editor = new SessionEditor('sessions/session-007.md', lines, 'pt');
	editor.revise(base, {...base, questions: ['Ours']});
	expect(read(editor.lines.join('\n')).questions).toEqual(['Theirs', 'Ours']);
});

test('lines with decomposed accents or their own line ends keep them', () => {
	const before = sample.normalize('NFD').replace('alta)\n', 'alta)\r\n');
	const after = edited(before, draft => draft.debt.push('More'));
	expect(after.toString()).toBe(before.replace('ndice\n', 'ndice\n- More\n'));
});

test('removing a task does not make tasks of the remarks under it', () => {
	const after = edited('## Pending Tasks\n- [ ] Gone\n  - a remark\n- [ ] Stays\n', draft => draft.pending.shift());
	expect(read(after).pending.map(({text}) => text)).toEqual(['Stays']);
	expect(after.toString()).toContain('a remark');
});

test.each([
	['front matter', '---\nproject: old\n---\n# Session 7\n', '---\nproject: "new"\n---\n# Session 7\n'],
	['a list', '# Session 7\n- Project: old\n', '# Session 7\n- **Project:** new\n'],
	['a table', '# Session 7\n| Project | old |\n| Branch | b |\n', '# Session 7\n| Project | new |\n| Branch | b |\n'],
])('a field in %s is changed where it stands', (_, before, after) => {
	expect(edited(before, draft => Object.assign(draft, {project: 'new'})).toString()).toBe(after);
});

test('ticking keeps the bullet, the wrapping and the suffixes of a line', () => {
	const lines = [
		'  3) [ ] Call the depot  (Prioridade: ALTA)',
		'     (desde session-002) <!-- 2026-01-01 00:00:00 -->',
	];
	const [item] = read(lines.join('\n')).items;
	fc.assert(
		fc.property(anyState, state => {
			const after = changeItemLines(lines, item, {state, stamp: '2026-03-14 10:00:00'}, 'en');
			expect(after.map(line => line.replace(/\[.\]/, '[ ]').replace('03-14 10', '01-01 00'))).toEqual(lines);
			expect(read(after.join('\n')).items[0]).toMatchObject({state, stamp: '2026-03-14 10:00:00'});
		}),
		{numRuns: 20},
	);
});

test.each([
	['* One\n  - detail\n', '* Two\n* Three\n'],
	['9) One\n', '10) Two\n11) Three\n'],
	['Prose\n', '- Two\n- Three\n'],
])('items added to %j take its bullet', (list, added) => {
	const after = edited(`## Topics\n${list}`, draft => draft.topics.push('Two', 'Three'));
	expect(after.toString()).toBe(`## Topics\n${list}${added}`);
});
