import type {Warning} from '../../model/journal.js';
import {limits} from '../../model/limits.js';
import {
	emptyContent,
	type Item,
	type ListSection,
	type Session,
	type SessionContent,
	sessionIdOf,
	textFields,
} from '../../model/session.js';
import type {TaskDetails} from '../../model/task.js';
import {shorten} from '../../model/text.js';
import {isArchived, isConsolidatedArchive, readSessionName, type SessionName} from '../layout.js';
import {type Block, boundedBlocks} from '../markdown/blocks.js';
import {valuesOf} from '../markdown/details.js';
import {hasRemark} from '../markdown/file-line.js';
import {plainItem, readItems} from '../markdown/items.js';
import type {Part} from '../markdown/parts.js';
import {type ReadDate, readDate} from '../values.js';
import {isFollowUp, isFollowUpHeading, stopItem} from './ending.js';
import {LabelledValues} from './header.js';
import {boxedLine, isNoise, isPlaceholder} from './noise.js';
import {readOrigins} from './origins-comment.js';
import {readOtherSections} from './other-sections.js';
import {isListSection, type Outline, outlineOf, readTitle} from './outline.js';
import {isUnlisted, type Role, readLabelled, rolesOf} from './prose.js';

type SessionWarning = Warning & {kind: 'ambiguous-date' | 'too-long'};

/** A session, and where its pieces stand in the file, for editing. */
export type ParsedSession = Pick<Outline, 'parts' | 'footer'> &
	Pick<LabelledValues, 'fieldLines' | 'metricLines'> & {
		session: Session;
		title: Block | null;
		warnings: SessionWarning[];
	};

type Source = {
	path: string;
	name: SessionName;
	lines: readonly string[];
	blocks: Block[];
	/** The section of what stands right under the title. */
	loose: ListSection | 'other';
};

const longestTitle = 300;

const hasWords = (text: string) => /[^\s!-@–—]{3}/.test(text);

function partItems(part: Part, isTitle: boolean, loose: Source['loose'], values: LabelledValues, role?: Role): Item[] {
	const isHeader = isTitle || part.heading === null;
	const heading = isHeader ? '' : (part.heading?.text ?? '');
	const section = role ?? (isListSection(part.kind) ? part.kind : isTitle ? loose : 'other');
	let {blocks} = part;
	if (isHeader || part.kind === 'details') blocks = blocks.filter(block => !values.takeFields(block));
	else if (part.kind === 'metrics') blocks = blocks.filter(block => !values.takeMetric(block));
	const items: Item[] = readItems(blocks, {section, heading, part});
	if (section !== 'files_modified') return items;

	// A file's item is its path, so a line that says more is also kept whole.
	const remarks = new Map(blocks.filter(({text}) => hasRemark(text)).map(block => [block.line, block]));
	return items.flatMap(item => {
		const remarked = item.action && remarks.get(item.line);
		return remarked ? [plainItem(remarked, heading), item] : item;
	});
}

function statedDetails({details}: Item): Partial<TaskDetails> | null {
	if (details.length === 0) return null;
	const {due, notes} = valuesOf(details);
	return {...(due && {due}), ...(notes.length > 0 && {notes})};
}

/** Without those that a draft has as the due dates and notes of its pending tasks. */
function withoutDetails(items: Item[]): Item[] {
	const taken = new Set<number>();
	for (const {section, noise, details} of items) {
		if (section !== 'tasks_pending' || noise) continue;
		for (const {kind, line, end} of details) for (let at = line; at < end && kind !== 'struck'; at++) taken.add(at);
	}
	return taken.size === 0 ? items : items.filter(({line}) => !taken.has(line));
}

function contentOf(items: Item[]): SessionContent {
	const content = emptyContent();
	for (const item of items) {
		const {section, text, state, priority, action, struck, noise} = item;
		if (noise || struck || isUnlisted(section)) continue;
		if (section === 'tasks_completed') content.completed.push(text);
		else if (state)
			content.pending.push({text, priority, state, ...(isFollowUp(item) && {followUp: true}), ...statedDetails(item)});
		else if (action) content.files.push({path: text, action});
		else content[textFields[section as keyof typeof textFields]].push(text);
	}
	return content;
}

/** Headings in somebody's own words are worth finding, and so are the title and remarks that add words to ours. */
const ownHeadings = ({parts, titlePart}: Outline): Part[] =>
	parts.filter(part => {
		const text = part.heading?.text ?? '';
		if (part === titlePart) return hasWords(readTitle(text)?.rest ?? text);
		if (part.priority || (part.kind && !part.isSubsection)) return hasWords(/\((.*)/.exec(text)?.[1] ?? '');
		return text !== '' && !(part.isSubsection && isFollowUpHeading(text));
	});

const isSaid = ({text, noise, struck, isCode}: Item) => text !== '' && !noise && !struck && !isCode;

/** In a file of ours a list item is as somebody typed it, but we write no paragraph, bare path or task without a box. */
function markNoise(items: Item[], lines: readonly string[], isOurs: boolean): void {
	for (const item of items) {
		if (item.isCode) continue;
		if (!isOurs) item.noise = isNoise(item.text);
		else if (!isUnlisted(item.section) && isPlaceholder(item.text))
			item.noise = !(
				item.action ? /^- `/ : item.section === 'tasks_pending' ? boxedLine : /^\s*(?:[-*+#]|\d+[.)])/
			).test(lines[item.line] ?? '');
	}
}

/** What stands for a session without topics: a title in its writer's words, else the first thing that it says. */
function gistOf(title: Block | null, items: Item[], slug: string | null): string {
	const heading = title?.text.slice(0, longestTitle) ?? '';
	const pieces = (readTitle(heading)?.rest ?? heading).split(/(?:^| )[—–|-] /).map(piece => piece.trim());
	const ownTitle = pieces.filter(piece => hasWords(piece) && !readDate(piece).date).join(' — ');
	// A single word is mostly the name of the agent.
	if (ownTitle.includes(' ')) return ownTitle;
	const listed = items.find(item => isSaid(item) && isListSection(item.section));
	return listed?.text ?? slug ?? (ownTitle || (items.find(isSaid)?.text ?? ''));
}

/** From the file's name, else a date field, else the title. */
function dateOf(
	{path, name}: Source,
	values: LabelledValues,
	title: Block | null,
): ReadDate & {warnings: SessionWarning[]} {
	const candidates = [
		{found: name, line: null},
		{found: readDate(values.field('date') ?? ''), line: (values.fieldLines.date ?? 0) + 1},
		{found: readDate(title?.text ?? ''), line: (title?.line ?? 0) + 1},
	];
	const dated = candidates.find(({found}) => found.date)?.found;
	if (dated) return {date: dated.date, time: dated.time, warnings: []};
	const unclear = candidates.find(({found}) => found.ambiguous);
	const message = `the date ${unclear?.found.ambiguous} can be read two ways, so the session counts as undated; write it as YYYY-MM-DD`;
	return {
		date: null,
		time: null,
		warnings: unclear ? [{kind: 'ambiguous-date', path, line: unclear.line, message}] : [],
	};
}

function parse(source: Source): ParsedSession {
	const {path, name, lines} = source;
	const outline = outlineOf(source.blocks);
	const {parts, titlePart, footer} = outline;
	const title = titlePart?.heading ?? null;
	const values = new LabelledValues();
	const roles = rolesOf(parts);
	const items = parts.flatMap(part => partItems(part, part === titlePart, source.loose, values, roles.get(part)));
	for (const item of items)
		if (item.section === 'other' && item.heading === '') Object.assign(item, readLabelled(item));
	markNoise(items, lines, values.hasOurSecondLine);

	// A heading that is an item of its list is no section's name.
	const itemLines = new Set(parts.some(part => part.isSubsection) ? items.map(({line}) => line) : []);
	const headed = ownHeadings(outline).filter(({heading}) => !itemLines.has(heading?.line ?? -1));
	const bare = headed.filter(part => part !== titlePart && part.blocks.length === 0);
	const content = contentOf(items);
	const goal = items.find(item => item.section === 'goal' && isSaid(item))?.text;
	const allItems = headed
		.map((part): Item => plainItem(part.heading as Block, ''))
		.concat(items.filter(({text}) => text));
	const stop = stopItem(allItems);
	const rest = stop ? items.filter(item => item !== stop) : items;
	const undetailed = withoutDetails(rest);
	const header = values.header();
	const {date, time, warnings} = dateOf(source, values, title);
	if ((source.blocks.at(-1)?.end ?? 0) > limits.sessionLines) {
		const message = 'the file goes on past 200,000 lines, and the rest is only searched; split it';
		warnings.push({kind: 'too-long', path, line: limits.sessionLines + 1, message});
	}
	const session: Session = Object.assign(header, content, {
		id: name.id,
		number: name.number ?? readTitle(title?.text ?? '')?.number ?? null,
		date,
		time: header.time ?? time,
		path,
		archived: isArchived(path),
		title: shorten(content.topics[0] ?? goal ?? gistOf(title, items, header.slug), limits.itemCharacters),
		metrics: values.metrics,
		stoppedAt: stop?.text ?? null,
		origins: readOrigins(lines),
		other: readOtherSections(lines, undetailed, bare),
		...(undetailed !== rest && {otherWithDetails: readOtherSections(lines, rest, bare)}),
		items: allItems,
		noise: items.filter(item => item.noise).map(item => item.text),
	});
	return {session, title, parts, footer, fieldLines: values.fieldLines, metricLines: values.metricLines, warnings};
}

export const parseSession = (path: string, lines: readonly string[]): ParsedSession =>
	parse({path, name: readSessionName(path), lines, blocks: boundedBlocks(lines), loose: 'other'});

/** In ARCHIVE_YYYY.md, all that is left of a session is its title and its decisions. */
function parseConsolidated(path: string, lines: readonly string[]): ParsedSession[] {
	const sources: Source[] = [];
	const uses = new Map<string, number>();
	for (const block of boundedBlocks(lines)) {
		const title = block.kind === 'heading' ? readTitle(block.text) : null;
		if (title || (sources.length === 0 && block.kind !== 'heading')) {
			const number = title?.number ?? null;
			const stem = number === null ? readSessionName(path).id : sessionIdOf(number);
			const use = (uses.get(stem) ?? 0) + 1;
			uses.set(stem, use);
			const name = {id: use === 1 ? stem : `${stem}-${use}`, number, date: null, time: null};
			sources.push({path, name, lines, blocks: [], loose: 'decisions'});
		}
		sources.at(-1)?.blocks.push(block);
	}
	return sources.map(parse);
}

export const parseSessionFile = (path: string, lines: readonly string[]): ParsedSession[] =>
	isConsolidatedArchive(path) ? parseConsolidated(path, lines) : [parseSession(path, lines)];
