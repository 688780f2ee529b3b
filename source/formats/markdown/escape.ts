// A user's text must come back as typed and add no structure. Each place that could be read as structure gets one more
// backslash when written and loses one when read, so that other backslashes (`C:\Users`) are never touched.

const start = String.raw`\[ ?[^\]]? ?\]|\[sess|#{1,6}(?:\s|$)|[-*+>](?:\s|$)|[-*_=]{3}|~~|\`\`\``;
const anywhere = String.raw`<!--|\((?:prioridade|priority|(?:desde|since)\ssess|(?:projeto|project):)`;

const toEscape = new RegExp(String.raw`^(?=\\*(?:${start}))|(?=${anywhere})`, 'gi');
const toUnescape = new RegExp(String.raw`^\\(?=\\*(?:${start}))|\\(?=${anywhere})`, 'gi');

export const escapeText = (text: string): string =>
	text.replace(toEscape, '\\').replace(/^(\d{1,9})(\\*[.)] )/, '$1\\$2');

export const unescapeText = (text: string): string =>
	text.includes('\\') ? text.replace(/^(\d{1,9})\\(\\*[.)] )/, '$1$2').replace(toUnescape, '') : text;

/** For a table cell or a header field, which end at a `|`. A text that would read as "nothing" or as code is marked too. */
export const escapeCell = (text: string): string => text.replace(/^(?=\\*(?:[—–-]|`[^`]+`)$)|(?=[|*]|<!--)/g, '\\');

export const unescapeCell = (text: string): string =>
	text.includes('\\') ? text.replace(/^\\(?=\\*(?:[—–-]|`[^`]+`)$)|\\(?=[|*]|<!--)/g, '') : text;

export const splitCells = (line: string): string[] => line.split(/(?<!\\)\|/).map(cell => cell.trim());

export const statesNothing = (cell: string): boolean => /^[—–-]?$/.test(cell);

/** Inline code that can hold any backticks. */
export function codeSpan(text: string): string {
	const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
	const ticks = '`'.repeat(longestRun + 1);
	return longestRun === 0 ? `\`${text}\`` : `${ticks} ${text} ${ticks}`;
}

/** The inline code that a text starts with, and what follows it. */
export function leadingCodeSpan(text: string): {code: string; rest: string} | null {
	const ticks = /^`+/.exec(text)?.[0];
	const end = ticks ? text.indexOf(ticks, ticks.length) : -1;
	if (!ticks || end === -1) return null;
	return {code: text.slice(ticks.length, end).trim(), rest: text.slice(end + ticks.length)};
}
