import type {Language} from '../../model/config.js';
import {Refusal} from '../../model/errors.js';
import {type ListSection, listSections, metricNames, type SessionDraft} from '../../model/session.js';
import {textKey} from '../../model/text.js';
import {readSessionName} from '../layout.js';
import {replaceField, writeField} from '../markdown/fields.js';
import {changeItemLines} from '../markdown/item-line.js';
import {applyHunks, type Hunk, hunksBetween} from '../markdown/match-lines.js';
import {partEnd} from '../markdown/parts.js';
import type {FieldName} from '../vocabulary.js';
import {writeOtherSection} from './other-sections.js';
import {type ParsedSession, parseSession} from './parse.js';
import {
	type DraftItem,
	firstLineFields,
	itemsOf,
	renderField,
	renderHeading,
	renderItem,
	renderMetric,
	secondLineFields,
} from './render.js';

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
		for (const section of listSections) this.reviseList(section, itemsOf(base, section), itemsOf(draft, section));
		for (const name of metricNames) {
			const value = draft.metrics[name];
			if (value === base.metrics[name]) continue;
			const lines = value === null ? [] : [renderMetric(name, value, this.language)];
			const line = this.parsed.metricLines[name];
			if (line === undefined) this.append('metrics', lines);
			else this.apply([{start: line, end: line + 1, lines}]);
			this.dropIfEmpty('metrics');
		}
		for (const other of draft.other) {
			const isNew = [...base.other, ...this.parsed.session.other].every(({text}) => text !== other.text);
			if (isNew) this.insertSection(this.parsed.footer ?? this.lines.length, writeOtherSection(other));
		}
	}

	private setDate(date: string): void {
		if (readSessionName(this.path).date) {
			throw new Refusal(`The date of ${this.path} is part of its name; rename the file to change it.`);
		}
		const {title, fieldLines, session} = this.parsed;
		const line = this.lines[title?.line ?? -1];
		if (title && fieldLines.date === undefined && session.date && line?.includes(session.date)) {
			this.apply([{start: title.line, end: title.line + 1, lines: [line.replace(session.date, date)]}]);
		} else this.setField('date', writeField('date', date, this.language));
	}

	private setField(name: FieldName, field: string | null): void {
		const {fieldLines, title, parts} = this.parsed;
		const own = fieldLines[name];
		if (own !== undefined) {
			const isYaml = parts[0]?.blocks.some(block => block.line === own && block.kind === 'front matter');
			const yaml = field?.replace(/^.*?:\*\* (.*)$/, (_, value) => `${this.lines[own]?.split(':')[0]}: "${value}"`);
			const line = isYaml ? (yaml ?? '') : replaceField(this.lines[own] as string, name, field);
			this.apply([{start: own, end: own + 1, lines: line === '' ? [] : [line]}]);
			return;
		}
		if (field === null) return;
		const boldLine = (names: readonly FieldName[]) =>
			names.map(other => fieldLines[other]).find(line => line !== undefined && this.lines[line]?.startsWith('**'));
		const shared = boldLine(firstLineFields.some(other => other === name) ? firstLineFields : secondLineFields);
		if (shared === undefined) {
			const frontMatter = parts[0]?.blocks.findLast(block => block.kind === 'front matter');
			const start = (boldLine(firstLineFields) ?? (title ? title.end - 1 : (frontMatter?.end ?? -1))) + 1;
			this.apply([{start, end: start, lines: [field]}]);
		} else this.apply([{start: shared, end: shared + 1, lines: [`${this.lines[shared]} | ${field}`]}]);
	}

	private reviseList(section: ListSection, base: DraftItem[], draft: DraftItem[]): void {
		const signature = ({text, state, priority, action}: DraftItem) => JSON.stringify([text, state, priority, action]);
		const changes = hunksBetween(base.map(signature), draft.map(signature));
		if (changes.length === 0) return;

		const present = this.parsed.session.items.filter(item => item.section === section && !item.noise);
		const take = (text: string | undefined) => {
			const index = present.findIndex(item => item.text === text && !item.struck);
			return index === -1 ? undefined : present.splice(index, 1)[0];
		};
		const drafted = new Map(draft.map(item => [signature(item), item]));
		const hunks: Hunk[] = [];
		const added: DraftItem[] = [];
		for (const {start, end, lines} of changes) {
			for (let step = 0; step < Math.max(end - start, lines.length); step++) {
				const old = start + step < end ? take(base[start + step]?.text) : undefined;
				const next = drafted.get(lines[step] ?? '');
				if (!old) {
					if (next) added.push(next);
					continue;
				}
				const oldLines = this.lines.slice(old.line, old.end);
				const fresh = next && next.text !== old.text ? {stamp: null, since: null} : {};
				let replacement: string[] = [];
				if (next?.action) replacement = [renderItem(next, this.language)];
				else if (next)
					replacement = changeItemLines(oldLines, {...old, project: null}, {...next, ...fresh}, this.language);
				hunks.push({start: old.line, end: old.end, lines: replacement});
			}
		}
		const identity = ({text}: {text: string}) => (section === 'files_modified' ? text : textKey(text));
		const kept = new Set(present.filter(item => !item.struck).map(identity));
		this.apply(hunks);
		this.append(
			section,
			added.filter(item => !kept.has(identity(item))).map(item => renderItem(item, this.language)),
		);
		this.dropIfEmpty(section);
	}

	private partOf(section: string) {
		return this.parsed.parts.findLast(part => part.kind === section && !part.isSubsection);
	}

	private append(section: ListSection | 'metrics', lines: string[]): void {
		if (lines.length === 0) return;
		const part = this.partOf(section);
		if (part) {
			const last = part.blocks.findLast(block => block.kind === 'bullet' || block.kind === 'text') ?? part.heading;
			const start = last?.end ?? partEnd(part);
			this.apply([{start, end: start, lines}]);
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

	private dropIfEmpty(section: string): void {
		const part = this.partOf(section);
		const next = part && this.parsed.parts[this.parsed.parts.indexOf(part) + 1];
		if (!part?.heading || part.blocks.length > 0 || next?.isSubsection) return;
		const {line, end} = part.heading;
		this.apply([{start: this.lines[line - 1] === '' ? line - 1 : line, end, lines: []}]);
	}
}
