import {isUtf8} from 'node:buffer';

// Node 20's TextDecoder reads this range as Latin-1.
const ownRange = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ';

export const fromWindows = (bytes: Buffer): string =>
	bytes.toString('latin1').replace(/[\u0080-\u009f]/g, byte => ownRange.charAt(byte.charCodeAt(0) - 0x80));

/** Null if the text does not fit. */
export function toWindows(text: string): Buffer | null {
	const latin = text.replace(/[^\0-ÿ]/g, letter =>
		ownRange.includes(letter) ? String.fromCharCode(0x80 + ownRange.indexOf(letter)) : letter,
	);
	return /[^\0-ÿ]/.test(latin) ? null : Buffer.from(latin, 'latin1');
}

// Text is encoded twice when its UTF-8 was read as Windows-1252 and saved again: `é` has become `Ã©`.

const tail = `[\u0080-¿${ownRange}]`;
const garbledLetter = new RegExp(`[Â-ß]${tail}|[à-ï]${tail}{2}|[ð-ô]${tail}{3}`, 'g');
// Narrower, since `AMANHÃ”` and `até…”` are valid UTF-8 too, and are what somebody meant.
const telltale = new RegExp(
	`[ÂÃ]${tail}(?<![A-Z]Ã[”’…»—–](?![A-Z]))|â${tail}{2}|ð${tail}{3}|[ÐÑ]${tail}[ÐÑ]${tail}|(?:[ã-í]${tail}{2}){2}`,
);

export const looksEncodedTwice = (text: string): boolean => telltale.test(text);

export function undoSecondEncoding(line: string, rounds = 2): string {
	if (rounds === 0 || !looksEncodedTwice(line)) return line;
	const letters = new Map<string, string>();
	const mended = line.replace(garbledLetter, garbled => {
		if (!letters.has(garbled)) {
			const bytes = toWindows(garbled);
			letters.set(garbled, bytes && isUtf8(bytes) ? bytes.toString() : garbled);
		}
		return letters.get(garbled) as string;
	});
	return undoSecondEncoding(mended, rounds - 1);
}
