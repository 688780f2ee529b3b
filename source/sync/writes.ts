import {renameProject} from '../changes/projects.js';
import {taskNamed, updateTasks} from '../changes/tasks.js';
import {parseConfig} from '../formats/config.js';
import {layout} from '../formats/layout.js';
import {projectRenames} from '../formats/merge/project-renames.js';
import {threatenedTicks} from '../formats/merge/ticks.js';
import {type FileSides, type Files, linesOf, mapSides} from '../formats/merge/versions.js';
import {Refusal} from '../model/errors.js';
import {renamesBetween} from '../model/repository.js';
import {isClosed} from '../model/task.js';
import type {Store} from '../store/store.js';
import {sameBytes} from '../system/files.js';
import {editsBetween} from './compare.js';

// The writes that a sync makes. None can be undone: that would take other people's work back, on every machine.

/** Moves hand edits of the derived files into the truth files, which are all that travels. Returns what to tell. */
export const absorbHandEdits = (store: Store): string[] => store.receive(() => ({summary: '', value: null})).notices;

const configsOf = (sides: FileSides) => mapSides(sides, files => parseConfig(linesOf(files.get(layout.config))).config);

/** Returns what to tell, which is nothing if no project had to be renamed. */
export function agreeOnProjects(store: Store, sides: FileSides): string[] {
	const renames = projectRenames(configsOf(sides), name => store.read().projectNamed(name) !== null);
	if (renames.length === 0) return [];
	return store.receive(stage => {
		for (const {from, to} of renames) renameProject(from, to)(stage);
		return {summary: '', value: renames.map(({note}) => note).filter(Boolean)};
	}).value;
}

/** Puts the merged files in place, all or none. Returns them as they then are, and what the store has to tell. */
export function writeMerged(store: Store, sides: FileSides, merged: Files): {files: Files; notices: string[]} {
	const edits = editsBetween(sides.ours, merged);
	if (edits.size === 0) return {files: merged, notices: []};
	const ticks = editsBetween(sides.base, sides.ours).size > 0 ? threatenedTicks(sides) : [];
	const {value: files, notices} = store.receive(stage => {
		for (const [path, bytes] of edits) {
			if (!sameBytes(stage.bytes(path), sides.ours.get(path) ?? null))
				throw new Refusal(`${path} was edited during the sync, so nothing was changed; sync again.`);
			stage.receiveBytes(path, bytes);
		}
		// The other side may have gone on writing under a name that this one has changed.
		const {base, ours} = configsOf(sides);
		const outdated = [...renamesBetween(base, ours)].filter(([old]) => stage.journal.projectNamed(old) !== null);
		for (const [old, name] of outdated) renameProject(old, name)(stage);
		const reopened = ticks.flatMap(tick => {
			const task = taskNamed(stage.journal, tick);
			return task && !isClosed(task.state) ? {task, state: tick.state} : [];
		});
		if (reopened.length + outdated.length === 0) return {summary: '', value: merged};
		updateTasks(stage, reopened);
		return {summary: '', value: new Map([...merged].map(([path, bytes]) => [path, stage.bytes(path) ?? bytes]))};
	});
	return {files, notices};
}
