import {isUtf8} from 'node:buffer';

// Windows PowerShell's `>>` appends UTF-16 to whatever a file holds, and other programs append UTF-8 to what it made.

const wideLineEnd = /[^\0]\0\n\0/;
const narrowLine = String.raw`[^\n\0]*\n(?!\0)`;
const narrowUpToWide = String.raw`[ -~]{4}[^\n\0]*?(?=(?:\xff\xfe)?[^\0]\0)`;
const wideLine = String.raw`(?:[^]{2})*?\n\0`;
const piece = new RegExp(`${narrowLine}|${narrowUpToWide}|(${wideLine})|[^]+`, 'g');

function endsNarrow(bytes: Buffer): boolean {
	const lastZero = bytes.lastIndexOf(0);
	const tail = bytes.subarray(lastZero + 1);
	return bytes[lastZero - 1] === 0x0a && tail.includes(' ') && tail.includes('\n') && isUtf8(tail);
}

function wideToUtf8(stored: string): string {
	const text = Buffer.from(stored, 'latin1').toString('utf16le');
	return Buffer.from(text.replace(/^\ufeff/, '')).toString('latin1');
}

/** The file with its UTF-16 lines in UTF-8, if it has lines of both widths. */
export function withOneWidth(bytes: Buffer, startsWide: boolean): Buffer | null {
	if (!bytes.includes(0) || (startsWide && !endsNarrow(bytes))) return null;
	const stored = bytes.toString('latin1');
	if (!wideLineEnd.test(stored)) return null;
	return Buffer.from(
		stored.replace(piece, (whole, wide?: string) => (wide ? wideToUtf8(wide) : whole)),
		'latin1',
	);
}
