import type {Warning} from '../../model/journal.js';
import {
	emptyContent,
	emptyHeader,
	type Item,
	type ListSection,
	listSections,
	type Session,
	type SessionContent,
	type SessionHeader,
	sessionIdOf,
	textFields,
} from '../../model/session.js';
import {isArchived, isConsolidatedArchive, readSessionName, type SessionName} from '../layout.js';
import {type Block, readBlocks} from '../markdown/blocks.js';
import {type Field, readFields} from '../markdown/fields.js';
import {readItems} from '../markdown/items.js';
import {type Part, splitIntoParts} from '../markdown/parts.js';
import {readCount, readDate, readDuration, readTime} from '../values.js';
import {type FieldName, metricLabels} from '../vocabulary.js';
import {isNoise} from './noise.js';
import {readOtherSections} from './other-sections.js';

/** A session, and where its pieces stand in the file, for editing. */
export type ParsedSession = {
	session: Session;
	title: Block | null;
	parts: Part[];
	fieldLines: Partial<Record<FieldName, number>>;
	metricLines: Partial<Record<string, number>>;
	/** Where the closing rule and the link to the previous session start. */
	footer: number | null;
	warnings: Warning[];
};

const sessionTitle = /^[^\p{L}\d]{0,6}sess(?:ion|[aã]o)\b[ :#-]*(?:(\d{1,7})(?![\d/.]\d|-\d\d?-|\d))?/iu;
const footerLine = /^[*_]+(?:\[?Sess[aã]o (?:anterior|arquivada)|Previous session)/i;
const textHeaderFields = ['slug', 'model', 'project', 'branch', 'agent', 'transcript', 'readTo', 'openKey'] as const;

const isListSection = (kind: string | null): kind is ListSection => listSections.includes(kind as ListSection);

function takeFooter(blocks: Block[]): number | null {
	let footer: number | null = null;
	for (let index = blocks.length - 1; index >= 0; index--) {
		const block = blocks[index] as Block;
		if (block.kind !== 'text' || !footerLine.test(block.text)) continue;
		const start = blocks[index - 1]?.kind === 'rule' ? index - 1 : index;
		footer = blocks[start]?.line ?? null;
		blocks.splice(start, index - start + 1);
		index = start;
	}
	return footer;
}

function headerOf(fields: Map<FieldName, Field>): SessionHeader {
	const header = emptyHeader();
	const value = (name: FieldName) => fields.get(name)?.value ?? null;
	for (const name of textHeaderFields) header[name] = value(name);
	header.time = readTime(value('time') ?? '');
	// The format has no way to say "unknown" but ~0min.
	header.durationMinutes = readDuration(value('durationMinutes') ?? '') || null;
	header.unreviewed = /^n/i.test(value('unreviewed') ?? '');
	return header;
}

function collect(content: SessionContent, items: Item[]): void {
	for (const {section, text, state, priority, action, struck, noise} of items) {
		if (noise || struck || section === 'other') continue;
		if (section === 'tasks_completed') content.completed.push(text);
		else if (state) content.pending.push({text, priority, state});
		else if (action) content.files.push({path: text, action});
		else content[textFields[section as keyof typeof textFields]].push(text);
	}
}

function parseBlocks(
	path: string,
	name: SessionName,
	lines: readonly string[],
	blocks: Block[],
	loose: ListSection | 'other',
): ParsedSession {
	const footer = takeFooter(blocks);
	const parts = splitIntoParts(blocks);
	const titled =
		parts.find(({heading, kind}) => heading && !kind && sessionTitle.test(heading.text)) ??
		parts.find(({heading, kind}) => heading?.depth === 1 && !kind);
	const firstSection = parts.findIndex(part => isListSection(part.kind));
	const titlePart = titled && (firstSection === -1 || parts.indexOf(titled) < firstSection) ? titled : undefined;
	const title = titlePart?.heading ?? null;

	const content = emptyContent();
	const fields = new Map<FieldName, Field>();
	const fieldLines: ParsedSession['fieldLines'] = {};
	const metricLines: ParsedSession['metricLines'] = {};
	// Each says whether the block holds something else too, which must then stay in sight.
	const takeFields = ({kind, text, line}: Block) => {
		const found = kind === 'code' ? [] : readFields(text);
		for (const field of found) {
			if (!field.name || fields.has(field.name)) continue;
			fields.set(
				field.name,
				kind === 'front matter' ? {...field, value: field.value?.replace(/^(["'])(.*)\1$/, '$2') ?? null} : field,
			);
			fieldLines[field.name] = line;
		}
		return found.length === 0 || found.some(({name}) => name !== 'date' && !(name && name in emptyHeader()));
	};
	const takeMetric = ({text, line}: Block) => {
		const [, label = '', value = ''] = /^\|?([^:|]{1,40})[:|](.*)$/.exec(text) ?? [];
		const metric = metricLabels.read(label);
		if (!metric || metric in metricLines) return true;
		content.metrics[metric] = readCount(value.trim());
		metricLines[metric] = line;
		return false;
	};

	const items = parts.flatMap((part): Item[] => {
		const isHeader = part.heading === null || part === titlePart;
		const heading = isHeader ? '' : (part.heading?.text ?? '');
		const take = isHeader || part.kind === 'details' ? takeFields : part.kind === 'metrics' ? takeMetric : null;
		const section = isListSection(part.kind) ? part.kind : part === titlePart ? loose : 'other';
		return readItems(take ? part.blocks.filter(take) : part.blocks, {section, heading, priority: part.priority});
	});

	const isOurs = /^\*\*(?:Início|Started)$/.test(fields.get('time')?.label ?? '');
	if (!isOurs) for (const item of items) item.noise = !item.isCode && isNoise(item.text);
	collect(content, items);
	content.other = readOtherSections(lines, items);

	const header = headerOf(fields);
	const dates = [
		{...name, ambiguous: undefined, line: 0},
		{...readDate(fields.get('date')?.value ?? ''), line: fieldLines.date ?? 0},
		{...readDate(title?.text ?? ''), line: title?.line ?? 0},
	];
	const dated = dates.find(({date}) => date);
	const unclear = dated ? undefined : dates.find(({ambiguous}) => ambiguous);
	const titleNumber = sessionTitle.exec(title?.text ?? '')?.[1];
	const firstWords = items.find(item => !item.noise && !item.struck && !item.isCode && item.section !== 'other');
	const session: Session = {
		...header,
		...content,
		id: name.id,
		number: name.number ?? (titleNumber ? Number(titleNumber) : null),
		date: dated?.date ?? null,
		time: header.time ?? dated?.time ?? null,
		path,
		archived: isArchived(path),
		title: content.topics[0] ?? firstWords?.text ?? header.slug ?? '',
		items: [...titleWords(title), ...items.filter(item => item.text !== '')],
		noise: items.filter(item => item.noise).map(item => item.text),
	};
	const warnings = unclear
		? [
				{
					path,
					line: unclear.line + 1,
					message: `the date ${unclear.ambiguous} can be read two ways, so the session counts as undated; write it as YYYY-MM-DD`,
				},
			]
		: [];
	return {session, title, parts, fieldLines, metricLines, footer, warnings};
}

/** A title that says more than a number and a date is worth finding. */
function titleWords(title: Block | null): Item[] {
	if (!title || !/\p{L}{3}/u.test(title.text.replace(sessionTitle, ''))) return [];
	return readItems([{...title, kind: 'text'}], {section: 'other', heading: ''});
}

export const parseSession = (path: string, lines: readonly string[]): ParsedSession =>
	parseBlocks(path, readSessionName(path), lines, readBlocks(lines), 'other');

/** In ARCHIVE_YYYY.md, all that is left of a session is its title and its decisions. */
function parseConsolidated(path: string, lines: readonly string[]): ParsedSession[] {
	const groups: Array<{name: SessionName; blocks: Block[]}> = [];
	for (const block of readBlocks(lines)) {
		const title = block.kind === 'heading' ? sessionTitle.exec(block.text) : null;
		const number = title?.[1] ? Number(title[1]) : null;
		const id = number === null ? `${readSessionName(path).id}-${groups.length + 1}` : sessionIdOf(number);
		if (title || (groups.length === 0 && block.kind !== 'heading')) {
			groups.push({name: {id, number, date: null, time: null}, blocks: []});
		}
		groups.at(-1)?.blocks.push(block);
	}
	return groups.map(({name, blocks}) => parseBlocks(path, name, lines, blocks, 'decisions'));
}

export const parseSessionFile = (path: string, lines: readonly string[]): ParsedSession[] =>
	isConsolidatedArchive(path) ? parseConsolidated(path, lines) : [parseSession(path, lines)];
