import type {Change} from '../../changes/workspace.js';
import {counted} from '../../model/text.js';
import type {Finding} from './finding.js';

/** All the mends as one write, which one undo takes back. */
export const mendAll =
	(findings: readonly Finding[]): Change =>
	work => {
		const fixable = findings.filter(({mend}) => mend);
		for (const {mend} of fixable) mend?.(work);
		return {summary: `Mended ${counted(new Set(fixable.map(({path}) => path)).size, 'file')}`, value: undefined};
	};

/** The fixable findings that a second look no longer makes. */
export function mendedSince(before: readonly Finding[], after: readonly Finding[]): Finding[] {
	const keyOf = ({kind, path}: Finding) => `${kind} ${path}`;
	const remaining = new Set(after.map(keyOf));
	return before.filter(finding => finding.mend && !remaining.has(keyOf(finding)));
}
