import type {Config, Place, ProjectHome} from './config.js';
import {isWithin, pathParts, relativeTo} from './paths.js';
import {sameProject} from './project.js';
import {oneLine, shorten} from './text.js';

/** A worktree's folders count as the same folders in its main repository. */
function equivalentFolders({folder, checkout, repository}: Place): string[] {
	if (!checkout || !repository || checkout === repository) return [folder];
	const inside = relativeTo(folder, checkout);
	return [folder, inside === '.' ? repository : `${repository}/${inside}`];
}

function detectedCovers(path: string, folder: string, place: Place): boolean {
	if (!isWithin(folder, path)) return false;
	if (place.repository) return isWithin(path, place.repository);
	// An agent that once ran in ~ or /tmp must not make one project of everything below.
	const holdsUnrelatedWork = isWithin(place.home, path) || pathParts(path).length < 2;
	return !holdsUnrelatedWork || isWithin(path, folder);
}

/** config.json holds the folders of every machine, so a remote says more than a folder in which a project was once met. */
function listing(config: Config, place: Place, clone: ProjectHome | undefined): ProjectHome | undefined {
	const isOverruled = (project: ProjectHome) => clone !== undefined && project !== clone;
	const matches = equivalentFolders(place).flatMap(folder =>
		config.projects.flatMap(project =>
			[
				...project.paths.filter(path => isWithin(folder, path)),
				...project.detected.filter(path => !isOverruled(project) && detectedCovers(path, folder, place)),
			].map(path => ({project, distance: pathParts(folder).length - pathParts(path).length})),
		),
	);
	return matches.sort(
		(one, other) =>
			one.distance - other.distance || Number(isOverruled(one.project)) - Number(isOverruled(other.project)),
	)[0]?.project;
}

/** Short enough that a folder's name and its parent's together still make a name that the store accepts. */
const asName = (folderName: string) => shorten(oneLine(folderName).replace(/\s+/g, ' '), 49);

function unclaimedName(config: Config, folder: string): string {
	const isFree = (name: string) =>
		!config.projects.some(
			project =>
				sameProject(project.name, name) && project.paths.length + project.detected.length + project.remotes.length > 0,
		);
	const [name = 'root', parent] = pathParts(folder).map(asName).filter(Boolean).reverse();
	const own = name.replace(/(?<=.)\.git$/, '');
	if (isFree(own)) return own;
	if (parent && isFree(`${parent}/${own}`)) return `${parent}/${own}`;
	let copy = 2;
	while (!isFree(`${own}-${copy}`)) copy++;
	return `${own}-${copy}`;
}

/**
 * The project of a place, and whether config.json already lists the place. With `orFolder`, as for all that comes from
 * an agent, a folder outside any repository is a project of its own.
 */
export function projectAt(config: Config, place: Place, orFolder = false): {name: string; isListed: boolean} | null {
	const {remote} = place;
	const clone = remote ? config.projects.find(project => project.remotes.includes(remote)) : undefined;
	const listed = listing(config, place, clone);
	if (listed) return {name: listed.name, isListed: true};
	if (clone) return {name: clone.name, isListed: false};
	const folder = place.repository ?? (orFolder ? place.folder : null);
	return folder ? {name: unclaimedName(config, folder), isListed: false} : null;
}

export const isIgnored = (config: Config, place: Place): boolean =>
	equivalentFolders(place).some(folder => config.ignoredPaths.some(path => isWithin(folder, path)));
