import fc from 'fast-check';
import {stripComments} from 'jsonc-parser';
import {expect, test} from 'vitest';
import {shellLine} from '../../source/connect/hook-command.js';
import {removeAt, setAt} from '../../source/connect/settings/json.js';
import {memoryPart} from '../../source/connect/settings/memory-block.js';
import {ownCall, wordsOf} from '../../source/connect/settings/own-call.js';
import {removeTable, updateTable} from '../../source/connect/settings/toml.js';

const read = text => JSON.parse(stripComments(text));
const comments = text => text.match(/note \d+/g) ?? [];

/** An object of a few members, with any spacing and comments between its tokens. */
const jsonText = fc
	.tuple(
		fc.integer({min: 0, max: 3}),
		fc.infiniteStream(fc.constantFrom('', ' ', '\n  ', '\r\n\t', ' // #\n', '/* #, */')),
	)
	.map(([size, gaps]) => {
		const members = ['a', 'b', 'c'].slice(0, size).flatMap(key => [',', `"${key}": [1, {"x": "}"}]`]);
		return ['{', ...members.slice(1), '}']
			.map((token, index) => token + gaps.next().value.replace('#', `note ${index}`))
			.join('');
	});

test('adding and removing a JSON member keeps every other value and comment', () => {
	fc.assert(
		fc.property(jsonText, fc.constantFrom('a', 'b', 'c'), (text, key) => {
			const added = setAt(text, ['hooks', 'End', 0], {command: '$& "x"'});
			expect(read(added)).toEqual({...read(text), hooks: {End: [{command: '$& "x"'}]}});
			const restored = removeAt(added, ['hooks', 'End', 0]);
			expect([read(restored), comments(restored)]).toEqual([read(text), comments(text)]);
			const {[key]: _, ...others} = read(text);
			const removed = removeAt(text, [key]);
			expect([read(removed), comments(removed)]).toEqual([others, comments(text)]);
		}),
		{numRuns: 500},
	);
});

test('of two equal JSON keys, the one that counts is edited', () => {
	expect(read(setAt('{"a": {}, "a": {"b": 1}}', ['a', 'c'], 2))).toEqual({a: {b: 1, c: 2}});
});

test('a TOML table keeps the keys that the user added, and a look-alike in a string is never cut', () => {
	const path = ['mcp_servers', 'ctx'];
	const updated = updateTable('[mcp_servers."ctx"]\ncommand = "a"\nenabled = false\n', path, {command: 'b'});
	expect(updated).toBe('[mcp_servers.ctx]\ncommand = "b"\nenabled = false\n');
	expect(() => removeTable(`hint = """\n[mcp_servers.ctx]\n"""\n${updated}`, path)).toThrow('is not written as');
});

test('any path comes back from a command line as it went in', () => {
	fc.assert(
		fc.property(fc.string({minLength: 1}), name => {
			const words = [`/${name}/node`, `/${name}/ctx.cjs`, 'hook', 'end', '--dir', `/${name}`];
			expect(ownCall(wordsOf(shellLine(words)))).toMatchObject({
				program: words.slice(0, 2),
				command: 'hook end',
				dir: words[5],
			});
		}),
	);
});

test('the memory block goes below the front matter, and a lost mark costs none of the agent’s notes', () => {
	const notes = '---\r\nname: index\r\n---\r\n# Mine\r\n- [Build](build.md)';
	const added = memoryPart('first $& text').add(notes);
	expect(added).toMatch(
		/^---\r\nname: index\r\n---\r\n<!-- ctx:begin.*\r\nfirst \$& text\r\n<!-- ctx:end -->\r\n# Mine/,
	);
	expect(memoryPart('').remove(memoryPart('second').add(added))).toBe(notes);

	for (const lost of [/<!-- ctx:end.*\r\n/, /<!-- ctx:begin.*\r\n/]) {
		const mended = memoryPart('third').add(memoryPart('second').add(added.replace(lost, '')));
		expect(mended).toContain('third');
		expect(memoryPart('').remove(mended)).toBe(notes.replace('# Mine', 'first $$& text\r\n# Mine'));
	}
});
