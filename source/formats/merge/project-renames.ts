import type {Config, ProjectHome} from '../../model/config.js';
import {sameProject} from '../../model/project.js';
import {foldersOf, renamesBetween, shareRemote} from '../../model/repository.js';
import type {Sides} from './versions.js';

// Machines that have not heard of each other name their projects after their own folders.

type ProjectRename = {from: string; to: string; note: string};

const overlap = (one: string[], other: string[]) => one.some(entry => other.includes(entry));

/** A name counts only where somebody chose it, and not against two different remotes. */
function isUnrelated(ours: ProjectHome, theirs: ProjectHome): boolean {
	if (ours.remotes.length > 0 && theirs.remotes.length > 0) return !shareRemote(ours.remotes, theirs.remotes);
	const areBothDetected = [ours, theirs].every(({paths, detected}) => paths.length === 0 && detected.length > 0);
	return areBothDetected && !overlap(foldersOf(ours), foldersOf(theirs));
}

/** What our projects must be called, so that after a merge one name is one project. */
export function projectRenames(
	{base, ours, theirs}: Sides<Config>,
	isTaken: (name: string) => boolean,
): ProjectRename[] {
	const named = (config: Config | undefined, name: string) =>
		config?.projects.find(project => sameProject(project.name, name));
	const parted: ProjectRename[] = [];
	const joined: ProjectRename[] = [];
	const [ourNames, theirNames] = [renamesBetween(base, ours), renamesBetween(base, theirs)];
	// Of two new names for one project, the one that was pushed first stands.
	for (const [old, to] of theirNames) {
		const from = ourNames.get(old) ?? old;
		if (from === to || !named(ours, from)) continue;
		joined.push({from, to, note: `${from} is now ${to}, as the other side has renamed it.`});
	}
	const wasKnown = ({name}: ProjectHome) => named(base, name) || [...ourNames.values()].includes(name);
	for (const home of ours.projects.filter(project => !wasKnown(project))) {
		const from = home.name;
		const namesake = named(theirs, from);
		const clone = theirs.projects.find(({remotes}) => shareRemote(remotes, home.remotes));
		const same = clone ?? (namesake && !isUnrelated(home, namesake) ? namesake : undefined);
		if (same && same.name !== from) {
			joined.push({from, to: same.name, note: `${from} is now ${same.name}, as the other side calls it.`});
		} else if (!same && namesake) {
			let copy = 2;
			while (isTaken(`${from}-${copy}`) || named(theirs, `${from}-${copy}`)) copy++;
			const to = `${from}-${copy}`;
			const note = `The other side has another project called ${from}, so this one is now ${to}; if they are one, \`ctx project rename\` joins them.`;
			parted.push({from, to, note});
		}
	}
	// A name must have been given up before another project takes it, or the two would merge.
	const aside = (from: string) => `${from} (being renamed)`;
	const swaps = joined.filter(({from}) => joined.some(other => other.from !== from && sameProject(other.to, from)));
	return [
		...parted,
		...swaps.map(({from}) => ({from, to: aside(from), note: ''})),
		...joined.map(rename => (swaps.includes(rename) ? {...rename, from: aside(rename.from)} : rename)),
	];
}
