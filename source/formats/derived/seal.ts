import {contentHash} from '../../model/hash.js';

// A derived file ends with the hash of its content, by which we tell later whether someone has edited it.

const sealLine = /<!-- ctx:([0-9a-f]{16}) -->/;

/** Line ends, trailing spaces and blank lines are an editor's business, and no edit. */
const hashOf = (lines: readonly string[]) =>
	contentHash(
		lines
			.map(line => line.trimEnd())
			.filter(Boolean)
			.join('\n'),
	);

export const seal = (lines: readonly string[]): string[] => [...lines, '', `<!-- ctx:${hashOf(lines)} -->`];

export type Unsealed = {hash: string | null; isIntact: boolean; lines: string[]};

export function unseal(sealed: readonly string[]): Unsealed {
	const index = sealed.findLastIndex(line => sealLine.test(line));
	const line = sealed[index];
	if (line === undefined) return {hash: null, isIntact: false, lines: [...sealed]};
	const hash = sealLine.exec(line)?.[1] ?? null;
	const lines = sealed.with(index, line.replace(sealLine, ''));
	return {hash, isIntact: hashOf(lines) === hash, lines};
}

/** Whether two versions say the same, but for the time in their titles. */
export const sameContent = (one: readonly string[], other: readonly string[]): boolean => {
	const gist = (lines: readonly string[]) =>
		hashOf(unseal(lines).lines.with(0, lines[0]?.replace(/[\d :-]{1,40}$/, '') ?? ''));
	return one.length > 0 && other.length > 0 && gist(one) === gist(other);
};
