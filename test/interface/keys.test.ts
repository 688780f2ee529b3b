import fc from 'fast-check';
import {expect, test} from 'vitest';
import {keyGroups} from '../../source/interface/keys/bindings.js';
import {KeyDecoder} from '../../source/interface/terminal/key-decoder.js';
import {Field} from '../../source/interface/widgets/field.js';
import {asPaste, sequenceOf} from '../helpers/terminal.js';

function typedInto(text, input) {
	const field = new Field(text);
	for (const key of new KeyDecoder().decode(input)) field.handle(key);
	return field.text;
}

const keys = (...names) => names.map(sequenceOf).join('');

test.each([
	['a👨‍👩‍👧', keys('backspace'), 'a'],
	['cafe\u0301s', keys('left', 'left', 'delete'), 'cafs'],
	['日本語', keys('ctrl-a', 'right', 'ctrl-d', 'ctrl-e', '!'), '日語!'],
	['one two three', keys('ctrl-w', 'alt-b', 'ctrl-y'), 'one threetwo '],
	['one two three', keys('home', 'alt-f', 'alt-d'), 'one three'],
	['one two', keys('ctrl-b', 'ctrl-k', 'ctrl-b', 'ctrl-u'), 'w'],
	['', asPaste('two\nlines\u001b[31m q'), expect.stringMatching(/^two lines[^\u001b]* q$/)],
])('a field holding %j takes %j', (text, input, result) => {
	expect(typedInto(text, input)).toEqual(result);
});

test('every key of the table can be sent by a terminal', () => {
	const names = Object.values(keyGroups).flatMap(({bindings}) => Object.values(bindings).flatMap(({keys}) => keys));
	const withModifiers = {
		'ctrl-left': '\u001b[1;5D',
		'ctrl-right': '\u001b[1;5C',
		'alt-left': '\u001b[1;3D',
		'alt-right': '\u001b[1;3C',
	};
	for (const name of names)
		expect(new KeyDecoder().decode(withModifiers[name] ?? sequenceOf(name))).toMatchObject([{name}]);
});

test('keys and pastes are the same wherever their bytes are cut, but straight after an escape', () => {
	const piece = fc.oneof(
		fc.constantFrom('up', 'delete', 'pagedown', 'enter', 'tab', 'a', 'é', '語').map(sequenceOf),
		fc.string().map(asPaste),
	);
	fc.assert(
		fc.property(fc.array(piece), fc.nat(), (pieces, position) => {
			const input = pieces.join('');
			const cut = position % (input.length + 1);
			// That is how the Esc key itself arrives.
			fc.pre(input[cut - 1] !== '\u001b');
			const decoder = new KeyDecoder();
			const decoded = [...decoder.decode(input.slice(0, cut)), ...decoder.decode(input.slice(cut))];
			expect(decoded).toEqual(pieces.flatMap(own => new KeyDecoder().decode(own)));
		}),
	);
});
