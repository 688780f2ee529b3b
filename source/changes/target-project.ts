import type {Config, KnownRepository, Place, ProjectHome} from '../model/config.js';
import {Refusal} from '../model/errors.js';
import {isWithin} from '../model/paths.js';
import {sameProject} from '../model/project.js';
import {type Found, projectAt} from '../model/project-at.js';
import {foldersOf, hasRemoteOf, likenessAt, listsFolder, shareRemote} from '../model/repository.js';
import {quoted} from '../model/text.js';
import {acceptProject} from './accept-text.js';
import {homeOf, updateConfig} from './config.js';
import type {Workspace} from './workspace.js';

/** Whose a write is: the project that was named, none if `project` is null, else that of the place. */
export type Target = {project?: string | null; place?: Place};

/** Each new container brings a clone of its own. */
const mostClones = 8;

function addRemote(home: ProjectHome, {remote, unaliased}: Place): void {
	// Release 0.1.0 knows it only as it is spelt, and another machine does not know this one's aliases.
	if (remote) home.remotes = [...new Set([...home.remotes, remote, unaliased(remote)])];
}

function recordRepository(home: ProjectHome, {repository, remote, clone}: Place): void {
	if (!repository || !clone) return;
	const {clones, ...known}: KnownRepository = home.repositories[repository] ?? {clones: []};
	const isNew = !clones.includes(clone.id);
	home.repositories[repository] = {
		remote: remote ?? known.remote,
		commit: known.commit ?? clone.head() ?? undefined,
		clones: isNew ? [...clones, clone.id].slice(-mostClones) : clones,
	};
}

/** A clone of a template that was given a remote of its own must not draw the template's next clone to its project. */
function dropFormerRemote(home: ProjectHome, {remote, clone, unaliased}: Place): void {
	const all = Object.values(home.repositories);
	if (!remote || !all.every(({clones}) => clones.every(id => id === clone?.id))) return;
	const former = all.flatMap(known => known.remote ?? []).filter(old => !shareRemote([old], [remote], unaliased));
	home.remotes = home.remotes.filter(listed => !shareRemote([listed], former, unaliased));
}

function recordPlace(config: Config, name: string, place: Place, {by}: Found): void {
	const home = homeOf(config, name);
	const folder = place.repository ?? place.folder;
	if (by !== 'folder' && !home.detected.includes(folder)) home.detected.push(folder);
	// A project may also be one part of a repository, or a folder of many.
	if (listsFolder(home, folder)) {
		dropFormerRemote(home, place);
		if (!config.projects.some(other => other !== home && hasRemoteOf(other, place))) addRemote(home, place);
	}
	if (foldersOf(home).some(path => isWithin(path, folder))) recordRepository(home, place);
}

/** Takes the folder from any project that has it, but not from one whose repository only used to stand there. */
export function giveFolder(config: Config, name: string, place: Place): void {
	const {folder, repository, remote, clone, unaliased} = place;
	const isTop = folder === place.checkout;
	const home = homeOf(config, name);
	for (const other of config.projects) {
		if (other === home || likenessAt(other, folder, place) !== 'other') {
			other.paths = other.paths.filter(path => path !== folder);
			other.detected = other.detected.filter(path => path !== folder);
			if (!foldersOf(other).some(path => isWithin(path, folder))) delete other.repositories[folder];
		}
		if (!isTop || other === home) continue;
		other.remotes = other.remotes.filter(listed => !remote || !shareRemote([listed], [remote], unaliased));
		for (const [top, known] of Object.entries(other.repositories))
			if (listsFolder(other, top)) known.clones = known.clones.filter(id => id !== clone?.id);
	}
	const known = repository ? home.repositories[repository] : undefined;
	if (known?.commit && !clone?.hasCommit(known.commit)) known.commit = undefined;
	home.paths.push(folder);
	if (isTop) addRemote(home, place);
	recordRepository(home, place);
}

/** An agent may finish or overrule what is for all projects, but what they are all told is the person's to word. */
export function requireOwn(work: Workspace, {text, project}: {text: string; project: string | null}): void {
	if (work.author === 'agent' && project === null)
		throw new Refusal(`${quoted(text)} is for all projects, so an agent cannot change it; leave it to a person.`);
}

/** Also records the place as its project's, so that another folder of the same name cannot pass for it later. */
export function projectOf(work: Workspace, {project, place}: Target): string | null {
	if (project === null) return null;
	const found = place && projectAt(work.journal.config, place, work.author === 'agent');
	const wanted = project ?? found?.name;
	if (wanted === undefined) return null;
	const name = acceptProject(work, wanted);
	if (place && found && sameProject(found.name, name) && found.by !== 'past' && !work.journal.configError)
		updateConfig(work, config => recordPlace(config, name, place, found));
	return name;
}
