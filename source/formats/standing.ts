import type {Language} from '../model/config.js';
import {type ProjectStatus, projectKey, sameProject} from '../model/project.js';
import type {Section} from '../model/session.js';
import {readBlocks} from './markdown/blocks.js';
import {escapeCell, unescapeCell} from './markdown/escape.js';
import {readFields, replaceField, writeField} from './markdown/fields.js';
import {type ReadItem, readItems} from './markdown/items.js';
import {applyHunks} from './markdown/match-lines.js';
import {type Part, partEnd, splitIntoParts, withBulletsOf} from './markdown/parts.js';
import {readDate} from './values.js';
import {byLanguage, headings, statusWords} from './vocabulary.js';

// STANDING.md has one `##` area for what all projects share and one for each project, with `###` lists inside.

export const standingSections = [
	'next_actions',
	'blockers',
	'conventions',
	'tasks_pending',
	'decisions',
	'notes',
] as const;
export type StandingSection = (typeof standingSections)[number];

export type ProjectFacts = {status: ProjectStatus | null; lastDate: string | null; lastSession: string | null};

export type Area = ProjectFacts & {
	project: string | null;
	parts: Part[];
	fieldLines: Partial<Record<'status' | 'lastInteraction', number>>;
};

export type Standing = {areas: Area[]; items: ReadItem[]};

const projectHeading = /^\P{L}{0,8}(?:projeto|project)[*_]{0,2}\s*:[*_]{0,2}\s*(.+?)(?:(?<!\\)\*\*)?$/isu;
const aroundName = /^[^\p{L}\p{N}]*(?:(?:projeto|project)[\s—–-]+)?|[\s*:]{1,8}$/giu;
const sharedHeading = /^(?:todos os projetos|all projects|geral|general|global)$/i;

export const newStanding = (language: Language): string[] => [
	byLanguage(
		language,
		'# Notas Permanentes — o que não pertence a uma sessão',
		'# Standing Notes — what belongs to no session',
	),
	byLanguage(
		language,
		'<!-- ctx: edite à vontade. Tarefas: [ ] aberta, [x] feita, [-] descartada, [?] a confirmar. ~~Riscado~~ deixa de valer. -->',
		'<!-- ctx: edit freely. Tasks: [ ] open, [x] done, [-] dropped, [?] unconfirmed. ~~Struck through~~ no longer holds. -->',
	),
];

function projectLabelledIn({heading}: Part): string | undefined {
	const name = projectHeading.exec(heading?.text ?? '')?.[1];
	return name && unescapeCell(name).replace(/\\#$/, '#');
}

/** The project whose area a part starts: null for the shared area, undefined if it starts none. */
function areaStartedBy(part: Part, next: Part | undefined, known: Map<string, string>): string | null | undefined {
	const {heading, kind} = part;
	const labelled = projectLabelledIn(part);
	if (labelled) return labelled;
	if (!heading || heading.depth > 2) return undefined;
	if (kind || sharedHeading.test(heading.text)) return null;
	// A bare name is a project's if the file has that project, or lists that we know follow. Taking it as shared would
	// show them to every agent.
	const holdsLists = heading.depth === 2 && next?.kind && (next.heading?.depth ?? 0) > heading.depth;
	return known.get(projectKey(heading.text.replace(aroundName, ''))) ?? (holdsLists ? heading.text : null);
}

export function readLastInteraction(cell: string): Omit<ProjectFacts, 'status'> {
	return {
		lastDate: readDate(cell.replace(/sess\S+/gi, '')).date,
		lastSession: /sess(?:ion|[aã]o)-[^\s()]+/i.exec(cell)?.[0] ?? null,
	};
}

export const writeLastInteraction = ({lastDate, lastSession}: Omit<ProjectFacts, 'status'>): string | null =>
	[lastDate, lastSession && `(${lastSession})`].filter(Boolean).join(' ') || null;

/** Tells whether the line held nothing else. */
function takeFacts(area: Area, text: string, line: number): boolean {
	const fields = readFields(text);
	const status = statusWords.read(fields.find(({name}) => name === 'status')?.value ?? '');
	const last = fields.find(({name}) => name === 'lastInteraction');
	if (status) {
		area.status = status;
		area.fieldLines.status = line;
	}
	if (last) {
		Object.assign(area, readLastInteraction(last.value ?? ''));
		area.fieldLines.lastInteraction = line;
	}
	return fields.length > 0 && fields.length === [status, last].filter(Boolean).length;
}

export function parseStanding(lines: readonly string[]): Standing {
	const areas: Area[] = [];
	const parts = splitIntoParts(readBlocks(lines));
	const known = new Map(parts.flatMap(part => projectLabelledIn(part) ?? []).map(name => [projectKey(name), name]));
	const items = parts.flatMap((part, index) => {
		const started = index === 0 ? null : areaStartedBy(part, parts[index + 1], known);
		if (started !== undefined) {
			areas.push({project: started, parts: [], status: null, lastDate: null, lastSession: null, fieldLines: {}});
		}
		const area = areas.at(-1) as Area;
		area.parts.push(part);
		const blocks = started ? part.blocks.filter(({text, line}) => !takeFacts(area, text, line)) : part.blocks;
		const isList = part.kind === 'tasks_completed' || standingSections.some(section => section === part.kind);
		const isLooseNote = Boolean(started) || sharedHeading.test(part.heading?.text ?? '');
		const section = isList ? (part.kind as Section) : isLooseNote ? 'notes' : 'other';
		const found = readItems(blocks, {section, heading: part.heading?.text ?? '', priority: part.priority});
		for (const item of found) item.project = area.project;
		return found.filter(item => item.text !== '');
	});
	return {areas, items};
}

export const renderAreaHeading = (project: string | null, language: Language): string =>
	project === null
		? byLanguage(language, '## Todos os projetos', '## All projects')
		: `## ${byLanguage(language, 'Projeto', 'Project')}: ${escapeCell(project).replace(/#$/, '\\#')}`;

const isAreaOf = (area: Area, project: string | null) =>
	project === null ? sharedHeading.test(area.parts[0]?.heading?.text ?? '') : sameProject(area.project, project);

const areaEnd = (area: Area) => partEnd(area.parts.at(-1) as Part);

function insertAbove(lines: string[], line: number | undefined, added: string[]): string[] {
	let start = line ?? lines.length;
	while (start > 0 && lines[start - 1]?.trim() === '') start--;
	const below = start === line ? [''] : [];
	return applyHunks(lines, [{start, end: start, lines: ['', ...added, ...below]}]);
}

/** The lines with an area for the project, made if need be, and that area. */
export function withArea(lines: string[], project: string | null, language: Language): {lines: string[]; area: Area} {
	const {areas} = parseStanding(lines);
	const area = areas.find(candidate => isAreaOf(candidate, project));
	if (area) return {lines, area};
	const firstProject = project === null ? areas.find(candidate => candidate.project !== null) : undefined;
	const grown = insertAbove(lines, firstProject?.parts[0]?.heading?.line, [renderAreaHeading(project, language)]);
	const made = parseStanding(grown).areas.find(candidate => isAreaOf(candidate, project));
	if (!made) throw new Error(`The heading of ${project} does not read back`);
	return {lines: grown, area: made};
}

export type Addition = {project: string | null; section: StandingSection; line: string};

function appendToList(old: string[], {project, section}: Addition, added: string[], language: Language): string[] {
	const {lines, area} = withArea(old, project, language);
	const list = area.parts.findLast(part => part.kind === section && !part.isSubsection);
	if (list) {
		const start =
			(list.blocks.findLast(block => block.kind !== 'code' && block.kind !== 'rule') ?? list.heading)?.end ?? 0;
		return applyHunks(lines, [{start, end: start, lines: withBulletsOf(list, lines, added)}]);
	}
	const rank = (kind: string | null) => standingSections.indexOf(kind as StandingSection);
	const later = area.parts.find(part => rank(part.kind) > rank(section));
	const title =
		section === 'tasks_pending' ? byLanguage(language, 'Tarefas', 'Tasks') : headings.write(section, language);
	const nextLine = lines.findIndex((line, index) => index >= areaEnd(area) && /^#{1,2} /.test(line));
	return insertAbove(lines, later?.heading?.line ?? (nextLine === -1 ? undefined : nextLine), [
		`### ${title}`,
		...added,
	]);
}

export function addToStanding(lines: string[], additions: readonly Addition[], language: Language): string[] {
	const lists = new Map<string, {first: Addition; added: string[]}>();
	for (const addition of additions) {
		const key = `${addition.section} ${projectKey(addition.project)}`;
		if (!lists.has(key)) lists.set(key, {first: addition, added: []});
		lists.get(key)?.added.push(addition.line);
	}
	return [...lists.values()].reduce((text, {first, added}) => appendToList(text, first, added, language), lines);
}

export function setProjectFact(
	old: string[],
	project: string,
	[name, value]: ['status' | 'lastInteraction', string],
	language: Language,
): string[] {
	const field = writeField(name, value, language);
	const stated = parseStanding(old).areas.findLast(
		area => sameProject(area.project, project) && name in area.fieldLines,
	);
	const line = stated?.fieldLines[name];
	if (line !== undefined) return old.with(line, replaceField(old[line] as string, name, field));
	const {lines, area} = withArea(old, project, language);
	const start = (area.fieldLines.status ?? area.parts[0]?.heading?.line ?? 0) + 1;
	return applyHunks(lines, [{start, end: start, lines: [field]}]);
}
