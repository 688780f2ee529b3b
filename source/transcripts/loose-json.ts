// Transcript formats drift, so every field is read as if it might be missing or of another type.

export type Loose = Record<string, unknown>;

const nothing: Loose = {};

export const fields = (value: unknown): Loose =>
	typeof value === 'object' && value !== null ? (value as Loose) : nothing;

export const text = (value: unknown): string => (typeof value === 'string' ? value : '');

export const count = (value: unknown): number => (Number.isSafeInteger(value) ? Math.max(value as number, 0) : 0);

export const list = (value: unknown): Loose[] => (Array.isArray(value) ? value.map(fields) : []);

export const texts = (value: unknown): string[] => (Array.isArray(value) ? value : [value]).map(text).filter(Boolean);

/** The fields of a JSON text; none if it is broken. */
export function parsed(json: unknown): Loose {
	try {
		return fields(typeof json === 'string' ? JSON.parse(json) : json);
	} catch {
		return nothing;
	}
}

/** The text of a message, which is a string or a list of parts. */
export const contentText = (content: unknown): string =>
	Array.isArray(content) ? texts(content.map(part => fields(part).text ?? part)).join('\n') : text(content);
