import type {Section} from '../../model/session.js';

// An item's rowid in the full-text index is its position among equally good matches: decisions first and changed
// files last, and within each the newest first. FTS5 yields matches in that order, so nothing needs sorting.

/** More than any item's id. */
export const positionsPerRank = 2 ** 42;
export const filesRank = 2;

const rankOf = (section: Section) =>
	section === 'decisions' || section === 'conventions' ? 0 : section === 'files_modified' ? filesRank : 1;

export const positionOf = (id: number, section: Section): number => (rankOf(section) + 1) * positionsPerRank - 1 - id;

/** Items mostly come in the order of their ids, and then this takes no real sorting. */
export function byPosition<Item extends {id: number; section: Section}>(items: readonly Item[]): Item[] {
	const newestFirst = items.toSorted((one, other) => other.id - one.id);
	const ofRank = (rank: number) => newestFirst.filter(({section}) => rankOf(section) === rank);
	return ofRank(0).concat(ofRank(1), ofRank(filesRank));
}

/** The way back, in SQL. */
export const itemIdAt = (position: string): string => `(~${position} & ${positionsPerRank - 1})`;
