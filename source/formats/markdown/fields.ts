import type {Language} from '../../model/config.js';
import {type FieldName, fieldNames} from '../vocabulary.js';
import {escapeCell, splitCells, statesNothing, unescapeCell} from './escape.js';

// Lines like `**Slug:** queue | **Duração:** ~45min`, in bold or not, or as a row of a table.

export type Field = {name: FieldName | null; label: string; value: string | null};

const labelled = /^([*_]{0,2}[^:*|]{1,40}?[*_]{0,2}):(?:\*\*|__|\*(?=\s))?(.*)$/s;
const longestFieldLine = 200_000;

/** Fields are set apart by `|`, or by a dot or a dash before the next bold label. */
const fieldCells = (text: string) => splitCells(text.replace(/\s[·•—–-]\s(?=\*\*[^*]{1,40}(?::\*\*|\*\*:))/g, ' | '));

export const cellValue = (cell: string): string | null =>
	statesNothing(cell) ? null : unescapeCell(cell.replace(/^\*\*(.+)\*\*$|^`([^`]+)`$/, '$1$2'));

function readField(cell: string): Field | null {
	const [, label, value] = labelled.exec(cell) ?? [];
	return label ? {name: fieldNames.read(label), label, value: cellValue(value?.trim() ?? '')} : null;
}

/** The fields of a line; none if it is prose. */
export function readFields(text: string): Field[] {
	if (text.length > longestFieldLine) return [];
	const cells = fieldCells(text.replace(/^>\s*/, '')).filter(Boolean);
	const [label, value] = cells;
	const name = text.startsWith('|') && cells.length === 2 && label ? fieldNames.read(label) : null;
	if (name && label && value) return [{name, label, value: cellValue(value)}];
	const fields = cells.map(cell => readField(cell) ?? {name: null, label: '', value: cell});
	return fields.some(field => field.name) ? fields : [];
}

export const writeField = (name: FieldName, value: string | null, language: Language): string =>
	`**${fieldNames.write(name, language)}:** ${value === null ? '—' : escapeCell(value)}`;

/** What follows the label in a field that `writeField` wrote. */
export const writtenValue = (field: string): string => field.slice(field.indexOf(':** ') + ':** '.length);

/** The line with one field replaced, or taken out if the replacement is null. Empty if nothing is left. */
export function replaceField(line: string, name: FieldName, replacement: string | null): string {
	const row = /^\s*\|[^|:]+\|/.exec(line)?.[0];
	if (row) return replacement ? `${row} ${writtenValue(replacement)} |` : '';
	const [, bullet = '', rest = ''] = /^(\s*(?:(?:[-*+>]|\d{1,9}[.)])\s+)?)(.*)$/s.exec(line) ?? [];
	const cells = fieldCells(rest).flatMap(cell => (readField(cell)?.name === name ? (replacement ?? []) : cell));
	return cells.length > 0 ? bullet + cells.join(' | ') : '';
}
