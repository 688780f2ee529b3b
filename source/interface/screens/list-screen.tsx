import type {Scope} from '../../model/project.js';
import type {App} from '../app.js';
import {type Action, bind, type Handler, type Hinted, hinted} from '../keys/actions.js';
import type {Screen} from '../layer.js';
import type {Key} from '../terminal/key-decoder.js';
import {accent, bold, dim, type Line, line, type Piece} from '../text/line.js';
import {wrap} from '../text/wrap.js';
import type {Field} from '../widgets/field.js';
import {Filter} from '../widgets/filter.js';
import {List, type ListLook, type Rows} from '../widgets/list.js';
import {inside, isWide, Lines, Pane, type Size, split} from '../widgets/pane.js';
import {layOutField, TextField} from '../widgets/text-field.js';
import {type Preview, PreviewPane} from './preview-pane.js';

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
	/** Another project has other rows, and so the list starts again at the top. */
	protected readonly dependsOnScope: boolean = true;
	private listedScope: Scope | undefined;
	private pane = new PreviewPane('');

	constructor(protected readonly app: App) {
		this.listedScope = app.scope;
	}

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
		this.closePreview();
		this.filter.isTyping = false;
		if (this.dependsOnScope && this.listedScope !== this.app.scope) this.list.select();
		this.listedScope = this.app.scope;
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
					accept: hinted('keep[ the filter]', keep),
					cancel: hinted('clear', () => this.clearFilter()),
				}),
				...this.list.actions(),
			];
		}
		const row = this.list.current;
		const startFilter = () => {
			this.closePreview();
			this.filter.isTyping = true;
		};
		return [
			...bind('list', {back: this.back()}),
			...this.ownActions(row),
			...bind('list', {filter: this.rows().length > 0 ? startFilter : 'There is nothing to filter.'}),
			...(row === undefined ? bind('list', {editor: 'There is nothing to open.'}) : this.rowActions(row)),
		];
	}

	view(size: Size) {
		const row = this.list.current;
		if (row === undefined) return this.listPane(size);
		const pane = this.paneOf(row);
		const preview = (room: Size) => pane.view(room, own => this.preview(row, own), this.field ? '↓ more' : 'J ↓ more');
		if (pane.isAlone) return preview(size);
		if (!isWide(size)) return this.listPane(size);
		const [left, right] = split(size, this.share);
		return (
			<>
				{this.listPane(left)}
				{preview(right)}
			</>
		);
	}

	/** What Esc does now. */
	protected back(): Hinted | false {
		const {app} = this;
		if (this.isPreviewAlone) return hinted('back', () => this.closePreview());
		if (this.filter.isShown) return hinted('clear[ the filter]', () => this.clearFilter());
		const isChosen = app.scope !== undefined && app.scope !== app.firstScope;
		return isChosen && {hint: 'all[ projects]', rank: 'last', handler: () => app.narrow(undefined)};
	}

	protected showPreviewAlone(row: Row): void {
		this.closePreview();
		this.paneOf(row).isAlone = true;
	}

	/** In a narrow window, Enter shows the preview before it does its own work. */
	protected afterPreview(row: Row, hint: string, handler: Handler) {
		return isWide(this.app.size) || this.isPreviewAlone
			? hinted(hint, handler)
			: hinted('preview', () => this.showPreviewAlone(row));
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

	private get isPreviewAlone(): boolean {
		const row = this.list.current;
		return row !== undefined && this.paneOf(row).isAlone;
	}

	/** Each row's preview starts afresh. */
	private paneOf(row: Row): PreviewPane {
		if (this.pane.rowKey !== this.keyOf(row)) this.pane = new PreviewPane(this.keyOf(row));
		return this.pane;
	}

	private closePreview(): void {
		this.pane = new PreviewPane('');
	}

	/** The cursor stays on its row. */
	private clearFilter(): void {
		const row = this.list.current;
		this.filter.clear();
		this.list.select(row && this.keyOf(row));
	}

	private rowActions(row: Row): Action[] {
		const pane = this.paneOf(row);
		const scroll = (halves: number) =>
			pane.isAlone || isWide(this.app.size)
				? () => pane.scrollByHalves(halves)
				: 'This window has no room for a preview; enter opens it.';
		const editor = () => {
			const {path, line} = this.fileOf(row);
			this.app.openInEditor(path, line);
		};
		return [
			...bind('list', {editor, previewDown: scroll(1), previewUp: scroll(-1)}),
			...(pane.isAlone ? pane : this.list).actions(),
		];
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
