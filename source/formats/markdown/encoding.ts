import {isUtf8} from 'node:buffer';
import {printable} from '../../model/text.js';
import {matchLines} from './match-lines.js';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

export type DecodedText = {
	/** Printable, in composed form, and without line ends. */
	lines: string[];
	encoding: Encoding;
	/** Some line was UTF-8 that had been read as Windows-1252 and saved again. */
	encodedTwice: boolean;
};

// Node 20's TextDecoder reads this range as Latin-1.
const windowsRange = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ';
const lineEnd = /\r{0,3}\n|\r/;
const lineWithEnd = /[^\r\n]*(?:\r{0,3}\n|\r)|[^\r\n]+/g;
const twiceEncoded = /[Â-ô][\u0080-¿Œ-™]{1,3}(?:[Â-ô][\u0080-¿Œ-™]{1,3})*/g;
const likelyTwiceEncoded = /[ÂÃ][\u0080-¿Œ-™]|[â-éð][\u0080-¿Œ-™]{2}/;
const ourFirstLines =
	/^# .* — .*(?:\r?\n.*)?\r?\n\*\*(?:Início|Started):\*\*|^# (?:Notas Permanentes|Standing Notes|Contexto Ativo|Active Context|Registro de Projetos|Project Registry) — [\s\S]*<!-- ctx/;

const fromWindows = (bytes: Buffer) =>
	bytes.toString('latin1').replace(/[\u0080-\u009f]/g, byte => windowsRange.charAt(byte.charCodeAt(0) - 0x80));

function toWindows(text: string): Buffer | null {
	const latin = text.replace(/[^\0-ÿ]/g, letter =>
		windowsRange.includes(letter) ? String.fromCharCode(0x80 + windowsRange.indexOf(letter)) : letter,
	);
	return /[^\0-ÿ]/.test(latin) ? null : Buffer.from(latin, 'latin1');
}

function undoSecondEncoding(line: string, rounds = 2): string {
	if (rounds === 0 || !likelyTwiceEncoded.test(line)) return line;
	const mended = line.replace(twiceEncoded, run => {
		const bytes = toWindows(run);
		return bytes && isUtf8(bytes) ? bytes.toString() : run;
	});
	return undoSecondEncoding(mended, rounds - 1);
}

function sniff(bytes: Buffer): {encoding: Encoding; markLength: number} {
	if (bytes[0] === 0xff && bytes[1] === 0xfe) return {encoding: 'utf-16le', markLength: 2};
	if (bytes[0] === 0xfe && bytes[1] === 0xff) return {encoding: 'utf-16be', markLength: 2};
	if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return {encoding: 'utf-8', markLength: 3};
	if (bytes[0] && bytes[1] === 0 && bytes[2] && bytes[3] === 0) return {encoding: 'utf-16le', markLength: 0};
	if (bytes[0] === 0 && bytes[1] && bytes[2] === 0 && bytes[3]) return {encoding: 'utf-16be', markLength: 0};
	return {encoding: isUtf8(bytes) ? 'utf-8' : 'windows-1252', markLength: 0};
}

const isWide = (encoding: Encoding) => encoding === 'utf-16le' || encoding === 'utf-16be';

function fromWide(bytes: Buffer, encoding: Encoding): string {
	const even = bytes.subarray(0, bytes.length & ~1);
	return (encoding === 'utf-16be' ? Buffer.from(even).swap16() : even).toString('utf16le');
}

/** The lines as they are stored, ends included: one character a byte, or in UTF-16 a code unit. */
const storedLines = (body: Buffer, encoding: Encoding): string[] =>
	(isWide(encoding) ? fromWide(body, encoding) : body.toString('latin1')).match(lineWithEnd) ?? [];

/** Each line is judged alone, since programs with different encodings may have added to one file. */
function readMixedLine(stored: string): string {
	const bytes = Buffer.from(stored, 'latin1');
	if (isUtf8(bytes)) return bytes.toString();
	const withoutCutLetter = bytes.toString().replace(/\ufffd$/, '');
	const wasCutShort = /[^\0-\x7f]/.test(withoutCutLetter) && !withoutCutLetter.includes('\ufffd');
	return wasCutShort ? withoutCutLetter : fromWindows(bytes);
}

const looksBinary = (start: string) =>
	!start.startsWith('# ') && (start.match(/[\0-\x08\x0e-\x1a\x1c-\x1f\ufffd]/g)?.length ?? 0) > start.length / 50;

/** Reads text as people's editors save it. Null if the bytes are not text. */
export function decodeText(bytes: Buffer): DecodedText | null {
	const {encoding, markLength} = sniff(bytes);
	const body = bytes.subarray(markLength);
	let text: string;
	if (isWide(encoding)) text = fromWide(body, encoding);
	else if (isUtf8(body)) text = body.toString();
	else text = storedLines(body, encoding).map(readMixedLine).join('');
	if (looksBinary(text.slice(0, 4096))) return null;

	const lines = text.includes('\r') ? text.split(lineEnd) : text.split('\n');
	if (lines.at(-1) === '') lines.pop();
	// Where our own accents and dashes are intact, an `Ã©` is what somebody typed.
	const mayBeEncodedTwice = likelyTwiceEncoded.test(text) && !ourFirstLines.test(text);
	const mended = mayBeEncodedTwice ? lines.map(line => undoSecondEncoding(line)) : lines;
	return {
		lines: mended.map(printable),
		encoding,
		encodedTwice: mayBeEncodedTwice && mended.some((line, index) => line !== lines[index]),
	};
}

export const encodeNewText = (lines: string[]): Buffer => Buffer.from(lines.map(line => `${line}\n`).join(''));

/**
 * A file's bytes with new lines. Lines that stay keep their bytes, and the others take the file's encoding and line
 * end. A file in Windows-1252 becomes UTF-8 if a new line does not fit.
 */
export function rewriteText(old: Buffer, lines: string[]): Buffer {
	const oldLines = decodeText(old)?.lines ?? [];
	const {encoding, markLength} = sniff(old);
	const stored = storedLines(old.subarray(markLength), encoding);
	const endOf = (line = '') => /\r{0,3}\n$|\r$/.exec(line.slice(-4))?.[0] ?? '';
	const usualEnd = endOf(stored[0]) || '\n';
	const origins = matchLines(oldLines, lines);
	const wasKept = new Set(origins);

	const isWindows =
		encoding === 'windows-1252' &&
		!stored.some(line => /[Â-ô][\x80-¿]/.test(line) && isUtf8(Buffer.from(line, 'latin1')));
	const staysWindows = isWindows && lines.every((line, index) => origins[index] !== -1 || toWindows(line));
	const store = (text: string) =>
		isWide(encoding) ? text : ((staysWindows && toWindows(text)) || Buffer.from(text)).toString('latin1');

	let position = -1;
	const text = lines.map((line, index) => {
		const origin = origins[index] ?? -1;
		const replaces = origin === -1 && !wasKept.has(position + 1) ? stored[++position] : undefined;
		if (origin !== -1) position = origin;
		const kept = stored[origin];
		const isOpenEnded = index === lines.length - 1 && stored.length > 0 && endOf(stored.at(-1)) === '';
		const ownEnd = endOf(kept ?? replaces);
		const content =
			kept === undefined || (isWindows && !staysWindows) ? store(line) : kept.slice(0, kept.length - ownEnd.length);
		return content + (isOpenEnded ? '' : ownEnd || usualEnd);
	});
	const body = Buffer.from(text.join(''), isWide(encoding) ? 'utf16le' : 'latin1');
	return Buffer.concat([old.subarray(0, markLength), encoding === 'utf-16be' ? body.swap16() : body]);
}
