import type {Block} from './blocks.js';

/** What the comments on lines of their own say, since those are in no block. */
export function commentsIn(lines: readonly string[], blocks: readonly Block[]): string[] {
	const rest = [...lines];
	for (const {line, end} of blocks) rest.fill('', line, end);
	return rest.map(line => line.replace(/<!--|-->/g, '').trim()).filter(text => /\p{L}/u.test(text));
}
