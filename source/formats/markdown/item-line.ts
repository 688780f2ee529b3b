import type {Language} from '../../model/config.js';
import type {Priority, TaskState} from '../../model/task.js';
import {byLanguage, priorityWords} from '../vocabulary.js';
import {bulletStart} from './blocks.js';
import {escapeText, unescapeText} from './escape.js';

/** One list item: `- [ ] text (prioridade: alta) (desde session-007) (projeto: ledger) <!-- 2026-12-25 14:05:09 -->`. */
export type ItemLine = {
	text: string;
	state: TaskState | null;
	struck: boolean;
	priority: Priority | null;
	since: string | null;
	/** Only the derived files name a project on the line. */
	project: string | null;
	stamp: string | null;
};

const boxes: Record<TaskState, string> = {open: '[ ]', done: '[x]', dropped: '[-]', unconfirmed: '[?]'};
const box = /^\[( {0,2}| ?[xX✓✔] ?|[-~?/])\](?:\s+|$|(?![([:]))/;
const boxStates: Record<string, TaskState> = {
	'': 'open',
	'/': 'open',
	'-': 'dropped',
	'~': 'dropped',
	'?': 'unconfirmed',
};

const stampSuffix = /(?<!\\)<!-- (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d) -->$/;
const bracketSuffix =
	/(?<!\\)\((?:(prioridade|priority):? ?([^()]{1,12})|(?:desde|since) (sess[^()]{1,200})|(?:projeto|project): ((?:\\.|[^\\()]){1,500}))\)$/i;

/** Our suffixes, in any order and number; the Python tool piles them up. */
function takeSuffixes(item: ItemLine, takesProject: boolean): void {
	while (item.text.endsWith(')') || item.text.endsWith('-->')) {
		const tail = item.text.slice(-1100);
		const stamp = stampSuffix.exec(tail);
		const match = stamp ?? bracketSuffix.exec(tail);
		if (!match) return;
		const [whole, label, level, since, project] = match;
		if (stamp) item.stamp ??= stamp[1] ?? null;
		else if (since) item.since = since;
		else if (project && takesProject) item.project ??= project.replace(/\\(.)/g, '$1');
		else if (level && item.state && priorityWords.read(level)) {
			const isFiller = label?.toLowerCase() === 'prioridade' && level.toLowerCase() === 'medium';
			if (!isFiller) item.priority ??= priorityWords.read(level);
		} else return;
		item.text = item.text.slice(0, -whole.length).trimEnd();
	}
}

export const hasBox = (content: string): boolean => box.test(content);

/** Reads what follows the bullet. `assumedState` makes a task of an item that has no box. */
export function readItemLine(content: string, assumedState: TaskState | null = null, takesProject = false): ItemLine {
	const ticked = box.exec(content);
	const item: ItemLine = {
		text: ticked ? content.slice(ticked[0].length) : content,
		state: ticked ? (boxStates[ticked[1]?.trim() ?? ''] ?? 'done') : assumedState,
		struck: false,
		priority: null,
		since: null,
		project: null,
		stamp: null,
	};
	takeSuffixes(item, takesProject);
	if (item.text.length > 4 && item.text.startsWith('~~') && item.text.endsWith('~~')) {
		item.text = item.text.slice(2, -2).trim();
		takeSuffixes(item, takesProject);
		if (item.state === null) item.struck = true;
		else if (item.state !== 'done') item.state = 'dropped';
	}
	item.text = unescapeText(item.text);
	return item;
}

export function writeItemLine(item: Partial<ItemLine> & {text: string}, language: Language, bullet = '- '): string {
	const {state, struck, priority, since, project, stamp} = item;
	const text = escapeText(item.text);
	const parts = [
		state && boxes[state],
		struck ? `~~${text}~~` : text,
		priority && `(${byLanguage(language, 'prioridade', 'priority')}: ${priorityWords.write(priority, language)})`,
		since && `(${byLanguage(language, 'desde', 'since')} ${since})`,
		project && `(${byLanguage(language, 'projeto', 'project')}: ${project.replace(/[\\()<]/g, '\\$&')})`,
		stamp && `<!-- ${stamp} -->`,
	];
	return bullet + parts.filter(Boolean).join(' ');
}

/** An item's lines with some of its values changed. Its bullet, and all that the change is not about, stay as they are. */
export function changeItemLines(
	lines: string[],
	old: ItemLine,
	change: Partial<ItemLine>,
	language: Language,
): string[] {
	const first = lines[0] ?? '';
	const bullet = bulletStart.exec(first)?.[0] ?? '';
	const next = {...old, ...change};
	const ownLanguage = /\(priority/i.test(lines.at(-1) ?? '')
		? 'en'
		: /\(prioridade/i.test(lines.at(-1) ?? '')
			? 'pt'
			: language;
	const rewritten = [writeItemLine(next, ownLanguage, bullet === '' ? '- ' : bullet.replace(/(?<=\S)$/, ' '))];
	if (!next.state || next.text !== old.text || next.priority !== old.priority) return rewritten;

	const edited = [`${bullet}${boxes[next.state]} ${first.slice(bullet.length).replace(box, '')}`, ...lines.slice(1)];
	const last = (edited.pop() as string).trimEnd().replace(stampSuffix, '').trimEnd();
	edited.push(next.stamp ? `${last} <!-- ${next.stamp} -->` : last);
	const reread = readItemLine(
		edited
			.map(line => line.trim())
			.join(' ')
			.replace(bulletStart, ''),
	);
	return reread.state === next.state && reread.text === next.text ? edited : rewritten;
}
