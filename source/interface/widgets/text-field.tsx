import {Box, Text} from 'ink';
import TextInput from 'ink-text-input';
import {rowsOf} from '../../terminal/rows.js';
import {graphemes, widthOf} from '../../terminal/width.js';
import {cell, dim, type Line, line, lineWidth, type Piece, painted, sliceLine, span} from '../text/line.js';
import type {Field} from './field.js';

export type FieldLook = {lead: Piece; placeholder?: string; trail?: Piece; isFocused?: boolean; mostRows?: number};

/** A field laid out: what stands before and after it, and the rows of its text that hold the cursor. */
export type FieldLayout = {lead: Line; rows: Line[]; trail: Line; width: number};

/** Where a field of one row starts, so that the cursor stays in sight. */
function scrolledStart({text, cursor}: Field, width: number): number {
	let start = cursor;
	let used = 2;
	for (const letter of [...graphemes(text.slice(Math.max(0, cursor - width * 4), cursor))].reverse()) {
		used += widthOf(letter);
		if (used > width) break;
		start -= letter.length;
	}
	return start;
}

export function layOutField(field: Field, fullWidth: number, look: FieldLook): FieldLayout {
	const {placeholder = '', isFocused = true, mostRows = 1} = look;
	const {text, cursor, letterAfter} = field;
	const [lead, trail] = [line(look.lead), line(look.trail)];
	const width = Math.max(2, fullWidth - lineWidth(lead) - lineWidth(trail));
	const under = isFocused ? span(letterAfter || ' ', 'inverse') : span(letterAfter);
	const spans = line(text.slice(0, cursor), under, text.slice(cursor + letterAfter.length));
	if (text === '' || mostRows === 1) {
		const row = line(sliceLine(spans, scrolledStart(field, width)), text === '' && dim(placeholder));
		return {lead, trail, width, rows: [cell(row, width)]};
	}
	const ranges = rowsOf(letterAfter ? text : `${text} `, width);
	const first = Math.max(0, ranges.findIndex(([, end]) => end > cursor) + 1 - mostRows);
	return {
		lead,
		trail,
		width,
		rows: ranges.slice(first, first + mostRows).map(([start, end]) => sliceLine(spans, start, end)),
	};
}

/** ink-text-input only draws here: its own input loses keys that arrive together, and splits emoji. */
export function TextField({layout: {lead, rows, trail, width}}: {layout: FieldLayout}) {
	return (
		<Box height={rows.length} flexShrink={0}>
			<Box width={lineWidth(lead)} flexShrink={0}>
				<Text>{painted(lead)}</Text>
			</Box>
			<Box width={width} flexShrink={0}>
				<TextInput focus={false} value={rows.map(painted).join('\n')} onChange={() => {}} />
			</Box>
			<Text wrap="truncate">{painted(trail)}</Text>
		</Box>
	);
}
