import type {Item, Section} from '../../model/session.js';
import type {Priority, TaskState} from '../../model/task.js';
import type {Block} from './blocks.js';
import {readFileLine} from './file-line.js';
import {hasBox, type ItemLine, readItemLine} from './item-line.js';

/** Where a run of blocks stands. */
export type Context = {section: Section; heading: string; priority?: Priority | null; takesProject?: boolean};

export type ReadItem = Item & Pick<ItemLine, 'project'>;

const isTaskSection = (section: Section) => section === 'tasks_pending' || section === 'tasks_completed';

const isTableRule = (block?: Block) => block?.kind === 'text' && /^\|[ :]*-[-|: ]*$/.test(block.text);

/** A block as it stands, with no meaning of its own. It is searched and shown. */
export const plainItem = ({kind, text, line, end}: Block, heading: string): ReadItem => ({
	section: 'other',
	heading,
	text,
	line,
	end,
	isCode: kind === 'code',
	noise: false,
	struck: false,
	action: null,
	state: null,
	priority: null,
	since: null,
	stamp: null,
	project: null,
});

/** Under a heading of tasks, a list item is one even without a box. */
function assumedState({kind, text}: Block, section: Section): TaskState | null {
	if (kind !== 'bullet' || !isTaskSection(section)) return null;
	return section === 'tasks_completed' || /^[✅☑✔✓]/.test(text) ? 'done' : 'open';
}

function readItem(block: Block, {section, heading, priority, takesProject}: Context, isNested: boolean): ReadItem {
	const item = plainItem(block, heading);
	const isBullet = block.kind === 'bullet';
	if (item.isCode || (!isBullet && hasBox(block.text) && !isTaskSection(section))) return item;
	Object.assign(item, readItemLine(block.text, isNested ? null : assumedState(block, section), takesProject));
	// A suffix with nothing before it is somebody's text.
	if (item.text === '' && !item.state) return plainItem(block, heading);
	if (item.state) {
		item.section = item.state === 'done' && section !== 'tasks_pending' ? 'tasks_completed' : 'tasks_pending';
		item.priority ??= priority ?? null;
	} else if (section === 'files_modified') {
		if (isBullet && !isNested) Object.assign(item, readFileLine(item.struck ? item.text : block.text), {section});
	} else if (!isTaskSection(section)) item.section = section;
	return item;
}

/** The items of the blocks under one heading. A nested bullet explains the one above it, unless either is a task. */
export function readItems(blocks: readonly Block[], context: Context): ReadItem[] {
	const items: ReadItem[] = [];
	let top: {item: ReadItem; depth: number; details: number} | undefined;
	for (const [index, block] of blocks.entries()) {
		if (block.kind === 'rule' || block.kind === 'conflict marker') continue;
		const parent = block.kind === 'bullet' && top && block.depth > top.depth + 1 ? top : undefined;
		const isTableHead = isTableRule(block) || (block.kind === 'text' && isTableRule(blocks[index + 1]));
		const item = isTableHead ? plainItem(block, context.heading) : readItem(block, context, parent !== undefined);
		if (item.text === '' && !item.isCode) continue;
		const isDetail =
			parent && !parent.item.state && !item.state && item.section !== 'other' && items.at(-1) === parent.item;
		if (isDetail) {
			const joint = parent.details++ > 0 ? '; ' : /[:.]/.test(parent.item.text.slice(-1)) ? ' ' : ': ';
			parent.item.text += joint + (item.struck ? `~~${item.text}~~` : item.text);
			parent.item.end = item.end;
			continue;
		}
		items.push(item);
		if (!parent && !item.isCode) top = block.kind === 'bullet' ? {item, depth: block.depth, details: 0} : undefined;
	}
	return items;
}
