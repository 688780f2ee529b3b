import {graphemes, headOf} from '../../terminal/width.js';
import {clip, joined, type Line, line, lineWidth, type Piece, plainText, sliceLine} from './line.js';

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

/** The rows after the first are indented as far as the lead is wide. */
export function wrap(piece: Piece, width: number, lead: Piece = '', most?: number): Line[] {
	const spans = line(piece);
	const indent = lineWidth(line(lead));
	const text = plainText(spans);
	return rowsOf(text, Math.max(1, width - indent), most).map(([start, end], index) =>
		line(
			index === 0 ? lead : ' '.repeat(indent),
			sliceLine(spans, index > 0 && text[start] === ' ' ? start + 1 : start, end),
		),
	);
}

/** Facts with dots between them. A row breaks between two, where it can. */
export function factRows(facts: Piece[], width: number): Line[] {
	const rows: Piece[][] = [];
	for (const fact of facts.filter(Boolean)) {
		const last = rows.at(-1);
		if (last && lineWidth(joined([...last, fact])) <= width) last.push(fact);
		else rows.push([fact]);
	}
	return rows.flatMap(row => wrap(joined(row), width));
}

/** In at most so many rows, with an ellipsis if that is not all of it. */
export function wrapClipped(piece: Piece, width: number, lead: Piece, most: number): Line[] {
	const rows = wrap(piece, width, lead, most + 1);
	const [last, more] = rows.splice(most - 1);
	const rest = more && sliceLine(more, plainText(more).search(/\S|$/));
	return last ? [...rows, clip(line(last, rest), width)] : rows;
}
