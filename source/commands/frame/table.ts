import stringWidth from 'string-width';
import type {Output, Style} from './output.js';

export type TableCell = string | [text: string, ...styles: Style[]];

const isNarrow = /^[ -~\u00a1-\u00ac\u00ae-\u02ff\u2010-\u2027\u2190-\u2193\u2500-\u25cf✓]*$/;

export const widthOf = (text: string): number => (isNarrow.test(text) ? text.length : stringWidth(text));

export function clipped(text: string, width: number): string {
	if (widthOf(text) <= width) return text;
	let kept = '';
	let used = 1;
	for (const letter of text) {
		used += widthOf(letter);
		if (used > width) break;
		kept += letter;
	}
	return `${kept.trimEnd()}…`;
}

const narrowestColumn = 20;
const widestColumn = 28;

/** Aligned columns that fit the terminal. The column `flexible` takes what room the others leave; an empty one takes none. */
export function table(out: Output, rows: TableCell[][], flexible: number): string[] {
	const cells = rows.map(row => row.map(cell => (typeof cell === 'string' ? ([cell] as const) : cell)));
	const widths = (cells[0] ?? []).map((_, column) => {
		const widest = cells.reduce((most, row) => Math.max(most, widthOf(row[column]?.[0] ?? '')), 0);
		return column === flexible ? widest : Math.min(widest, widestColumn);
	});
	const others = widths.reduce((sum, width, column) => sum + (column === flexible || width === 0 ? 0 : width + 2), 0);
	if (out.isTerminal)
		widths[flexible] = Math.min(widths[flexible] ?? 0, Math.max(narrowestColumn, out.columns - others - 1));
	return cells.map(row =>
		row
			.flatMap(([text, ...styles], column) => {
				const width = widths[column] ?? 0;
				const shown = clipped(text.replaceAll('\t', ' '), width);
				return width === 0 ? [] : out.paint(shown, ...styles) + ' '.repeat(Math.max(0, width - widthOf(shown)));
			})
			.join('  ')
			.trimEnd(),
	);
}
