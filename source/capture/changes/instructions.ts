import {addOffer} from '../../changes/offers.js';
import type {Workspace} from '../../changes/workspace.js';
import {localPath} from '../../formats/local-files.js';
import {sameProject} from '../../model/project.js';
import type {SessionSummary} from '../../model/session.js';
import {instructionIn} from '../../transcripts/instructions.js';
import type {Capture} from './capture.js';
import {sessionOf} from './ledger.js';

const path = localPath('instructions');
const fewestSessions = 3;
const offered = '!';

/**
 * Notes the instructions of a conversation, and offers as a convention any that is now in enough of the project's
 * sessions. A line of the file is an instruction's key, `!` if it led to an offer, and a transcript's id.
 */
export function countInstructions(work: Workspace, session: SessionSummary, {id, instructions = []}: Capture): void {
	if (instructions.length === 0) return;
	const {journal} = work;
	const {project} = session;
	const lines = work.lines(path) ?? [];
	const added = instructions.flatMap(({key, text}) => {
		const earlier = lines.filter(line => line.startsWith(key)).map(line => line.split(/ (.*)/) as [string, string]);
		if (earlier.some(([, transcript]) => transcript === id)) return [];
		const own = earlier.filter(([, transcript]) => {
			const other = sessionOf(journal, transcript);
			return other && sameProject(other.project, project);
		});
		if (own.some(([mark]) => mark.endsWith(offered))) return [];
		if (own.length + 1 < fewestSessions) return `${key} ${id}`;
		const known = journal.entries('convention', {scope: {project, withShared: true}, withStruck: true});
		if (!known.some(convention => instructionIn(convention.text)?.key === key))
			addOffer(work, id, {kind: 'convention', text, project, session: session.id, turn: null});
		return `${key}${offered} ${id}`;
	});
	if (added.length > 0) work.write(path, [...lines, ...added]);
}
