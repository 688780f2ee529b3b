import {describe, expect, test} from 'vitest';
import {decodeText, rewriteText} from '../../source/formats/markdown/encoding.js';
import {encodedTwice, encoders, lineEnds, read, sample} from './saving.js';

const original = read(sample);
const linesOf = content => decodeText(Buffer.from(content))?.lines;

describe('a session reads the same', () => {
	test.each(Object.keys(encoders))('in %s, with any line end', name => {
		expect(original.pending).toHaveLength(2);
		for (const end of lineEnds) expect(read(encoders[name](sample.replaceAll('\n', end)))).toEqual(original);
	});

	test.each([
		['with decomposed accents', sample.normalize('NFD')],
		['encoded twice', encodedTwice(sample)],
		['without its last line end', sample.trimEnd()],
		['with spaces at the ends of its lines', sample.replaceAll('\n', '  \n')],
		['with colour codes', sample.replace('Contar', '\u001b[31mContar\u001b[0m')],
		['with mixed line ends', sample.replaceAll('\n\n', '\r\n\n')],
	])('%s', (_, text) => {
		expect(read(text)).toEqual(original);
	});

	test.each(['toUpperCase', 'toLowerCase'])('after %s', change => {
		const folded = session => JSON.stringify(session).toLowerCase();
		const session = read(sample[change]());
		expect(folded(session)).toBe(folded(original));
		expect(session.items.at(4).since).toBe('session-003');
	});
});

test('each line of a file that two programs wrote to is read in its own encoding', () => {
	const mixed = Buffer.concat([Buffer.from('ação\n'), encoders['Windows-1252']('coração — €\n')]);
	expect(linesOf(mixed)).toEqual(['ação', 'coração — €']);
});

test('a file cut in the middle of a letter keeps its other letters', () => {
	expect(linesOf(Buffer.from('decisão é').subarray(0, -1))).toEqual(['decisão ']);
});

test.each(['“ATÉ AMANHÃ”', 'disse “até…”', '«\u00a0café\u00a0»', 'NÃO É'])('%s is not taken as encoded twice', text => {
	expect(linesOf(text)).toEqual([text]);
});

test('text encoded twice is mended beside a dash that is intact, in any script', () => {
	expect(linesOf(`${encodedTwice('ação')} — edit\n${encodedTwice('検索')}`)).toEqual(['ação — edit', '検索']);
});

test.each([
	['zeros', Buffer.alloc(100)],
	['every byte', Buffer.from(Array.from({length: 1024}, (_, index) => (index * 37) % 256))],
])('a file of %s is not text', (_, bytes) => {
	expect(decodeText(bytes)).toBeNull();
});

test.each(['検索', 'Ã©'])('Windows-1252 becomes UTF-8 when %s does not fit, and keeps all else', added => {
	const old = encoders['Windows-1252']('ação \u001b[1m—\r\n');
	expect(rewriteText(old, ['ação —', added]).toString()).toBe(`ação \u001b[1m—\r\n${added}\r\n`);
});

describe('lines of UTF-16 and of UTF-8 in one file', () => {
	const wide = text => Buffer.from(text, 'utf16le');
	const [first, second] = ['# Sessão 7', '- ação — 上 🎉'];
	test.each([
		['appended by PowerShell', [`${first}\n`, wide(`${second}\r\n`)]],
		['appended with a mark', [`${first}\n`, wide(`\ufeff${second}\r\n`)]],
		['appended to an open line', [first, wide(`\r\n${second}\r\n`)]],
		['appended to PowerShell’s file', [wide(`\ufeff${first}\r\n`), `${second}\n`]],
	])('%s are read, and survive an edit', (_, pieces) => {
		const bytes = Buffer.concat(pieces.map(piece => Buffer.from(piece)));
		expect(linesOf(bytes)).toEqual([first, second]);
		expect(linesOf(rewriteText(bytes, [first, second, '- é']))).toEqual([first, second, '- é']);
	});
});
