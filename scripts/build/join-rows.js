// Bundled into Ink (see patches.js), which draws a frame by making an object of every cell and comparing the styles of
// each with the next. Texts that stand side by side only need to be joined.
import {isStyledPlain, withoutStyles} from './plain-text.js';

const reset = '\u001b[0m';

/**
 * The frame that Ink's operations make, or null if any text is clipped or drawn over another. `measure` is Ink's own way
 * with a line that is not plain: it gives the line as it is to be written, and its width.
 */
export function joinRows({operations, height}, measure) {
	const rows = Array.from({length: height}, () => []);
	for (const {type, x, y, text, transformers} of operations) {
		if (type !== 'write' || x < 0) return null;
		for (const [index, untransformed] of text.split('\n').entries()) {
			const line = transformers.reduce((drawn, transform) => transform(drawn, index), untransformed);
			rows[y + index]?.push({x, ...(isStyledPlain(line) ? plainPiece(line) : measure(line))});
		}
	}
	const lines = rows.map(joinPieces);
	return lines.includes(null) ? null : {output: lines.join('\n'), height};
}

function plainPiece(line) {
	const width = withoutStyles(line).length;
	return {line: width < line.length ? line + reset : line, width};
}

function joinPieces(pieces) {
	let row = '';
	let column = 0;
	for (const {x, line, width} of pieces.sort((one, other) => one.x - other.x)) {
		if (x < column) return null;
		row += ' '.repeat(x - column) + line;
		column = x + width;
	}
	return row.trimEnd();
}
