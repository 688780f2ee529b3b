import type {Language} from '../../model/config.js';
import type {Item, ListSection} from '../../model/session.js';
import {textKey} from '../../model/text.js';
import {bulletStart} from '../markdown/blocks.js';
import {changeItemLines} from '../markdown/item-line.js';
import {type Hunk, hunksBetween} from '../markdown/match-lines.js';
import {type DraftItem, renderItem} from './render.js';

/** One place in a list: an item removed, one added, or one that became another. */
export type ListChange = {from: DraftItem | undefined; to: DraftItem | undefined};

type ListInFile = {section: ListSection; lines: string[]; items: Item[]; language: Language};

const signature = ({text, state, priority, action}: DraftItem) => JSON.stringify([text, state, priority, action]);

export function listChanges(base: DraftItem[], draft: DraftItem[]): ListChange[] {
	const drafted = new Map(draft.map(item => [signature(item), item]));
	return hunksBetween(base.map(signature), draft.map(signature)).flatMap(({start, end, lines}) =>
		Array.from({length: Math.max(end - start, lines.length)}, (_, step) => ({
			from: start + step < end ? base[start + step] : undefined,
			to: drafted.get(lines[step] ?? ''),
		})),
	);
}

function rewritten({lines, language}: ListInFile, old: Item, next: DraftItem): Hunk {
	const change = next.text === old.text ? next : {...next, stamp: null, since: null};
	return {
		start: old.line,
		end: old.end,
		lines: next.action
			? [renderItem(next, language)]
			: changeItemLines(lines.slice(old.line, old.end), {...old, project: null}, change, language),
	};
}

/** The remarks nested under a task or a file lose their bullets with it, or they would be read as taking its place. */
function removed({lines}: ListInFile, old: Item, remarks: Map<number, Item>): Hunk {
	let end = old.end;
	while (remarks.has(end) && /^\s/.test(lines[end] as string)) end = (remarks.get(end) as Item).end;
	return {start: old.line, end, lines: lines.slice(old.end, end).map(line => line.replace(bulletStart, ''))};
}

/** The edits to the lines that the file has, and the lines to add to the list. What the file no longer has is added. */
export function reviseList(list: ListInFile, changes: ListChange[]): {hunks: Hunk[]; added: string[]} {
	const untouched = new Map<string, Item[]>();
	const remarks = new Map<number, Item>();
	for (const item of list.items.toReversed()) {
		if (item.section === 'other' && !item.isCode) remarks.set(item.line, item);
		if (item.section !== list.section || item.noise || item.struck) continue;
		if (!untouched.get(item.text)?.push(item)) untouched.set(item.text, [item]);
	}
	const hunks: Hunk[] = [];
	const added: DraftItem[] = [];
	for (const {from, to} of changes) {
		const old = from && untouched.get(from.text)?.pop();
		if (old) hunks.push(to ? rewritten(list, old, to) : removed(list, old, remarks));
		else if (to) added.push(to);
	}
	const identity = ({text}: {text: string}) => (list.section === 'files_modified' ? text : textKey(text));
	const kept = new Set([...untouched.values()].flat().map(identity));
	return {hunks, added: added.filter(item => !kept.has(identity(item))).map(item => renderItem(item, list.language))};
}
