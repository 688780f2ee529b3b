import {splitCells} from '../markdown/escape.js';
import {fieldNames, headings, priorityHeadings, statusWords} from '../vocabulary.js';
import {type DerivedContent, note, type Statement} from './statement.js';

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
const isOurTerm = (label: string) =>
	[headings, priorityHeadings, statusWords, fieldNames].some(glossary => glossary.read(label));

/** The pieces of a line that reading takes for structure, and the project that they are about. */
function frameOf(line: string, {rows}: DerivedContent): {pieces: string[]; project: string | null} {
	const label = /^ {0,3}#{1,6} (.*)/.exec(line)?.[1];
	if (label !== undefined || !line.startsWith('|')) return {pieces: label ? [label.trim()] : [], project: null};
	const pieces = splitCells(line.slice(1));
	return {pieces, project: rows.find(({name}) => name === pieces[0])?.name ?? null};
}

const remarkIn = (piece: string) => /\((.*)/.exec(piece)?.[1] ?? '';

/**
 * Notes for the words typed where reading keeps none: in a heading, or in a table's head, statuses or dates. Without the
 * original to compare with, only a remark in brackets is known to be more than another name for the structure.
 */
export function leftoverNotes(
	lines: readonly string[],
	content: DerivedContent,
	original: readonly string[] | null,
): Statement[] {
	const said = [
		...content.statements.flatMap(({text, project, details}) => [
			text,
			project ?? '',
			...details.map(({text}) => text),
		]),
		...content.rows.flatMap(({name, lastSession, nextActions}) => [name, lastSession ?? '', ...nextActions]),
	];
	const kept = new Set([...(original ?? []), ...said].flatMap(wordsOf));
	return lines.flatMap(line => {
		const {pieces, project} = frameOf(line, content);
		return pieces.flatMap(piece => {
			const lost = wordsOf(original ? piece : remarkIn(piece)).filter(word => !kept.has(word));
			return lost.length > 0 && !isOurTerm(lost.join(' ')) ? note(piece, project) : [];
		});
	});
}
