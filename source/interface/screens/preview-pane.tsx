import type {Action} from '../keys/actions.js';
import {dim, type Line, type Piece} from '../text/line.js';
import {inside, type Size, TextPane, textWidth} from '../widgets/pane.js';
import {Scroll} from '../widgets/scroll.js';

export type Preview = {title: Piece; lines: Line[]; top?: number};

/** The preview of one row. Until it is scrolled, no more of it is laid out than shows. */
export class PreviewPane {
	/** It stands in for the list. */
	isAlone = false;
	private scroll: Scroll | null = null;
	private shown = {top: 0, height: 2};

	constructor(readonly rowKey: string) {}

	actions(): Action[] {
		return this.scrolled().actions();
	}

	scrollByHalves(halves: number): void {
		const scroll = this.scrolled();
		scroll.moveTo(scroll.top + halves * Math.ceil(this.shown.height / 2));
	}

	view(size: Size, layOut: (room: Size) => Preview, more: string) {
		const {height} = inside(size);
		const scroll = this.isAlone ? this.scrolled() : this.scroll;
		const {
			title,
			lines,
			top = 0,
		} = layOut({width: textWidth(size), height: scroll ? Number.POSITIVE_INFINITY : height});
		const position = scroll?.fit(lines.length, height) ?? {top, note: lines.length > top + height && dim(more)};
		this.shown = {top: position.top, height};
		return <TextPane size={size} title={title} lines={lines} isActive={this.isAlone} {...position} />;
	}

	private scrolled(): Scroll {
		this.scroll ??= new Scroll(this.shown.top);
		return this.scroll;
	}
}
