import {shortHash} from './hash.js';
import {type Item, type Origin, type SessionDraft, textFields} from './session.js';

export const lineFields = [...Object.values(textFields), 'completed', 'pending', 'stoppedAt'] as const;
export type LineField = (typeof lineFields)[number];

/** What is said in lines of text. */
export type Notes = Partial<Pick<SessionDraft, LineField | 'origins'>>;

/** It changes with the line's words and with its section. */
export const markOf = (field: LineField, text: string): string => shortHash(`${field} ${text}`).slice(-5);

export function textsIn(notes: Notes, field: LineField): string[] {
	if (field === 'stoppedAt') return notes.stoppedAt ? [notes.stoppedAt] : [];
	return field === 'pending' ? (notes.pending ?? []).map(({text}) => text) : (notes[field] ?? []);
}

export const linesIn = (notes: Notes): Array<{field: LineField; text: string}> =>
	lineFields.flatMap(field => textsIn(notes, field).map(text => ({field, text})));

/** The same with only the lines that pass. */
export function onlyLines<Own extends Notes>(notes: Own, passes: (field: LineField, text: string) => boolean): Own {
	const kept: Notes = {};
	for (const field of lineFields) {
		if (field === 'pending') kept.pending = notes.pending?.filter(({text}) => passes(field, text)) ?? [];
		else if (field === 'stoppedAt') kept.stoppedAt = textsIn(notes, field).find(text => passes(field, text)) ?? null;
		else kept[field] = textsIn(notes, field).filter(text => passes(field, text));
	}
	return {...notes, ...kept};
}

export const markedAs = ({origins}: Notes, field: LineField, text: string): Origin | undefined =>
	origins?.marks[markOf(field, text)];

/** Whether somebody has ticked, struck, ranked or annotated a line since it was written. */
export function isTouched({section, state, stamp, struck, priority, details}: Item): boolean {
	const asWritten = section === 'tasks_completed' ? 'done' : 'open';
	const isChangedTask = state !== null && (state !== asWritten || (priority ?? 'medium') !== 'medium');
	return struck || stamp !== null || details.length > 0 || isChangedTask;
}

/** Null for a line of the person's or of an MCP call, and for any that was reworded or touched since. */
export function originOf(session: Notes & {items: readonly Item[]}, field: LineField, text: string): Origin | null {
	const origin = markedAs(session, field, text);
	return origin && !session.items.some(item => item.text === text && isTouched(item)) ? origin : null;
}
