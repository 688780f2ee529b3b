import type {Item, Section} from '../../model/session.js';
import type {Priority} from '../../model/task.js';
import type {Block} from './blocks.js';
import {leadingCodeSpan} from './escape.js';
import {hasBox, type ItemLine, readItemLine} from './item-line.js';

/** Where a run of blocks stands. */
export type Context = {section: Section; heading: string; priority?: Priority | null; takesProject?: boolean};

export type ReadItem = Item & Pick<ItemLine, 'project'>;

const writtenAnew = /write|writ|creat|cria|novo|new|add/i;

function readFile(content: string): Pick<Item, 'text' | 'action'> {
	const span = leadingCodeSpan(content);
	const cut = content.search(/ (?:[—–-] |\()/);
	const [path, rest] = span
		? [span.code, span.rest]
		: cut === -1
			? [content, '']
			: [content.slice(0, cut), content.slice(cut)];
	return {text: path, action: writtenAnew.test(rest.slice(0, 16)) ? 'write' : 'edit'};
}

const isTaskSection = (section: Section) => section === 'tasks_pending' || section === 'tasks_completed';

function readItem(block: Block, {section, heading, priority, takesProject}: Context, isNested: boolean): ReadItem {
	const isBullet = block.kind === 'bullet';
	const place = {heading, line: block.line, end: block.end, isCode: block.kind === 'code', noise: false, action: null};
	if (place.isCode || (!isBullet && hasBox(block.text) && !isTaskSection(section))) {
		return {...readItemLine(''), ...place, section: 'other', text: block.text};
	}
	const assumed =
		isBullet && !isNested && isTaskSection(section) ? (section === 'tasks_pending' ? 'open' : 'done') : null;
	const item: ReadItem = Object.assign(readItemLine(block.text, assumed, takesProject), place, {section});
	if (item.state) {
		item.section = item.state === 'done' && section !== 'tasks_pending' ? 'tasks_completed' : 'tasks_pending';
		item.priority ??= priority ?? null;
	} else if (isTaskSection(section) || (section === 'files_modified' && (!isBullet || isNested))) {
		item.section = 'other';
	} else if (section === 'files_modified') {
		Object.assign(item, readFile(block.text));
	}
	return item;
}

/** The items of the blocks under one heading. A nested bullet explains the one above it, unless either is a task. */
export function readItems(blocks: readonly Block[], context: Context): ReadItem[] {
	const items: ReadItem[] = [];
	let top: {item: ReadItem; depth: number; details: number} | undefined;
	for (const block of blocks) {
		if (block.kind === 'rule' || block.kind === 'conflict marker') continue;
		const parent = block.kind === 'bullet' && top && block.depth > top.depth + 1 ? top : undefined;
		const item = readItem(block, context, parent !== undefined);
		if (item.text === '' && !item.isCode) continue;
		const isDetail =
			parent && !parent.item.state && !item.state && item.section !== 'other' && items.at(-1) === parent.item;
		if (isDetail) {
			const joint = parent.details++ > 0 ? '; ' : /[:.]$/.test(parent.item.text.slice(-1)) ? ' ' : ': ';
			parent.item.text += joint + item.text;
			parent.item.end = item.end;
			continue;
		}
		items.push(item);
		if (!parent && !item.isCode) top = block.kind === 'bullet' ? {item, depth: block.depth, details: 0} : undefined;
	}
	return items;
}
