import type {DerivedContent} from '../../formats/derived/statement.js';
import {contentHash} from '../../model/hash.js';

export type EditedFile = {
	content: DerivedContent;
	/** What we had written. Without it, nothing is taken as dropped or reopened. */
	original: DerivedContent | null;
	/** Edits already taken from this version of the file, which an editor's stale buffer may bring back. */
	absorbed: Set<string>;
};

/** True the first time that an edit is seen, and never again. */
export function claim({absorbed}: EditedFile, ...edit: unknown[]): boolean {
	const key = contentHash(JSON.stringify(edit));
	const isNew = !absorbed.has(key);
	absorbed.add(key);
	return isNew;
}
