import type {Action} from '../keys/actions.js';
import {asSelected, dim, type Line, line, type Span} from '../text/line.js';
import type {Size} from './pane.js';
import {clamp, movingActions} from './scroll.js';

/** An array, or anything else that can hand out a row when it is needed. */
export type Rows<Row> = {readonly length: number; at(index: number): Row | undefined};

const pageSize = 100;

/** Rows that are fetched a page at a time, so that a long list costs no more than a short one. */
export function pagedRows<Row>(length: number, fetch: (offset: number, limit: number) => Row[]): Rows<Row> {
	const pages = new Map<number, Row[]>();
	return {
		length,
		at(index) {
			const page = Math.floor(index / pageSize);
			if (!pages.has(page)) pages.set(page, fetch(page * pageSize, pageSize));
			return pages.get(page)?.[index % pageSize];
		},
	};
}

export const allOf = <Row>(rows: Rows<Row>): Row[] =>
	Array.from({length: rows.length}, (_, index) => rows.at(index)).filter(row => row !== undefined);

export type ListLook<Row> = {
	draw(row: Row, width: number): Line[];
	/** Rows of one group stand under one heading. */
	groupOf?(row: Row): string;
	headingOf?(row: Row): Line[];
	/** An empty row stands between groups. */
	isSpaced?: boolean;
};

/** A cursor in rows that may change under it. It stays on its row, or else in its place. */
export class List<Row> {
	private index = 0;
	private top = 0;
	private page = 10;
	private wanted: string | undefined;
	/** The wanted row was asked for by its key, and may be anywhere. */
	private isSought = false;
	private known: Rows<Row> | undefined;

	constructor(
		private readonly source: () => Rows<Row>,
		private readonly keyOf: (row: Row) => string,
	) {}

	get rows(): Rows<Row> {
		const rows = this.source();
		if (rows !== this.known) {
			this.known = rows;
			this.moveTo(this.findNearby(rows) ?? (this.isSought ? this.findFromTop(rows) : undefined) ?? this.index);
			this.isSought = false;
		}
		return rows;
	}

	get position(): number {
		return this.rows.length > 0 ? this.index : -1;
	}

	get current(): Row | undefined {
		return this.position === -1 ? undefined : this.rows.at(this.index);
	}

	get note(): Span | false {
		return this.rows.length > 0 && dim(`${this.index + 1}/${this.rows.length}`);
	}

	actions(): Action[] {
		return movingActions(rows => this.moveTo(this.position + rows), this.page);
	}

	moveTo(index: number): void {
		const rows = this.known ?? this.rows;
		this.index = clamp(index, 0, rows.length - 1);
		const row = rows.length > 0 ? rows.at(this.index) : undefined;
		this.wanted = row === undefined ? undefined : this.keyOf(row);
	}

	/** Goes to the row with this key, or without one to the first, as soon as the rows are looked at again. */
	select(key?: string): void {
		this.wanted = key;
		this.known = undefined;
		this.isSought = key !== undefined;
		if (key === undefined) this.index = 0;
	}

	/** The rows in sight, and no others. */
	lines({width, height}: Size, look: ListLook<Row>): Line[] {
		const {rows} = this;
		const drawn = new Map<number, Line[]>();
		const linesOf = (index: number, top: number): Line[] => {
			const row = rows.at(index);
			if (row === undefined) return [];
			const above = index > top ? rows.at(index - 1) : undefined;
			const startsGroup = above === undefined || look.groupOf?.(above) !== look.groupOf?.(row);
			const own =
				drawn.get(index) ??
				look
					.draw(row, width - 2)
					.map((spans, part) =>
						index === this.index ? asSelected(line(part === 0 ? '▸' : ' ', spans), width) : line(' ', spans),
					);
			drawn.set(index, own);
			if (!startsGroup) return own;
			const gap = look.isSpaced && above !== undefined ? [[]] : [];
			return [...gap, ...(look.headingOf?.(row) ?? []).map(spans => line(' ', spans)), ...own];
		};
		/** The first row from which the rows up to this one all fit. */
		const topToShow = (last: number) => {
			let [top, below] = [last, 0];
			while (top > 0) {
				below += linesOf(top, top - 1).length;
				if (below + linesOf(top - 1, top - 1).length > height) break;
				top--;
			}
			return top;
		};
		const draw = () => {
			const lines: Line[] = [];
			let next = this.top;
			while (next < rows.length && lines.length < height) lines.push(...linesOf(next++, this.top));
			this.page = Math.max(1, next - this.top - 1);
			return {lines, lastWhole: next - (lines.length > height ? 2 : 1)};
		};

		this.top = Math.min(this.top, this.index);
		const {lines, lastWhole} = draw();
		// The cursor is below what shows, or rows are scrolled away although there is room for them.
		const last = this.index > lastWhole ? this.index : this.top > 0 && lines.length < height ? rows.length - 1 : null;
		if (last === null) return lines.slice(0, height);
		this.top = topToShow(last);
		return draw().lines.slice(0, height);
	}

	/** Outwards from where the cursor was, since a row seldom moves far. */
	private findNearby(rows: Rows<Row>): number | undefined {
		const reach = Array.isArray(rows) ? rows.length + this.index : pageSize * 2;
		for (let distance = 0; this.wanted !== undefined && distance <= reach; distance++) {
			for (const index of [this.index + distance, this.index - distance]) if (this.isWanted(rows, index)) return index;
		}
		return undefined;
	}

	private findFromTop(rows: Rows<Row>): number | undefined {
		for (let index = 0; index < rows.length; index++) if (this.isWanted(rows, index)) return index;
		return undefined;
	}

	private isWanted(rows: Rows<Row>, index: number): boolean {
		const row = index >= 0 && index < rows.length ? rows.at(index) : undefined;
		return row !== undefined && this.keyOf(row) === this.wanted;
	}
}
