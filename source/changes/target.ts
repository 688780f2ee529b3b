import type {Place} from '../model/config.js';
import {sameProject} from '../model/project.js';
import {projectAt} from '../model/project-at.js';
import {acceptProject} from './accept-text.js';
import {homeOf, updateConfig} from './config.js';
import type {Workspace} from './workspace.js';

/** Whose a write is: the project that was named, none if `project` is null, else that of the place. */
export type Target = {project?: string | null; place?: Place};

function recordPlace(work: Workspace, name: string, place: Place, isListed: boolean): void {
	if (work.journal.configError) return;
	const folder = place.repository ?? place.folder;
	updateConfig(work, config => {
		const home = homeOf(config, name);
		if (!isListed) home.detected.push(folder);
		// A repository may get its remote long after its first session.
		const lacksRemote = !isListed || (home.remotes.length === 0 && home.detected.includes(folder));
		if (place.remote && lacksRemote && !home.remotes.includes(place.remote)) home.remotes.push(place.remote);
	});
}

/** Also records the place as its project's, so that another folder of the same name cannot pass for it later. */
export function projectOf(work: Workspace, {project, place}: Target): string | null {
	if (project === null) return null;
	const found = place && projectAt(work.journal.config, place, work.author === 'agent');
	const wanted = project ?? found?.name;
	if (wanted === undefined) return null;
	const name = acceptProject(work, wanted);
	if (place && found && sameProject(found.name, name)) recordPlace(work, name, place, found.isListed);
	return name;
}
