import type {Language} from '../../model/config.js';
import {Refusal} from '../../model/errors.js';
import {type ListSection, listSections, type Metrics, metricNames, type SessionDraft} from '../../model/session.js';
import {textKey} from '../../model/text.js';
import {readSessionName} from '../layout.js';
import {bulletStart} from '../markdown/blocks.js';
import {changeDetails, valuesOf} from '../markdown/details.js';
import {replaceField, writeField, writtenValue} from '../markdown/fields.js';
import {applyHunks, type Hunk} from '../markdown/match-lines.js';
import {listEnd, type Part, partEnd, withBulletsOf} from '../markdown/parts.js';
import type {FieldName} from '../vocabulary.js';
import {followUpHeading, isFollowUpHeading, stopItem, stopLine, stopSection} from './ending.js';
import {isOriginsLine, mergeOrigins, readOrigins, writeOrigins} from './origins-comment.js';
import {writeOtherSection} from './other-sections.js';
import {type ParsedSession, parseSession} from './parse.js';
import {
	type DraftItem,
	draftItems,
	firstLineFields,
	renderField,
	renderHeading,
	renderMetric,
	secondLineFields,
} from './render.js';
import {type ListChange, listChanges, reviseList} from './revise-list.js';

const sectionOrder: readonly string[] = [...listSections, 'metrics'];

/** Edits one session file, touching only the lines concerned. */
export class SessionEditor {
	private cached: ParsedSession | undefined;
	private readonly language: Language;

	constructor(
		private readonly path: string,
		public lines: string[],
		storeLanguage: Language,
	) {
		const title = this.parsed.title?.text ?? '';
		this.language = /^session/i.test(title) ? 'en' : /^sess[aã]o/i.test(title) ? 'pt' : storeLanguage;
	}

	private get parsed(): ParsedSession {
		this.cached ??= parseSession(this.path, this.lines);
		return this.cached;
	}

	private apply(hunks: Hunk[]): void {
		if (hunks.length === 0) return;
		this.lines = applyHunks(this.lines, hunks);
		this.cached = undefined;
	}

	/** Makes the changes that lead from `base` to `draft`, and leaves alone whatever else the file has gained or lost. */
	revise(base: SessionDraft, draft: SessionDraft): void {
		if (draft.date && draft.date !== base.date) this.setDate(draft.date);
		for (const name of [...firstLineFields, ...secondLineFields]) {
			if (draft[name] !== base[name]) this.setField(name, renderField(name, draft, this.language));
		}
		const details = this.takeDetails(base, draft);
		for (const section of listSections) {
			const before = draftItems(base, section);
			const followUps = new Map(before.map(({text, followUp}) => [text, followUp]));
			// A task that the file has stays under its heading.
			const after = draftItems(draft, section).map(item =>
				followUps.has(item.text) ? {...item, followUp: followUps.get(item.text)} : item,
			);
			for (const followUp of [undefined, true] as const) {
				const own = (items: DraftItem[]) => items.filter(item => item.followUp === followUp);
				this.changeList(section, listChanges(own(before), own(after)), followUp);
			}
		}
		this.restoreDetails(details);
		this.addDetails(base, draft);
		for (const name of metricNames) {
			if (draft.metrics[name] !== base.metrics[name]) this.setMetric(name, draft.metrics[name]);
		}
		const known = new Set([...base.other, ...this.parsed.session.other].map(({text}) => text));
		const added = draft.other.filter(({text}) => !known.has(text)).flatMap(other => ['', ...writeOtherSection(other)]);
		if (added.length > 0) this.insertSection(this.parsed.footer ?? this.lines.length, added.slice(1));
		if (draft.stoppedAt !== base.stoppedAt) this.setStoppedAt(draft.stoppedAt);
		this.reviseOrigins(base, draft);
	}

	/** The record moves to the end of the file, below any section that was added. */
	private reviseOrigins({origins: before}: SessionDraft, {origins: after}: SessionDraft): void {
		if (!after) return;
		const line = writeOrigins(mergeOrigins(before, readOrigins(this.lines) ?? after, after));
		if (line === this.lines.at(-1)) return;
		const isKept = (text: string, index: number) => !isOriginsLine(text || (this.lines[index + 1] ?? ''));
		this.lines = [...this.lines.filter(isKept), '', line];
		this.cached = undefined;
	}

	/** Takes out the points of the tasks that stay, since a task may move to another line or list. */
	private takeDetails(base: SessionDraft, draft: SessionDraft): Map<string, string[]> {
		const tasksOf = ({completed, pending}: SessionDraft) => [completed, pending.map(({text}) => text)];
		if (JSON.stringify(tasksOf(base)) === JSON.stringify(tasksOf(draft))) return new Map();
		const staying = new Set(tasksOf(draft).flat().map(textKey));
		const taken = new Map<string, string[]>();
		const hunks: Hunk[] = [];
		for (const {state, text, end, details} of this.parsed.session.items) {
			if (!state || !staying.has(textKey(text))) continue;
			let last = end;
			for (const detail of details)
				if (this.lines.slice(last, detail.line).every(line => !line.trim())) last = detail.end;
			if (last === end) continue;
			taken.set(textKey(text), [...(taken.get(textKey(text)) ?? []), ...this.lines.slice(end, last)]);
			hunks.push({start: end, end: last, lines: []});
		}
		this.apply(hunks);
		return taken;
	}

	private restoreDetails(taken: Map<string, string[]>): void {
		if (taken.size === 0) return;
		const tasks = new Map(this.parsed.session.items.filter(({state}) => state).map(item => [textKey(item.text), item]));
		this.apply(
			[...taken].map(([key, lines]) => {
				const end = tasks.get(key)?.end;
				if (end === undefined) throw new Refusal(`${this.path} changed while it was being edited; try again.`);
				return {start: end, end, lines};
			}),
		);
	}

	/** Those that the draft has gained. */
	private addDetails(base: SessionDraft, draft: SessionDraft): void {
		for (const {text, due, notes = []} of draft.pending) {
			if (!due && notes.length === 0) continue;
			const item = this.parsed.session.items.findLast(own => own.state && textKey(own.text) === textKey(text));
			if (!item || !bulletStart.test(this.lines[item.line] ?? '')) continue;
			const known = [valuesOf(item.details), base.pending.find(task => task.text === text)];
			const added = notes.filter(note => !known.some(had => had?.notes?.includes(note)));
			const newDue = known.some(had => had?.due === due) ? undefined : (due ?? undefined);
			if (newDue || added.length > 0) this.apply(changeDetails(this.lines, item, {due: newDue, added}, this.language));
		}
	}

	private setStoppedAt(text: string | null): void {
		const {session, parts, footer} = this.parsed;
		const old = stopItem(session.items);
		if (!old) {
			if (text) this.insertSection(footer ?? this.lines.length, stopSection(text, this.language));
			return;
		}
		const index = parts.findLastIndex(({heading}) => heading && heading.line < old.line);
		this.apply([{start: old.line, end: old.end, lines: text ? [stopLine(text)] : []}]);
		this.dropIfEmpty(this.parsed.parts[index]);
	}

	/** An empty text takes the line out. */
	private replaceLine(line: number, text: string): void {
		this.apply([{start: line, end: line + 1, lines: text === '' ? [] : [text]}]);
	}

	private setMetric(name: keyof Metrics, value: number | null): void {
		const text = value === null ? '' : renderMetric(name, value, this.language);
		const line = this.parsed.metricLines[name];
		if (line !== undefined) this.replaceLine(line, text);
		else if (text !== '') this.append('metrics', [text]);
		this.dropIfEmpty(this.partOf('metrics'));
	}

	private setDate(date: string): void {
		if (readSessionName(this.path).date) {
			throw new Refusal(`The date of ${this.path} is part of its name; rename the file to change it.`);
		}
		const {title, fieldLines, session} = this.parsed;
		const line = this.lines[title?.line ?? -1];
		if (title && fieldLines.date === undefined && session.date && line?.includes(session.date)) {
			this.replaceLine(title.line, line.replace(session.date, date));
		} else this.setField('date', writeField('date', date, this.language));
	}

	private setField(name: FieldName, field: string | null): void {
		const own = this.parsed.fieldLines[name];
		if (own === undefined) {
			if (field !== null) this.addField(name, field);
			return;
		}
		const line = this.lines[own] as string;
		const isYaml = this.parsed.parts[0]?.blocks.some(block => block.line === own && block.kind === 'front matter');
		if (isYaml) this.replaceLine(own, field ? `${line.split(':')[0]}: "${writtenValue(field)}"` : '');
		else this.replaceLine(own, replaceField(line, name, field));
	}

	/** On the line that it belongs to, if the file has that; else on a new one, under the header. */
	private addField(name: FieldName, field: string): void {
		const {fieldLines, title, parts} = this.parsed;
		const boldLine = (names: readonly FieldName[]) =>
			names.map(other => fieldLines[other]).find(line => line !== undefined && this.lines[line]?.startsWith('**'));
		const shared = boldLine(firstLineFields.some(other => other === name) ? firstLineFields : secondLineFields);
		if (shared === undefined) {
			const frontMatter = parts[0]?.blocks.findLast(block => block.kind === 'front matter');
			const start = (boldLine(firstLineFields) ?? (title ? title.end - 1 : (frontMatter?.end ?? -1))) + 1;
			this.apply([{start, end: start, lines: [field]}]);
		} else this.replaceLine(shared, `${this.lines[shared]} | ${field}`);
	}

	private changeList(section: ListSection, changes: ListChange[], areFollowUps = false): void {
		if (changes.length === 0) return;
		const {lines, language} = this;
		const {hunks, added} = reviseList({section, lines, language, items: this.parsed.session.items}, changes);
		this.apply(hunks);
		if (areFollowUps) {
			this.appendFollowUps(added);
			this.dropIfEmpty(this.followUps);
		} else this.append(section, added);
		this.dropIfEmpty(this.partOf(section));
	}

	private get followUps() {
		return this.parsed.parts.findLast(
			({kind, heading}) => kind === 'tasks_pending' && isFollowUpHeading(heading?.text),
		);
	}

	private appendFollowUps(lines: string[]): void {
		if (lines.length === 0) return;
		const subsection = ['', followUpHeading(this.language), ...lines];
		const pending = this.parsed.parts.findLast(({kind}) => kind === 'tasks_pending');
		if (this.followUps) this.appendTo(this.followUps, lines);
		else if (pending) this.apply([{start: partEnd(pending), end: partEnd(pending), lines: subsection}]);
		else this.append('tasks_pending', subsection);
	}

	private appendTo(part: Part, lines: string[]): void {
		const start = listEnd(part);
		this.apply([{start, end: start, lines: withBulletsOf(part, this.lines, lines)}]);
	}

	private partOf(section: string) {
		return this.parsed.parts.findLast(part => part.kind === section && !part.isSubsection);
	}

	private append(section: ListSection | 'metrics', lines: string[]): void {
		if (lines.length === 0) return;
		const part = this.partOf(section);
		if (part) {
			this.appendTo(part, lines);
			return;
		}
		const later = this.parsed.parts.find(({kind}) => sectionOrder.indexOf(kind ?? '') > sectionOrder.indexOf(section));
		const before = later?.heading?.line ?? this.parsed.footer ?? this.lines.length;
		this.insertSection(before, [renderHeading(section, this.language), ...lines]);
	}

	private insertSection(before: number, lines: string[]): void {
		const above = before > 0 && this.lines[before - 1]?.trim() !== '' ? [''] : [];
		const below = before < this.lines.length ? [''] : [];
		this.apply([{start: before, end: before, lines: [...above, ...lines, ...below]}]);
	}

	private dropIfEmpty(part: Part | undefined): void {
		const next = part && this.parsed.parts[this.parsed.parts.indexOf(part) + 1];
		if (!part?.heading || part.blocks.length > 0 || next?.isSubsection) return;
		const {line, end} = part.heading;
		this.apply([{start: this.lines[line - 1] === '' ? line - 1 : line, end, lines: []}]);
	}
}
