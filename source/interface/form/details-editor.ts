import {readCount, readDuration} from '../../formats/values.js';
import {Refusal} from '../../model/errors.js';
import {type Metrics, metricNames, type SessionDraft} from '../../model/session.js';
import {oneLine, quoted} from '../../model/text.js';
import {typedDate} from '../../model/time.js';
import {Field} from '../widgets/field.js';

export const detailLabels = {
	project: 'Project',
	slug: 'Slug',
	durationMinutes: 'Duration',
	model: 'Model',
	date: 'Date',
	inputTokens: 'Input tokens',
	outputTokens: 'Output tokens',
	cacheTokens: 'Cache tokens',
	messages: 'Messages',
	toolCalls: 'Tool calls',
};
export type DetailName = keyof typeof detailLabels;
export const detailNames = Object.keys(detailLabels) as DetailName[];

export const isMetric = (name: DetailName): name is keyof Metrics => metricNames.some(metric => metric === name);

/** The Details step: one field for each value. */
export class DetailsEditor {
	readonly fields: Record<DetailName, Field>;
	cursor = 0;

	constructor(
		draft: SessionDraft,
		private readonly today: string,
		typed: Partial<Record<DetailName, string>> = {},
	) {
		const stored = (name: DetailName) => String((isMetric(name) ? draft.metrics[name] : draft[name]) ?? '');
		this.fields = Object.fromEntries(detailNames.map(name => [name, new Field(typed[name] ?? stored(name))])) as Record<
			DetailName,
			Field
		>;
	}

	get name(): DetailName {
		return detailNames[this.cursor] as DetailName;
	}

	get typed(): Record<string, string> {
		return Object.fromEntries(detailNames.map(name => [name, this.fields[name].text]));
	}

	/** Takes the values that are given. */
	fill(values: Partial<SessionDraft>): void {
		for (const name of detailNames) if (!isMetric(name) && values[name]) this.fields[name].set(String(values[name]));
	}

	/** A value that cannot be read counts as not given. */
	applyTo(draft: SessionDraft): SessionDraft {
		const values = (names: readonly DetailName[]) => Object.fromEntries(names.map(name => [name, this.valueOf(name)]));
		return {...draft, ...values(detailNames.filter(name => !isMetric(name))), metrics: values(metricNames) as Metrics};
	}

	/** Refuses the first value that cannot be read, and puts the cursor on it. */
	check(names: readonly DetailName[] = detailNames): void {
		const wrong = names.find(name => oneLine(this.fields[name].text) !== '' && this.valueOf(name) === null);
		if (!wrong) return;
		this.cursor = detailNames.indexOf(wrong);
		const expected =
			wrong === 'date'
				? 'date; write it like 2026-12-01 or yesterday'
				: wrong === 'durationMinutes'
					? 'duration; write it like 45 or 1h30'
					: 'number; write it like 1200 or 42k';
		throw new Refusal(`${quoted(this.fields[wrong].text)} is not a ${expected}.`);
	}

	private valueOf(name: DetailName): string | number | null {
		const text = oneLine(this.fields[name].text);
		if (name === 'date') return typedDate(text, this.today);
		if (name !== 'durationMinutes' && !isMetric(name)) return text || null;
		const number = /^~?\d/.test(text) ? (isMetric(name) ? readCount(text) : readDuration(text)) : null;
		return Number.isSafeInteger(number) ? number : null;
	}
}
