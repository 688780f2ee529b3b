import {type Origin, type Origins, originNames} from '../../model/session.js';

// The record of who wrote a session's lines is one comment at the end of its file:
// `<!-- ctx origins: guess 1a2b3 4c5d6; exact 7e8f9 -->`. A mark on each line would change task ids in release 0.1.0.

const opening = '<!-- ctx origins: ';
const closing = ' -->';
const partial = 'partial';

export const isOriginsLine = (line: string): boolean => line.startsWith(opening) && line.trimEnd().endsWith(closing);

/** An older release's merge can leave two such lines. */
export function readOrigins(lines: readonly string[]): Origins | null {
	const own = lines.filter(isOriginsLine);
	if (own.length === 0) return null;
	const origins: Origins = {marks: {}, isPartial: false};
	for (const group of own.flatMap(line => line.trimEnd().slice(opening.length, -closing.length).split('; '))) {
		const [name, ...marks] = group.split(' ');
		origins.isPartial ||= name === partial;
		if (originNames.includes(name as Origin)) for (const mark of marks) origins.marks[mark] = name as Origin;
	}
	return origins;
}

export function writeOrigins({marks, isPartial}: Origins): string {
	const groups = originNames.flatMap(name => {
		const own = Object.keys(marks).filter(mark => marks[mark] === name);
		return own.length > 0 ? [name, ...own.sort()].join(' ') : [];
	});
	return opening + ([...groups, ...(isPartial ? [partial] : [])].join('; ') || 'none') + closing;
}

/** What one side changed since the base counts, and a line that either made the person’s stays so. */
export function mergeOrigins(base: Origins | null, ours: Origins, theirs: Origins): Origins {
	const marks: Origins['marks'] = {};
	for (const mark of Object.keys({...ours.marks, ...theirs.marks})) {
		const [was, our, their] = [base?.marks[mark], ours.marks[mark], theirs.marks[mark]];
		const origin = their === was || (was && !our) ? our : their;
		if (origin) marks[mark] = origin;
	}
	return {marks, isPartial: ours.isPartial && theirs.isPartial};
}
