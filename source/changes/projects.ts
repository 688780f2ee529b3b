import {layout} from '../formats/layout.js';
import {applyHunks} from '../formats/markdown/match-lines.js';
import {SessionEditor} from '../formats/session/edit.js';
import {renderAreaHeading, setProjectFact} from '../formats/standing/edit.js';
import {parseStanding} from '../formats/standing/parse.js';
import {statusWords} from '../formats/vocabulary.js';
import type {Place} from '../model/config.js';
import {Refusal} from '../model/errors.js';
import {findProject} from '../model/find-by-name.js';
import {type Project, type ProjectStatus, sameProject} from '../model/project.js';
import {mergedRepositories} from '../model/repository.js';
import {newDraft} from '../model/session.js';
import {itemText} from '../model/text.js';
import {acceptProject, acceptText} from './accept-text.js';
import {homeOf, updateConfig} from './config.js';
import {addStandingItems, editItems, standingLines} from './standing.js';
import {giveFolder} from './target-project.js';
import type {Change, Outcome, Workspace} from './workspace.js';

function outcome(work: Workspace, name: string, summary: string): Outcome<Project> {
	const project = work.journal.projects().find(known => sameProject(known.name, name));
	if (!project) throw new Refusal(`${name} cannot be stored as a project's name; choose a plainer one.`);
	return {summary, value: project};
}

export function writeStatus(work: Workspace, name: string, status: ProjectStatus): void {
	const {language} = work.journal.config;
	work.write(
		layout.standing,
		setProjectFact(standingLines(work), name, ['status', statusWords.write(status, language)], language),
	);
}

export function writeNextActions(work: Workspace, name: string, actions: readonly string[]): void {
	const old = parseStanding(standingLines(work)).items.filter(
		({section, project, struck}) => section === 'next_actions' && sameProject(project, name) && !struck,
	);
	editItems(
		work,
		old.map(({line}, index) => ({path: layout.standing, line, change: actions[index] ? {text: actions[index]} : null})),
	);
	addStandingItems(
		work,
		actions.slice(old.length).map(text => ({section: 'next_actions', text, project: name})),
	);
}

export const addProject =
	(typed: string, place?: Place): Change<Project> =>
	work => {
		const name = acceptProject(work, typed);
		const isNew = work.journal.projectNamed(name) === null;
		if (isNew) writeStatus(work, name, 'active');
		if (place) updateConfig(work, config => giveFolder(config, name, place));
		const where = place ? ` at ${place.folder}` : '';
		return outcome(work, name, isNew ? `Added project ${name}${where}` : `${name} is a project${where}`);
	};

export const setProjectStatus =
	(typed: string, status: ProjectStatus): Change<Project> =>
	work => {
		const name = findProject(work.journal, typed);
		writeStatus(work, name, status);
		return outcome(work, name, `${name} is ${status}`);
	};

/** With no actions, the project's most urgent tasks stand in again. */
export const setNextActions =
	(typed: string, actions: readonly string[]): Change<Project> =>
	work => {
		const name = findProject(work.journal, typed);
		const texts = actions.filter(text => text.trim() !== '').map(text => acceptText(work, text, 'next action'));
		writeNextActions(work, name, texts);
		return outcome(
			work,
			name,
			texts.length > 0 ? `Next for ${name}: ${texts.join('; ')}` : `Cleared the next actions of ${name}`,
		);
	};

/** Onto an existing name, it merges the two. */
export const renameProject =
	(typedOld: string, typedNew: string): Change<Project> =>
	work => {
		const {journal} = work;
		const {language} = journal.config;
		const old = findProject(journal, typedOld);
		const accepted = acceptProject(work, typedNew);
		const isRespelling = sameProject(old, accepted);
		const name = isRespelling ? itemText(typedNew) : accepted;
		const absorber = isRespelling ? undefined : journal.projects().find(project => project.name === name);

		for (const {path} of journal.sessions({scope: {project: old}})) {
			const editor = new SessionEditor(path, work.lines(path) ?? [], language);
			editor.revise(newDraft({project: old}), newDraft({project: name}));
			work.write(path, editor.lines);
		}
		const lines = standingLines(work);
		const titles = parseStanding(lines).areas.flatMap(
			area => (sameProject(area.project, old) && area.parts[0]?.heading) || [],
		);
		work.write(
			layout.standing,
			applyHunks(
				lines,
				titles.map(({line, end}) => ({start: line, end, lines: [renderAreaHeading(name, language)]})),
			),
		);
		if (absorber && outcome(work, name, '').value.status !== absorber.status) writeStatus(work, name, absorber.status);
		updateConfig(work, config => {
			const from = config.projects.find(project => sameProject(project.name, old));
			if (!from) return;
			config.projects = config.projects.filter(project => project !== from);
			const to = homeOf(config, name);
			for (const list of ['remotes', 'paths', 'detected'] as const)
				to[list] = [...new Set([...to[list], ...from[list]])];
			to.repositories = mergedRepositories(from.repositories, to.repositories);
		});
		return outcome(work, name, absorber ? `Merged ${old} into ${name}` : `Renamed ${old} to ${name}`);
	};
