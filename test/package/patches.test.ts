import {createRequire} from 'node:module';
import {runInThisContext} from 'node:vm';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {bundle} from '../../scripts/build/bundle.js';
import {checkAllApplied, neededPatches, speedPatches} from '../../scripts/build/patches.js';
import {styled} from '../../source/terminal/styles.js';
import {program} from '../helpers/sandbox.js';
import {emulator} from '../helpers/terminal.js';

const sample = 'test/package/sample.js';

async function load(patches) {
	const {code} = await bundle([sample], {patches});
	const modules = await runInThisContext(code)(createRequire(program), program);
	return modules[sample]();
}

const [tuned, unpatched] = await Promise.all([load([...neededPatches, ...speedPatches]), load(neededPatches)]);

const plainPieces = ['a', 'retry ', ' ', 'ação', '…', '─│╭', '→', '✓', '▸', '•', '©', '↔', '▶', '#', '1'];
const otherPieces = [
	'e\u0301',
	'\u00ad',
	'\u200b',
	'\ufe0f',
	'\u20e3',
	'中文',
	'ｶﾞ',
	'한',
	'😀',
	'👨‍👩‍👧',
	'🇧🇷',
	'⌚',
	'☝🏽',
	'कि',
];
const textOf = pieces => fc.array(fc.constantFrom(...pieces), {maxLength: 6}).map(picked => picked.join(''));
const text = fc.oneof(textOf(plainPieces), textOf([...plainPieces, ...otherPieces]));
const styles = fc.subarray(['bold', 'underline', 'inverse', 'struck', 'red', 'cyan'] as const);
const line = fc
	.array(fc.tuple(text, styles), {maxLength: 3})
	.map(spans => spans.map(([words, own]) => styled(words, own)).join(''));

/** What each cell of a terminal shows after this output. */
async function cellsOf(output) {
	const screen = emulator(50, output.split('\n').length);
	await new Promise(done => screen.write(output.replaceAll('\n', '\r\n'), done));
	const look = cell =>
		[
			cell.getChars() || ' ',
			cell.getFgColor(),
			cell.isBold(),
			cell.isUnderline(),
			cell.isInverse(),
			cell.isStrikethrough(),
		].join();
	return Array.from({length: screen.rows}, (_, row) =>
		Array.from({length: screen.cols}, (_, column) => look(screen.buffer.active.getLine(row).getCell(column))),
	);
}

test('every character is as wide as without the patches', () => {
	const codes = [...Array(0x3100).keys(), ...Array.from({length: 0xb00}, (_, step) => 0x1f000 + step)];
	const letters = codes.flatMap(code => [String.fromCodePoint(code), String.fromCodePoint(code, 0xfe0f)]);
	expect(letters.filter(letter => tuned.widthOf(letter) !== unpatched.widthOf(letter))).toEqual([]);
});

test('so is styled text in any script', () => {
	fc.assert(
		fc.property(line, drawn => tuned.widthOf(drawn) === unpatched.widthOf(drawn)),
		{numRuns: 1000},
	);
});

test('Ink draws the same screen, also where text is wrapped, cut, clipped or drawn over', async () => {
	const layout = fc.record({
		overflow: fc.constantFrom('visible', 'visible', 'hidden'),
		marginLeft: fc.constantFrom(0, 2, -3),
		wrap: fc.constantFrom('wrap', 'truncate'),
	});
	await fc.assert(
		fc.asyncProperty(fc.array(line, {minLength: 1, maxLength: 4}), layout, async (lines, own) => {
			expect(await cellsOf(tuned.draw(lines, own))).toEqual(await cellsOf(unpatched.draw(lines, own)));
		}),
		{numRuns: 80},
	);
});

test('meow reads the same flags', () => {
	const words = fc.oneof(fc.constantFrom('--dry-run', '--task-high', '--'), text);
	fc.assert(
		fc.property(fc.array(words), text, (argv, dir) => {
			expect(tuned.parse(['--dir', dir, ...argv])).toEqual(unpatched.parse(['--dir', dir, ...argv]));
		}),
	);
});

test.each([
	['no longer applies', {package: 'meow@14.1.0', replace: [['no such text', '']]}],
	['is for another version', {package: 'meow@1.0.0', replace: []}],
])('the build fails on a patch that %s', async (complaint, patch) => {
	await expect(bundle([sample], {patches: [{...patch, file: 'build/index.js'}]})).rejects.toThrow(complaint);
});

test('the build fails on a patch whose file is not bundled', () => {
	expect(() => checkAllApplied(['source/cli.ts'])).toThrow('is in no bundle');
});
