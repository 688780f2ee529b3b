import type {Session} from '../../model/session.js';
import {textKey} from '../../model/text.js';
import {readSessionName} from '../layout.js';

// Two machines give one number to different sessions, and so does one machine after it has forgotten its newest.

function compare(one: Session, other: Session) {
	const [first, second] = [one, other].map(
		({items}) => new Set(items.filter(item => !item.noise).map(({text}) => textKey(text))),
	) as [Set<string>, Set<string>];
	const shared = [...first].filter(text => second.has(text)).length;
	return {
		transcript: one.transcript && other.transcript ? one.transcript === other.transcript : null,
		start: one.date === other.date && one.time === other.time,
		slug: one.slug === other.slug,
		project: one.project === other.project,
		sharesItems: shared > 0,
		holdsOther: shared > 0 && shared === Math.min(first.size, second.size),
	};
}

/** Whether a file is still the session that it was, however it has been edited. */
export function isStillSession(earlier: Session, later: Session): boolean {
	const {transcript, start, slug, sharesItems} = compare(earlier, later);
	return transcript ?? [start, slug, sharesItems].filter(Boolean).length >= 2;
}

/** Whether two files without a common past are one session, as when a folder was copied to both machines. */
export function isCopyOfSession(one: Session, other: Session): boolean {
	const {transcript, start, slug, project, holdsOther} = compare(one, other);
	return project && (transcript ?? (start && slug && holdsOther));
}

/** Whether the two sides of a conflict that git marked are one session. */
export function isOneSession(one: Session, other: Session): boolean {
	const {transcript, start, slug, project, sharesItems} = compare(one, other);
	return project && (transcript ?? (start && slug && (one.slug !== null || sharesItems)));
}

/** `session-043-b.md` beside `session-043.md`, or the first later letter that is free. */
export function twinPath(path: string, isTaken: (id: string, path: string) => boolean): string {
	const [, stem = path, ending = ''] = /^(.*?)(?:(?<=\d)-z*[b-z])?(\.\w+)$/s.exec(path) ?? [];
	for (let copy = 0; ; copy++) {
		const suffix = 'z'.repeat(Math.floor(copy / 25)) + String.fromCharCode(98 + (copy % 25));
		const twin = `${stem}-${suffix}${ending}`;
		if (twin !== path && !isTaken(readSessionName(twin).id, twin)) return twin;
	}
}

const reference = /(?<=(?<!\\)\((?:desde |since )?|\[)sess[^\s()[\]]+?(?=(?:\.md)?[)\]])/gi;

/** A line whose `(desde session-043)`, link or last interaction follows the sessions that were renamed. */
export const followRenames = (line: string, newIds: ReadonlyMap<string, string>): string =>
	line.replace(reference, id => newIds.get(id) ?? id);
