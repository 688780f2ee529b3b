import {fileName, isConsolidatedArchive, layout} from '../formats/layout.js';
import {counted} from '../model/text.js';
import type {Change} from './workspace.js';

const keptSessions = 20;

/** Moves all but the newest sessions to archive/, whole. Returns their ids. */
export const archiveSessions: Change<string[]> = work => {
	const old = work.journal
		.sessions({offset: keptSessions})
		.filter(({archived, path}) => !archived && !isConsolidatedArchive(path));
	for (const {path} of old) {
		let target = `${layout.archive}/${fileName(path)}`;
		for (let copy = 2; work.exists(target); copy++)
			target = `${layout.archive}/${fileName(path).replace(/(?=\.\w+$)/, `-${copy}`)}`;
		if (fileName(target) !== fileName(path)) work.notify(`${path} became ${target}, because its name was taken there.`);
		work.move(path, target);
	}
	const summary =
		old.length > 0
			? `Archived ${counted(old.length, 'session')}`
			: `Nothing to archive: the newest ${keptSessions} sessions stay where they are`;
	return {summary, value: old.map(({id}) => id)};
};
