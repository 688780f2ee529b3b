import {wrapped} from '../../terminal/rows.js';
import type {Style} from '../../terminal/styles.js';
import {clipped, widthOf} from '../../terminal/width.js';
import {narrowestColumn, type Output} from './output.js';

export type TableCell = string | [text: string, ...styles: Style[]];

const widestColumn = 28;

function fitted(text: string, width: number, height: number): string[] {
	const rows = height === 1 ? [text] : wrapped(text, width);
	return [...rows.slice(0, height - 1), clipped(rows.slice(height - 1).join(' '), width)].slice(0, rows.length);
}

/**
 * Aligned columns that fit the terminal, one string a row. The column `flexible` takes what room the others leave, on up
 * to `height` lines; an empty column takes none.
 */
export function table(out: Output, rows: TableCell[][], flexible: number, height = 1): string[] {
	const cells = rows.map(row =>
		row.map(cell => {
			const [text, ...styles] = typeof cell === 'string' ? ([cell] as const) : cell;
			return {text: text.replaceAll('\t', ' '), styles};
		}),
	);
	const widths = (cells[0] ?? []).map((_, column) => {
		const widest = cells.reduce((most, row) => Math.max(most, widthOf(row[column]?.text ?? '')), 0);
		return column === flexible ? widest : Math.min(widest, widestColumn);
	});
	const others = widths.reduce((sum, width, column) => sum + (column === flexible || width === 0 ? 0 : width + 2), 0);
	if (out.isTerminal)
		widths[flexible] = Math.min(widths[flexible] ?? 0, Math.max(narrowestColumn, out.columns - others - 1));

	return cells.map(row => {
		const pieces = row.map(({text}, column) => fitted(text, widths[column] ?? 0, column === flexible ? height : 1));
		const lineAt = (level: number) =>
			row
				.flatMap(({styles}, column) => {
					const width = widths[column] ?? 0;
					const shown = pieces[column]?.[level] ?? '';
					return width === 0 ? [] : out.paint(shown, ...styles) + ' '.repeat(Math.max(0, width - widthOf(shown)));
				})
				.join('  ')
				.trimEnd();
		return Array.from({length: pieces[flexible]?.length ?? 1}, (_, level) => lineAt(level)).join('\n');
	});
}
