import {renderConfig} from '../formats/config.js';
import {layout} from '../formats/layout.js';
import {newStanding} from '../formats/standing.js';
import type {Config, Language, Place, ProjectHome} from '../model/config.js';
import {Refusal} from '../model/errors.js';
import {sameProject} from '../model/project.js';
import {projectAt} from '../model/project-at.js';
import {acceptProject} from './accept-text.js';
import {standingLines} from './standing.js';
import type {Change, Workspace} from './workspace.js';

export function updateConfig(work: Workspace, update: (config: Config) => void): void {
	const {config, configError} = work.journal;
	if (configError) throw new Refusal(`${layout.config} cannot be changed because ${configError}; mend it by hand.`);
	const next = structuredClone(config);
	update(next);
	if (JSON.stringify(next) !== JSON.stringify(config))
		work.write(layout.config, renderConfig(next, work.lines(layout.config)));
}

/** The project's entry in the config, made if need be. */
export function homeOf(config: Config, name: string): ProjectHome {
	const known = config.projects.find(project => sameProject(project.name, name));
	if (known) return known;
	const home = {name, remotes: [], paths: [], detected: []};
	config.projects.push(home);
	return home;
}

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

export const setLanguage =
	(language: Language): Change =>
	work => {
		const preamble = newStanding(work.journal.config.language);
		const lines = standingLines(work);
		if (preamble.every((line, index) => lines[index] === line))
			work.write(layout.standing, [...newStanding(language), ...lines.slice(preamble.length)]);
		updateConfig(work, config => {
			config.language = language;
		});
		return {summary: `New files are written in ${language === 'pt' ? 'Portuguese' : 'English'}`, value: undefined};
	};

export const ignoreFolder =
	(folder: string): Change =>
	work => {
		updateConfig(work, config => {
			if (!config.ignoredPaths.includes(folder)) config.ignoredPaths.push(folder);
		});
		return {summary: `Transcripts from ${folder} are no longer captured`, value: undefined};
	};
