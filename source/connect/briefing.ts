import {agentNamed} from '../agents/all.js';
import {type Briefing, buildBriefing} from '../formats/briefing/briefing.js';
import {withFates} from '../git/session-fates.js';
import type {Place} from '../model/config.js';
import type {Journal} from '../model/journal.js';
import type {Scope} from '../model/project.js';
import {projectHere} from '../model/project-at.js';

const scopeOf = (project: string | null): Scope => ({project, withShared: true});

/** All that an agent at work in this place may see: its own project, and what has none. */
export const agentScope = (journal: Journal, place: Place): Scope => ({
	project: projectHere(journal, place, 'agent'),
	withShared: true,
});

/** `command` is how the commands that it suggests begin. */
export const agentBriefing = (journal: Journal, place: Place, command: string | null, agent = ''): Briefing =>
	withFates(journal, place, fates =>
		buildBriefing(journal, {
			scope: agentScope(journal, place),
			branch: place.branch,
			command,
			measure: agentNamed(agent)?.setup?.hooks?.measure,
			fates,
		}),
	);

/** What an agent would be handed in a project that is not the working folder's, on no particular branch. */
export const projectBriefing = (journal: Journal, place: Place, project: string | null, command: string): Briefing =>
	withFates(journal, place, fates => buildBriefing(journal, {scope: scopeOf(project), command, fates}));
