import {shortHash} from '../../model/hash.js';
import type {Section} from '../../model/session.js';

// Tags are indexed beside an item's words, so that a filter narrows a search before any row is read.

/** Folding turns it into a space, so no text and no query can pass for a tag. */
export const tagMark = '§';

export const sectionTag = (section: Section): string => tagMark + section.replace('_', '');
export const projectTag = (projectKey: string): string => `${tagMark}0${shortHash(projectKey)}`;

const tellingMark = /[!#-&(-/:-@[-_{-~](?:(?=([!#-&(-/:-@[-_{-~]))|(?<=(?:^|[^a-zA-Z\d])[-.@#$/])(?=[a-zA-Z\d]))/g;

/** One, after a space, for each pair of marks, as in `=>`, and for each mark that opens a word, as in `.env` or `-rf`. */
export function punctuationTags(text: string): string {
	let tags = '';
	tellingMark.lastIndex = 0;
	for (let found = tellingMark.exec(text); found; found = tellingMark.exec(text))
		tags += ` ${tagMark}1${found[0].charCodeAt(0)}x${found[1]?.charCodeAt(0) ?? ''}`;
	return tags;
}
