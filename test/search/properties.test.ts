import fc from 'fast-check';
import {expect, test} from 'vitest';
import {editDistance} from '../../source/model/edit-distance.js';
import {storeOf} from './helpers.js';

const notes = [
	'Retry each webhook twice, then park it in src/jobs/dead-letter.ts',
	'Pin @scope/ui at v1.4.2 because parseHeader() throws on C++ input',
	'Conciliação às 3h: não repetir transações',
	'订单接口改用Redis缓存 🚀',
	'決済処理を非同期にする',
	'Say "no" to 100% of --force; it\'s $HOME\\bin => [gone]',
];
const store = () => storeOf(notes.map(text => ({project: 'shop', decisions: [text], tasks: [`Check: ${text}`]})));

const syntax = [
	...`"'*-:()^+{}[]\\%_?.,/§ \t\n\0`,
	'AND',
	'OR',
	'NOT',
	'NEAR(',
	'text:',
	'\u001b[31m',
	'\ud83d',
	'\u0301',
];
const filters = ['project:', 'in:', 'since:', 'decisions', 'shop', '9999', '0000-00-00', '999m', 'constructor'];
const piece = fc.oneof(
	fc.constantFrom(...syntax, ...filters, ' ', ' '),
	fc.constantFrom(...notes.flatMap(text => text.split(/(?= )/))),
	fc.string({unit: 'binary', maxLength: 4}),
	fc.string({unit: 'grapheme', maxLength: 2}),
);
const anyQuery = fc.array(piece, {maxLength: 9}).map(pieces => pieces.join(''));

test('no input is an error, and highlights lie in order within their text', () => {
	const journal = store().store.read();
	fc.assert(
		fc.property(anyQuery, fc.boolean(), (query, masked) => {
			for (const {text, highlights} of journal.search(query, {masked}).hits) {
				const edges = [0, ...highlights.flat(), text.length];
				expect(edges).toEqual(edges.toSorted((one, other) => one - other));
			}
		}),
		{numRuns: 1000},
	);
});

test.each(['a ', 'a.', 'retry ', '-a ', '"', '(', '缓', '缓存 ', 'in:d ', 'wehbook ', 'x', 'aB', '㍿'])(
	'%j may be repeated up to the limit, and a longer query is refused',
	unit => {
		const {search} = store();
		const query = unit.repeat(1001);
		expect(search(query.slice(0, 1000)).query).toHaveLength(1000);
		expect(() => search(query.slice(0, 1001))).toThrow('the limit is 1,000');
	},
);

test('an item is found at every key while any stretch of it is typed', () => {
	const journal = store().store.read();
	for (const text of notes) {
		for (const {index: start} of text.matchAll(/(?<=^| )[\p{L}\d]/gu)) {
			const letters = [...text.slice(start)];
			for (let length = 1; length <= letters.length; length++) {
				const typed = letters.slice(0, length).join('');
				expect(
					journal.search(typed).hits.map(hit => hit.text),
					typed,
				).toContain(text);
			}
		}
	}
});

test('a higher limit only adds hits at the end', () => {
	const journal = store().store.read();
	fc.assert(
		fc.property(anyQuery, fc.integer({min: 1, max: 4}), (query, limit) => {
			const all = journal.search(query, {limit: 100}).hits;
			const {hits, hasMore} = journal.search(query, {limit});
			expect([hits, hasMore]).toEqual([all.slice(0, limit), all.length > limit]);
		}),
		{numRuns: 300},
	);
});

test.each([
	['queue', 'queue', 0],
	['queue', 'qeueu', 2],
	['queue', 'qeuue', 1],
	['queue', 'ueue', 1],
	['queue', 'queues', 1],
	['queue', 'quota', 3],
	['', 'ab', 2],
	['queue', 'q', 3],
])('%j and %j are %i slips apart, counting to 3', (one, other, slips) => {
	expect([editDistance(one, other, 2), editDistance(other, one, 2)]).toEqual([slips, slips]);
});
