import stringWidth from 'string-width';

// Most text is Latin, and for that neither the segmenter nor the width tables need to be loaded.
const isNarrow = /^[ -~\u00a0-\u00ac\u00ae-\u02ff\u2010-\u2027\u2039\u203a\u2190-\u2193\u2500-\u25cf✓✗]*$/;

let segmenter: Intl.Segmenter | undefined;

/** In terminal columns. */
export const widthOf = (text: string): number => (isNarrow.test(text) ? text.length : stringWidth(text));

/** What a person would call its letters: an accent or a joined emoji is never split. */
export function* graphemes(text: string): Generator<string> {
	if (isNarrow.test(text)) return yield* text;
	segmenter ??= new Intl.Segmenter();
	for (const {segment} of segmenter.segment(text)) yield segment;
}

/** No letter of any use takes more code units than this. */
const longestGrapheme = 16;

/** As much of its start as fits. */
export function headOf(text: string, width: number): string {
	const start = text.slice(0, Math.max(0, width) * longestGrapheme);
	if (isNarrow.test(start.slice(0, width + 1))) return start.slice(0, width);
	let kept = '';
	let used = 0;
	for (const letter of graphemes(start)) {
		used += widthOf(letter);
		if (used > width) break;
		kept += letter;
	}
	return kept;
}

export const clipped = (text: string, width: number): string =>
	headOf(text, width).length === text.length ? text : `${headOf(text, width - 1).trimEnd()}${width > 0 ? '…' : ''}`;
