import {type Action, bind} from '../keys/actions.js';
import {dim, type Span} from '../text/line.js';

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most));

/** The keys that move, for anything that can be moved by a number of rows. */
export const movingActions = (moveBy: (rows: number) => void, page: number): Action[] =>
	bind('moving', {
		up: () => moveBy(-1),
		down: () => moveBy(1),
		pageUp: () => moveBy(-page),
		pageDown: () => moveBy(page),
		top: () => moveBy(Number.MIN_SAFE_INTEGER),
		bottom: () => moveBy(Number.MAX_SAFE_INTEGER),
	});

/** How far a text that is taller than its pane has been scrolled. */
export class Scroll {
	private last = Number.MAX_SAFE_INTEGER;
	private height = 1;

	constructor(public top = 0) {}

	actions(): Action[] {
		return movingActions(rows => this.moveTo(this.top + rows), Math.max(1, this.height - 1));
	}

	moveTo(top: number): void {
		this.top = clamp(top, 0, this.last);
	}

	/** Learns the sizes as they are drawn. The note says where in the text that is, unless all of it shows. */
	fit(total: number, height: number): {top: number; note: Span | false} {
		this.height = height;
		this.last = Math.max(0, total - height);
		this.moveTo(this.top);
		const arrows = `${this.top > 0 ? '↑' : ''}${this.top < this.last ? '↓' : ''}`;
		return {top: this.top, note: this.last > 0 && dim(`${arrows} ${Math.round(((this.top + height) / total) * 100)}%`)};
	}
}
