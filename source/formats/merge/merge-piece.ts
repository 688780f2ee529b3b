import type {Language} from '../../model/config.js';
import type {Origins} from '../../model/session.js';
import {quoted} from '../../model/text.js';
import {readDue} from '../markdown/details.js';
import {splitCells} from '../markdown/escape.js';
import {readFields} from '../markdown/fields.js';
import {changeItemLines, type ItemLine} from '../markdown/item-line.js';
import {mergeOrigins, readOrigins, writeOrigins} from '../session/origins-comment.js';
import {readCount} from '../values.js';
import {dueKey, type Piece} from './outline.js';
import {changedSide, mapSides, type Sides} from './versions.js';

export type MergeContext = {
	language: Language;
	/** The versions had a base, but it is not known. A tick then counts as a change, and an empty box as none. */
	hasLostBase: boolean;
	/** Something that a person should look at. */
	tell(note: string): void;
};

export const wordingOf = ({item, lines}: Piece): string => quoted(item?.text ?? lines.join(' '));

function bothWordings(theirs: Piece, ours: Piece, {tell}: MergeContext): Piece[] {
	tell(`both sides reworded a line, so both wordings are kept: ${wordingOf(theirs)} and ${wordingOf(ours)}`);
	return [theirs, ours];
}

function keepTheirs(theirs: string, ours: string, {tell}: MergeContext): string {
	tell(`the two sides disagree, so ${quoted(theirs)} is kept and ${quoted(ours)} is not`);
	return theirs;
}

/** A tick, a priority and a wording are separate changes. Where both sides made the same kind, the later one stands. */
function mergeItem(pieces: Sides<Piece>, context: MergeContext): Piece[] {
	const items = mapSides(pieces, ({item}) => item as ItemLine);
	const {ours, theirs} = items;
	const [earlier, later] = (ours.stamp ?? '') > (theirs.stamp ?? '') ? [theirs, ours] : [ours, theirs];
	const untouched: Partial<ItemLine> = context.hasLostBase ? {state: 'open', priority: 'medium'} : {};
	const base = items.base ?? {...later, struck: false, since: null, state: undefined, priority: null, ...untouched};
	const pick = <Field extends 'state' | 'priority' | 'struck' | 'since'>(field: Field) =>
		changedSide(
			{base: base[field] as ItemLine[Field], ours: ours[field], theirs: theirs[field]},
			() => later[field] ?? earlier[field],
		);
	const fields = {
		state: pick('state'),
		priority: pick('priority'),
		struck: pick('struck'),
		since: pick('since'),
		stamp: later.stamp,
		hasZone: later.hasZone,
	};
	const updated = (piece: Piece): Piece => {
		const item = piece.item as ItemLine;
		const isAsItWas = Object.entries(fields).every(([field, value]) => item[field as keyof ItemLine] === value);
		if (isAsItWas) return piece;
		// Without an old text to keep, the line is written anew.
		const old = fields.since === item.since ? item : {...item, text: ''};
		return {...piece, lines: changeItemLines(piece.lines, old, {...fields, text: item.text}, context.language)};
	};
	if (!items.base || ours.text === theirs.text || ours.text === base.text) return [updated(pieces.theirs)];
	if (theirs.text === base.text) return [updated(pieces.ours)];
	return bothWordings(updated(pieces.theirs), updated(pieces.ours), context);
}

const cellsOf = ({lines}: Piece) =>
	new Map(splitCells(lines.join(' ')).map(cell => [readFields(cell)[0]?.name ?? cell, cell]));

/** These only ever move on, so the further one is right. */
const advancing = ['readTo', 'stretches', 'lastInteraction'];

/** A line like `**Projeto:** ledger | **Branch:** main`, field by field. A field can hold only one value. */
function mergeFields(pieces: Sides<Piece>, context: MergeContext): Piece {
	const cells = mapSides(pieces, cellsOf);
	const names = new Set([...cells.theirs.keys(), ...cells.ours.keys()]);
	const merged = [...names].flatMap(name => {
		const sides = mapSides(cells, side => side.get(name) ?? '');
		const {ours, theirs} = sides;
		const cell = changedSide(sides, () => {
			const [our, their] = [ours, theirs].map(text => readFields(text)[0]?.value ?? '') as [string, string];
			if (!ours || !theirs || our === their) return theirs || ours;
			return advancing.includes(name) ? (our > their ? ours : theirs) : keepTheirs(theirs, ours, context);
		});
		return cell === '' ? [] : cell;
	});
	return {...pieces.theirs, lines: [merged.join(' | ')]};
}

function earlierDue({ours, theirs}: Sides<Piece>, {tell}: MergeContext): Piece {
	const [our, their] = [ours, theirs].map(({item}) => readDue(item?.text ?? '') ?? '9') as [string, string];
	if (our !== their) tell(`one side made a task due on ${their} and the other on ${our}, so the earlier is kept`);
	return our < their ? ours : theirs;
}

const countOf = ({lines}: Piece) => readCount(lines[0]?.split(':')[1]?.trim() ?? '') ?? 0;

/** A piece's own lines, without its children. It comes back twice where both wordings must be kept. */
export function mergePiece(pieces: Sides<Piece>, context: MergeContext): Piece[] {
	const {base, ours, theirs} = pieces;
	const texts = mapSides(pieces, ({lines}) => lines.join('\n'));
	if (texts.ours === texts.theirs || texts.ours === texts.base) return [theirs];
	if (texts.theirs === texts.base) return [ours];
	if (theirs.key === dueKey) return [earlierDue(pieces, context)];
	if (theirs.kind === 'item' && ours.kind === 'item') return mergeItem(pieces, context);
	if (theirs.kind === 'origins') {
		const records = mapSides(pieces, ({lines}) => readOrigins(lines) as Origins);
		return [{...theirs, lines: [writeOrigins(mergeOrigins(records.base ?? null, records.ours, records.theirs))]}];
	}
	if (theirs.kind === 'metric') return [countOf(ours) > countOf(theirs) ? ours : theirs];
	if (theirs.kind === 'fields' && !texts.theirs.startsWith('|')) return [mergeFields(pieces, context)];
	if (theirs.kind !== 'heading') return bothWordings(theirs, ours, context);
	// Two new headings with one key say the same, perhaps in two languages.
	if (base || theirs.key === 'title') keepTheirs(texts.theirs, texts.ours, context);
	return [theirs];
}
