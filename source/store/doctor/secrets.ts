import {secretIn} from '../../model/secrets/mask.js';
import {type Finding, findingsOf} from './finding.js';
import type {TextFile} from './text-file.js';

/** Masking a secret would lose words, and would not take it out of git or a backup, so this is left to a person. */
export function checkSecrets({path, lines}: TextFile): Finding[] {
	const linesByKind = new Map<string, number[]>();
	for (const [index, line] of lines.entries()) {
		const kind = secretIn(line);
		if (kind && !linesByKind.get(kind)?.push(index + 1)) linesByKind.set(kind, [index + 1]);
	}
	return [...linesByKind].map(([kind, numbers]) =>
		findingsOf(path).problem('secret', `seems to hold a ${kind}; revoke it, and take it out of the file`, numbers),
	);
}
