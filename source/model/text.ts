import {Refusal} from './errors.js';
import {limits} from './limits.js';

const escapeSequence = /\u001b(?:\[[0-?]{0,64}[ -/]{0,8}[@-~]|\][^\u0007\u001b\n]{0,2048}(?:\u0007|\u001b\\))/g;
const control = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069\ufeff]/g;
const lineBreak = /[\n\r\v\f\u0085\u2028\u2029]+/;
const beyondAscii = /[^\t\n -~]/;
const beyondPlain = /[^\t\n\r -~\u00a0-\u02ff\u2010-\u2027]/;

/** Latin letters, punctuation and line ends: text with nothing to remove and nothing to compose. */
export const isPlainText = (text: string): boolean => !beyondPlain.test(text);

/** Normalising takes quadratic time in a run of combining marks, so an absurd run is broken up by joiners. */
const withShortRuns = (text: string): string =>
	text.length > limits.itemCharacters ? text.replace(/\p{M}{50}/gu, '$&\u034f') : text;

/** Text that is safe to print: no escape sequences, and no control characters but tabs and line feeds. */
export const printable = (text: string): string =>
	isPlainText(text) && !text.includes('\r')
		? text
		: withShortRuns(text.replace(escapeSequence, '').replace(control, '').toWellFormed()).normalize();

/** Printable text on one line. */
export function oneLine(text: string): string {
	if (!lineBreak.test(text)) return printable(text).trim();
	return text
		.split(lineBreak)
		.map(line => printable(line).trim())
		.filter(Boolean)
		.join(' ');
}

/** What a user's text becomes when it is stored. Refuses text that is empty or too long. */
export function itemText(text: string, what = 'text'): string {
	const line = oneLine(text);
	if (line === '') throw new Refusal(`The ${what} is empty; give it a few words.`);
	const length = line.length > limits.itemCharacters ? line.replace(/[\udc00-\udfff]/g, '').length : line.length;
	if (length > limits.itemCharacters) {
		throw new Refusal(`The ${what} has ${length} characters and the limit is 10,000; shorten or split it.`);
	}
	return line;
}

/** Texts with one key are the same item: case, spacing and a final full stop do not count. */
export const textKey = (text: string): string =>
	text
		.toLowerCase()
		.replace(/\s{2,}|[^\S ]/g, ' ')
		.replace(/(?<=.) ?[.。]$/, '');

/** Lower case without accents, for matching what people type. */
export const unaccented = (text: string): string =>
	(beyondAscii.test(text)
		? text
				.normalize('NFD')
				.replace(/[\u0300-\u036f]/g, '')
				.normalize()
		: text
	).toLowerCase();

/** Cuts at a word where one is near, and marks the cut. */
export function shorten(text: string, length: number): string {
	if (text.length <= length) return text;
	const cut = text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '');
	const space = cut.lastIndexOf(' ');
	return `${(space > length * 0.7 ? cut.slice(0, space) : cut).trimEnd()}…`;
}

export const slugify = (text: string): string =>
	unaccented(text.slice(0, 200))
		.split(/[^\p{L}\p{N}]+/u)
		.filter(Boolean)
		.slice(0, 5)
		.join('-');

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
	`${count} ${count === 1 ? noun : plural}`;

/** A user's text inside one of our sentences. */
export const quoted = (text: string): string => `"${shorten(oneLine(text), 80)}"`;
