import type {Language} from '../../model/config.js';
import {
	type ListSection,
	listSections,
	type Metrics,
	metricNames,
	paddedNumber,
	type SessionContent,
	type SessionDraft,
	type SessionHeader,
	textFields,
} from '../../model/session.js';
import type {TaskDetails} from '../../model/task.js';
import {writeDetails} from '../markdown/details.js';
import {codeSpan} from '../markdown/escape.js';
import {writeField} from '../markdown/fields.js';
import {type ItemLine, writeItemLine} from '../markdown/item-line.js';
import {writeUtcOffset} from '../values.js';
import {byLanguage, headings, metricLabels} from '../vocabulary.js';
import {followUpHeading, stopSection} from './ending.js';
import {writeOrigins} from './origins-comment.js';
import {writeOtherSection} from './other-sections.js';

export const firstLineFields = ['slug', 'durationMinutes', 'model'] as const;
export const secondLineFields = [
	'time',
	'project',
	'branch',
	'agent',
	'transcript',
	'readTo',
	'stretches',
	'unreviewed',
	'openKey',
] as const;
type HeaderField = (typeof firstLineFields)[number] | (typeof secondLineFields)[number];

/** Null for a field that is left out when it has nothing to say. */
export function renderField(name: HeaderField, header: SessionHeader, language: Language): string | null {
	if (name === 'durationMinutes') return writeField(name, `~${header.durationMinutes ?? 0}min`, language);
	if (name === 'unreviewed')
		return header.unreviewed ? writeField(name, byLanguage(language, 'não', 'no'), language) : null;
	if (name === 'time' && header.time && header.utcOffset !== null)
		return writeField(name, `${header.time} ${writeUtcOffset(header.utcOffset)}`, language);
	const isAlwaysWritten = name === 'slug' || name === 'model' || name === 'time';
	return header[name] !== null || isAlwaysWritten ? writeField(name, header[name], language) : null;
}

export type DraftItem = Partial<ItemLine & TaskDetails> & {text: string; action?: string; followUp?: true};

export function draftItems(content: SessionContent, section: ListSection): DraftItem[] {
	if (section === 'tasks_completed') return content.completed.map(text => ({text, state: 'done'}));
	if (section === 'tasks_pending') return content.pending;
	if (section === 'files_modified') return content.files.map(({path, action}) => ({text: path, action}));
	return content[textFields[section]].map(text => ({text}));
}

export const renderItem = (item: DraftItem, language: Language): string =>
	item.action ? `- ${codeSpan(item.text)} — ${item.action}` : writeItemLine(item, language);

export const renderMetric = (name: keyof Metrics, value: number, language: Language): string =>
	`- ${metricLabels.write(name, language)}: ${value}`;

export const renderHeading = (section: ListSection | 'metrics', language: Language): string =>
	`## ${headings.write(section, language)}`;

function listLines(items: DraftItem[], language: Language): string[] {
	const lines = (followUp?: true) =>
		items
			.filter(item => item.followUp === followUp)
			.flatMap(item => [renderItem(item, language), ...writeDetails(item, language)]);
	const followUps = lines(true);
	return [...lines(), ...(followUps.length > 0 ? ['', followUpHeading(language), ...followUps] : [])];
}

export type SessionFrame = {number: number; previous: string | null; language: Language};

/** A new session file, as docs/formats.md shows it. */
export function renderSession(draft: SessionDraft, {number, previous, language}: SessionFrame): string[] {
	const fields = (names: readonly HeaderField[]) =>
		names.flatMap(name => renderField(name, draft, language) ?? []).join(' | ');
	const section = (name: ListSection | 'metrics', lines: string[]) =>
		lines.length > 0 ? ['', renderHeading(name, language), ...lines] : [];
	const metrics = metricNames.flatMap(name => {
		const value = draft.metrics[name];
		return value === null ? [] : renderMetric(name, value, language);
	});
	const link = `*${byLanguage(language, 'Sessão anterior', 'Previous session')}: [${previous}](${encodeURI(previous ?? '')}.md)*`;
	return [
		`# ${byLanguage(language, 'Sessão', 'Session')} ${paddedNumber(number)}${draft.date ? ` — ${draft.date}` : ''}`,
		fields(firstLineFields),
		fields(secondLineFields),
		...listSections.flatMap(name => section(name, listLines(draftItems(draft, name), language))),
		...section('metrics', metrics),
		...draft.other.flatMap(other => ['', ...writeOtherSection(other)]),
		...(draft.stoppedAt ? ['', ...stopSection(draft.stoppedAt, language)] : []),
		...(previous ? ['', '---', link] : []),
		...(draft.origins ? ['', writeOrigins(draft.origins)] : []),
	];
}
