import {namedSecrets, type Span} from './by-name.js';
import {longWord, shapes} from './by-shape.js';

export const secretMask = '[redacted]';

export type Secret = Span & {kind: string};

const space = 32;

/** With spaces between them. It looks back from where each would end, and so passes over most letters unseen. */
function longWordsIn(text: string): string {
	let words = '';
	for (let start = 0; start + longWord <= text.length; ) {
		let at = start + longWord - 1;
		while (at >= start && text.charCodeAt(at) > space) at--;
		if (at < start) {
			at = start + longWord;
			while (at < text.length && text.charCodeAt(at) > space) at++;
			words += `${text.slice(start, at)} `;
		}
		start = at + 1;
	}
	return words;
}

/** In order, with those that overlap joined. */
export function findSecrets(text: string): Secret[] {
	const found: Secret[] = [];
	const longWords = longWordsIn(text);
	for (const {kind, hint, isLongWord, pattern, isSecret} of shapes) {
		const searched = isLongWord ? longWords : text;
		if (searched === '' || !hint.test(searched)) continue;
		for (const {0: whole, 1: value = '', index} of text.matchAll(pattern)) {
			const end = index + whole.length;
			if (isSecret?.(value, whole) !== false) found.push({kind, start: end - value.length, end});
		}
	}
	for (const span of namedSecrets(text)) found.push({kind: 'password or key', ...span});

	const joined: Secret[] = [];
	for (const secret of found.sort((one, other) => one.start - other.start)) {
		const last = joined.at(-1);
		if (last && secret.start <= last.end) last.end = Math.max(last.end, secret.end);
		else joined.push(secret);
	}
	return joined;
}

export function maskSpans(text: string, spans: readonly Span[]): string {
	if (spans.length === 0) return text;
	const masked = spans.map(({start}, index) => text.slice(spans[index - 1]?.end ?? 0, start) + secretMask);
	return masked.join('') + text.slice(spans.at(-1)?.end ?? 0);
}

export const maskSecrets = (text: string): string => maskSpans(text, findSecrets(text));

/** What kind of secret the text holds, if any. */
export const secretIn = (text: string): string | null => findSecrets(text)[0]?.kind ?? null;
