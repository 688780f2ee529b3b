import {layout} from '../formats/layout.js';
import {changeItemLines, type ItemLine, writeItemLine} from '../formats/markdown/item-line.js';
import {applyHunks} from '../formats/markdown/match-lines.js';
import {parseSessionFile} from '../formats/session/parse.js';
import {addToStanding, newStanding} from '../formats/standing/edit.js';
import {parseStanding, type StandingSection} from '../formats/standing/parse.js';
import {Refusal} from '../model/errors.js';
import type {Workspace} from './workspace.js';

// The two edits that most changes are made of: a new line in STANDING.md, and a changed line anywhere.

export const standingLines = (work: Workspace): string[] =>
	work.lines(layout.standing) ?? newStanding(work.journal.config.language);

export type StandingItem = Partial<ItemLine> & {section: StandingSection; text: string; project: string | null};

export function addStandingItems(work: Workspace, items: readonly StandingItem[]): void {
	if (items.length === 0) return;
	const {language} = work.journal.config;
	const additions = items.map(({section, project, ...item}) => ({
		section,
		project,
		line: writeItemLine(item, language),
	}));
	work.write(layout.standing, addToStanding(standingLines(work), additions, language));
}

/** A null change removes the item. */
export type ItemEdit = {path: string; line: number; change: Partial<ItemLine> | null};

export function editItems(work: Workspace, edits: readonly ItemEdit[]): void {
	for (const path of new Set(edits.map(edit => edit.path))) {
		const lines = work.lines(path) ?? [];
		const items =
			path === layout.standing
				? parseStanding(lines).items
				: parseSessionFile(path, lines).flatMap(({session}) => session.items);
		const byLine = new Map(items.map(item => [item.line, item]));
		const changes = new Map(edits.filter(edit => edit.path === path).map(({line, change}) => [line, change]));
		const hunks = [...changes].map(([line, change]) => {
			const item = byLine.get(line);
			if (!item) throw new Refusal(`${path} changed while it was being edited; try again.`);
			const old = lines.slice(line, item.end);
			const edited = change && changeItemLines(old, {...item, project: null}, change, work.journal.config.language);
			return {start: line, end: item.end, lines: edited ?? []};
		});
		work.write(path, applyHunks(lines, hunks));
	}
}
