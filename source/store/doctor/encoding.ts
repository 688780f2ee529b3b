import {isEncodedTwice, type RawText, readRawText, splitLines} from '../../formats/markdown/encoding.js';
import {undoSecondEncoding} from '../../formats/markdown/windows-1252.js';
import {type Finding, findingsOf, linesWhere, type Mend} from './finding.js';
import type {TextFile} from './text-file.js';

const encodingNames: Record<RawText['encoding'], string> = {
	mixed: 'UTF-16 in places',
	'utf-8': 'UTF-8',
	'utf-16le': 'UTF-16',
	'utf-16be': 'UTF-16',
	'windows-1252': 'Windows-1252',
};

const oddLineEnd = /\r{2,3}\n|\r(?!\n)/g;

/** Saves the text, as the change leaves it, in plain UTF-8. */
const resave =
	(path: string, change = (text: string) => text): Mend =>
	work => {
		const bytes = work.bytes(path);
		const raw = bytes && readRawText(bytes);
		if (raw) work.setBytes(path, Buffer.from(change(raw.text)));
	};

const withPlainEnds = (text: string) => text.replace(oddLineEnd, end => (end === '\r' ? '\n' : '\r\n'));

const encodedOnce = (text: string) =>
	isEncodedTwice(text) ? text.replace(/[^\r\n]+/g, line => undoSecondEncoding(line)) : text;

/** We read all of these; git, grep and agents do not. */
export function* checkEncoding({path, raw}: TextFile): Generator<Finding> {
	const {fixable, note} = findingsOf(path);
	const {text, encoding, hasByteOrderMark} = raw;
	if (encoding !== 'utf-8') {
		yield fixable('encoding', `is in ${encodingNames[encoding]} rather than UTF-8`, resave(path));
	} else if (hasByteOrderMark) yield note('encoding', 'starts with a byte order mark', [1]);

	const garbled = isEncodedTwice(text) ? linesWhere(splitLines(text), line => undoSecondEncoding(line) !== line) : [];
	if (garbled.length > 0) {
		yield fixable('encoded-twice', 'has text that was encoded twice (Ã© for é)', resave(path, encodedOnce), garbled);
	}
	if (text.search(oddLineEnd) !== -1) {
		yield fixable('line-ends', 'has lines that end in CR CR LF or in CR alone', resave(path, withPlainEnds));
	}
}
