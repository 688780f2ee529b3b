import type {Style} from '../../terminal/styles.js';
import {clipped, widthOf} from '../../terminal/width.js';
import type {Output} from './output.js';

export {clipped, widthOf};

export type TableCell = string | [text: string, ...styles: Style[]];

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
