import type {App} from '../app.js';
import {type Action, bind, type Handler, hinted} from '../keys/actions.js';
import type {Screen} from '../layer.js';
import type {Key} from '../terminal/key-decoder.js';
import {accent, bold, dim, type Line, line, type Piece} from '../text/line.js';
import {wrap} from '../text/wrap.js';
import type {Field} from '../widgets/field.js';
import {Filter} from '../widgets/filter.js';
import {List, type ListLook, type Rows} from '../widgets/list.js';
import {inside, isWide, Lines, Pane, type Size, split, TextPane, textWidth} from '../widgets/pane.js';
import {Scroll} from '../widgets/scroll.js';
import {layOutField, TextField} from '../widgets/text-field.js';

export type Preview = {title: Piece; lines: Line[]; top?: number};
export type FilePosition = {path: string; line?: number};

/** A list with a filter, and a preview: beside it, or in a narrow window in its place. */
export abstract class ListScreen<Row> implements Screen {
	protected readonly filter = new Filter<Row>(
		row => this.textOf(row),
		() => this.app.attempt(() => this.list.select()),
	);
	protected readonly list = new List<Row>(
		() => this.filter.apply(this.rows()),
		row => this.keyOf(row),
	);
	/** The list's part of a wide window. */
	protected readonly share: number = 0.55;
	/** Set while the preview stands in for the list. */
	private zoom: Scroll | null = null;

	constructor(protected readonly app: App) {}

	/** The same object for as long as they are unchanged. */
	protected abstract rows(): Rows<Row>;
	protected abstract keyOf(row: Row): string;
	/** What the filter matches. */
	protected abstract textOf(row: Row): string;
	protected abstract title(): Piece;
	protected abstract look(size: Size): ListLook<Row>;
	/** It need not be taller than `height`. */
	protected abstract preview(row: Row, size: Size): Preview;
	protected abstract ownActions(row: Row | undefined): Action[];
	protected abstract fileOf(row: Row): FilePosition;
	/** Says what to press next. */
	protected abstract emptyLines(size: Size): Line[];

	/** Rows that stay above and below the list. */
	protected frame(_size: Size): {above?: Line[]; below?: Line[]} {
		return {};
	}

	get field(): Field | null {
		return this.filter.isTyping ? this.filter.field : null;
	}

	enter(): void {
		this.zoom = null;
		this.filter.isTyping = false;
	}

	intercept({name, text}: Key): boolean {
		if (text === undefined && name !== 'backspace') this.filter.settle();
		return false;
	}

	actions(): Action[] {
		if (this.filter.isTyping) {
			const keep = () => {
				this.filter.isTyping = false;
			};
			return [
				...bind('dialog', {
					accept: hinted('keep the filter', keep),
					cancel: hinted('clear', () => this.filter.clear()),
				}),
				...this.list.actions(),
			];
		}
		const row = this.list.current;
		const openFile = () => {
			const {path, line} = this.fileOf(row as Row);
			this.app.openInEditor(path, line);
		};
		const startFilter = () => {
			this.zoom = null;
			this.filter.isTyping = true;
		};
		const back = this.back();
		return [
			...bind('list', {back: back && hinted(back.hint, back.run)}),
			...this.ownActions(row),
			...bind('list', {
				filter: this.rows().length > 0 ? startFilter : 'There is nothing to filter.',
				editor: row === undefined ? 'There is nothing to open.' : openFile,
			}),
			...(row === undefined ? [] : (this.zoom ?? this.list).actions()),
		];
	}

	view(size: Size) {
		const row = this.list.current;
		if (row === undefined) this.zoom = null;
		if (row !== undefined && this.zoom) {
			const {title, lines} = this.preview(row, {width: textWidth(size), height: Number.POSITIVE_INFINITY});
			return (
				<TextPane
					size={size}
					title={title}
					lines={lines}
					isActive
					{...this.zoom.fit(lines.length, inside(size).height)}
				/>
			);
		}
		if (row === undefined || !isWide(size)) return this.listPane(size);
		const [left, right] = split(size, this.share);
		const {height} = inside(right);
		const preview = this.preview(row, {width: textWidth(right), height});
		return (
			<>
				{this.listPane(left)}
				<TextPane
					size={right}
					{...preview}
					note={preview.lines.length > (preview.top ?? 0) + height && dim('↓ more')}
				/>
			</>
		);
	}

	/** What Esc does now. */
	protected back(): {hint?: string; run(): void} | false {
		if (this.zoom) return {hint: 'back', run: () => this.enter()};
		if (this.filter.isShown) return {hint: 'clear the filter', run: () => this.filter.clear()};
		return this.app.scope !== undefined && {run: () => this.app.narrow(undefined)};
	}

	protected showPreviewAlone(): void {
		this.zoom = new Scroll();
	}

	/** In a narrow window, Enter shows the preview before it does its own work. */
	protected afterPreview(hint: string | undefined, handler: Handler) {
		return isWide(this.app.size) || this.zoom
			? hinted(hint, handler)
			: hinted('preview', () => this.showPreviewAlone());
	}

	/** The text field above the list, if there is one. */
	protected fieldRow(width: number) {
		if (!this.filter.isShown) return null;
		const trail = dim(` ${this.list.rows.length} of ${this.rows().length}`);
		return layOutField(this.filter.field, width, {
			lead: bold(' / ', accent),
			trail,
			isFocused: this.filter.isTyping,
			placeholder: 'filter',
		});
	}

	private listPane(size: Size) {
		const {width, height} = inside(size);
		const field = this.fieldRow(width - 1);
		const isEmpty = this.list.rows.length === 0;
		const {above = [], below = []} = isEmpty ? {} : this.frame({width: width - 2, height});
		const room = {width, height: Math.max(0, height - above.length - below.length - (field ? 1 : 0))};
		const indented = (lines: Line[]) => lines.map(spans => line(' ', spans));
		const empty = () =>
			this.filter.query
				? [[], ...wrap(dim('Nothing fits the filter. Esc clears it.'), width - 2)]
				: this.emptyLines({width: width - 2, height: room.height});
		const lines = isEmpty ? indented(empty()) : this.list.lines(room, this.look({...room, width: width - 2}));
		const body =
			below.length > 0
				? Array.from({length: room.height}, (_, index) => lines[index] ?? [])
				: lines.slice(0, room.height);
		return (
			<Pane size={size} title={this.title()} note={this.list.note} isActive={!this.app.dialog}>
				{field && <TextField layout={field} />}
				<Lines width={width} lines={[...indented(above), ...body, ...indented(below)]} />
			</Pane>
		);
	}
}
