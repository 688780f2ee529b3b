import {memo} from '../memo.js';
import {Field} from './field.js';
import {fuzzyFilter} from './fuzzy.js';
import {allOf, type Rows} from './list.js';

/** Beyond this many rows, the list follows a pause in the typing rather than every key. */
const rowsFilteredAtOnce = 1000;
const pauseMilliseconds = 90;

/** The `/` of a list. */
export class Filter<Row> {
	readonly field = new Field('', () => this.follow());
	isTyping = false;
	/** What the rows are narrowed by, which in a long list lags behind the field. */
	query = '';
	private size = 0;
	private timer: NodeJS.Timeout | undefined;
	private readonly prepared = memo((rows: Rows<Row>) => fuzzyFilter(allOf(rows), this.textOf));
	private readonly narrowed = memo((rows: Rows<Row>, query: string) => this.prepared(rows)(query));

	constructor(
		private readonly textOf: (row: Row) => string,
		private readonly onChange: () => void,
	) {}

	get isShown(): boolean {
		return this.isTyping || this.query !== '';
	}

	apply(rows: Rows<Row>): Rows<Row> {
		this.size = rows.length;
		return this.query === '' ? rows : this.narrowed(rows, this.query);
	}

	settle(): void {
		clearTimeout(this.timer);
		if (this.query === this.field.text.trim()) return;
		this.query = this.field.text.trim();
		this.onChange();
	}

	clear(): void {
		clearTimeout(this.timer);
		this.field.set('');
		this.query = '';
		this.isTyping = false;
	}

	private follow(): void {
		clearTimeout(this.timer);
		if (this.size <= rowsFilteredAtOnce) this.settle();
		else this.timer = setTimeout(() => this.settle(), pauseMilliseconds).unref();
	}
}
