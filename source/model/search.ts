import type {Scope} from './project.js';
import type {Section} from './session.js';
import type {TaskState} from './task.js';

export type SearchOptions = {
	/** A boundary: no `project:` in the query reaches beyond it. */
	scope?: Scope;
	section?: Section | Section[];
	since?: string;
	limit?: number;
	/** For an agent: secrets in the hits are masked, and cannot be searched for. */
	masked?: boolean;
};

export type SearchHit = {
	session: string | null;
	date: string | null;
	project: string | null;
	section: Section;
	text: string;
	/** Where the item starts: a path in the store, and a line counted from 0. */
	path: string;
	line: number;
	/** The stretches of `text` that matched, as [start, end) in order. */
	highlights: Array<[number, number]>;
	/** A decision or convention that was withdrawn or replaced. */
	struck: boolean;
	/** Of a task, its state now. */
	state: TaskState | null;
};

export type SearchResult = {
	query: string;
	match: 'exact' | 'corrected' | 'partial';
	/** What was searched instead, where the match is not exact. */
	searched: string | null;
	hits: SearchHit[];
	/** There are more hits than the limit let through. */
	hasMore: boolean;
};
