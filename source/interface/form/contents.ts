import type {SessionDraft} from '../../model/session.js';
import {DetailsEditor} from './details-editor.js';
import {ListEditor} from './list-editor.js';
import type {Origin, Start} from './origin.js';
import {type FormItem, itemsIn, listSteps, withItems} from './steps.js';

/** A form as it is kept on disk, down to the half-typed line. */
export type KeptForm = {
	origin: Origin;
	/** What it held when it was opened. */
	first: SessionDraft;
	draft: SessionDraft;
	step: number;
	typedLines: FormItem[];
	typedDetails: Record<string, string>;
};

export const keptOf = ({origin, draft}: Start): KeptForm => ({
	origin,
	first: draft,
	draft,
	step: 0,
	typedLines: [],
	typedDetails: {},
});

/** All that the form holds, in the editors of its steps. */
export class Contents {
	readonly origin: Origin;
	readonly first: SessionDraft;
	readonly lists: ListEditor[];
	readonly details: DetailsEditor;
	step: number;

	constructor(kept: KeptForm, today: string) {
		this.origin = kept.origin;
		this.first = kept.first;
		this.step = kept.step;
		this.lists = listSteps.map(
			({name}, index) => new ListEditor(name, itemsIn(kept.draft, name), kept.typedLines[index]),
		);
		this.details = new DetailsEditor(kept.draft, today, kept.typedDetails);
	}

	/** What would be saved now. */
	get draft(): SessionDraft {
		return this.assembled(list => list.allItems);
	}

	get kept(): KeptForm {
		const {origin, first, step} = this;
		return {
			origin,
			first,
			step,
			draft: this.assembled(list => list.items),
			typedLines: this.lists.map(list => list.typed),
			typedDetails: this.details.typed,
		};
	}

	get isTouched(): boolean {
		const isEdited = ({name, allItems}: ListEditor) =>
			JSON.stringify(allItems) !== JSON.stringify(new ListEditor(name, itemsIn(this.first, name)).allItems);
		return this.lists.some(isEdited) || this.details.changedFrom(this.first).length > 0;
	}

	/** Takes over the items and details that the person typed into another form. */
	withAdditionsOf(other: Contents): this {
		for (const [index, list] of other.lists.entries()) {
			const given = new Set(itemsIn(other.first, list.name).map(({text}) => text));
			for (const item of list.allItems) if (!given.has(item.text)) this.lists[index]?.add(item);
		}
		for (const name of other.details.changedFrom(other.first))
			this.details.fields[name].set(other.details.fields[name].text);
		return this;
	}

	private assembled(itemsOf: (list: ListEditor) => FormItem[]): SessionDraft {
		return this.details.applyTo(
			this.lists.reduce((draft, list) => withItems(draft, list.name, itemsOf(list)), this.first),
		);
	}
}
