import {graphemes, headOf} from './width.js';

/** Where each row of a text starts and ends. A row breaks after a space where it has one. */
export function rowsOf(
	text: string,
	width: number,
	most = Number.POSITIVE_INFINITY,
): Array<[start: number, end: number]> {
	const rows: Array<[number, number]> = [];
	for (let start = 0; rows.length < most && (start < text.length || rows.length === 0); ) {
		const rest = text.slice(start);
		const head = headOf(rest, width) || (graphemes(rest.slice(0, 32)).next().value ?? '');
		const space = head.length === rest.length ? -1 : head.lastIndexOf(' ');
		const end = start + (space > head.length / 3 ? space + 1 : head.length);
		rows.push([start, end]);
		start = end;
	}
	return rows;
}

/** The rows of a plain text, without the spaces at which they break. */
export const wrapped = (text: string, width: number): string[] =>
	rowsOf(text, width).map(([start, end], index) => {
		const row = text.slice(start, end).trimEnd();
		return index === 0 ? row : row.trimStart();
	});
