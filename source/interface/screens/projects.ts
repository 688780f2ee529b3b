import {addProject, renameProject, setNextActions, setProjectStatus} from '../../changes/projects.js';
import {layout} from '../../formats/layout.js';
import type {Journal} from '../../model/journal.js';
import {type Project, type ProjectStatus, projectKey, projectStatuses, sameProject} from '../../model/project.js';
import {counted} from '../../model/text.js';
import type {Style} from '../../terminal/styles.js';
import {widthOf} from '../../terminal/width.js';
import {prompt} from '../dialogs/prompt.js';
import {type Action, bind} from '../keys/actions.js';
import {memo} from '../memo.js';
import {sparkline, weeklyActivity} from '../text/charts.js';
import {ago} from '../text/dates.js';
import {bold, cell, dim, joined, type Line, line, type Piece, span} from '../text/line.js';
import {heading, projectTag, shortId} from '../text/marks.js';
import {fromHome} from '../text/paths.js';
import {wrap} from '../text/wrap.js';
import type {ListLook} from '../widgets/list.js';
import type {Size} from '../widgets/pane.js';
import {projectsOf} from './columns.js';
import {ListScreen} from './list-screen.js';
import {invitation} from './welcome.js';

const statusStyles: Record<ProjectStatus, Style> = {active: 'green', paused: 'yellow', done: 'dim'};
const shownDecisions = 5;

export class Projects extends ListScreen<Project> {
	protected override readonly share = 0.62;
	private readonly activity = memo((journal: Journal) => weeklyActivity(journal, this.app.today));

	protected rows() {
		return projectsOf(this.app.journal);
	}

	protected keyOf({name}: Project) {
		return projectKey(name);
	}

	protected textOf({name, status, nextActions}: Project) {
		return [name, status, ...nextActions].join(' ');
	}

	protected title() {
		return bold(counted(this.rows().length, 'project'));
	}

	protected override frame({width}: Size) {
		return {above: [this.columns(width, ['Project', 'Status', 'Last', 'Open', 'Activity', 'Next action'].map(dim))]};
	}

	protected look(): ListLook<Project> {
		const {journal, today, scope} = this.app;
		return {
			draw: ({name, status, lastDate, openTasks, urgentTasks, nextActions}, width) => [
				this.columns(width, [
					line(projectTag(name), scope && sameProject(scope.project, name) && ' ●'),
					span(status, statusStyles[status]),
					dim(ago(lastDate, today)),
					line(String(openTasks), urgentTasks > 0 && span(` ▲${urgentTasks}`, 'red')),
					sparkline(this.activity(journal)(name).slice(-8)),
					nextActions[0],
				]),
			],
		};
	}

	protected preview(project: Project, {width}: Size) {
		const {journal, today} = this.app;
		const {name, status, sessionCount, lastDate, lastSession, nextActions, paths} = project;
		const scope = {project: name};
		const section = (title: string, texts: string[], mark = dim('•')): Line[] =>
			texts.length === 0
				? []
				: [[], heading(title), ...texts.flatMap(text => wrap(text, width, line(' ', mark, ' '), 6))];
		const texts = (kind: 'blocker' | 'convention' | 'decision', limit = 50) =>
			journal.entries(kind, {scope, limit}).map(({text}) => text);
		const last = lastDate && `last ${ago(lastDate, today)}${lastSession ? ` (${shortId(lastSession)})` : ''}`;
		const lines = [
			...wrap(
				joined([span(status, statusStyles[status]), dim(counted(sessionCount, 'session')), last && dim(last)]),
				width,
			),
			...paths.flatMap(path => wrap(dim(fromHome(path)), width)),
			...section('Next actions', nextActions, dim('→')),
			...section('Blockers', texts('blocker'), span('!', 'red')),
			...section('Conventions', texts('convention')),
			...section('Last decisions', texts('decision', shownDecisions)),
		];
		return {title: bold(name), lines};
	}

	protected fileOf() {
		return {path: layout.standing};
	}

	protected emptyLines(size: Size) {
		return invitation(size, 'No projects yet. A git repository becomes one with its first session.', [
			['a', 'adds one by name'],
			['n', 'writes a session'],
		]);
	}

	protected ownActions(project: Project | undefined): Action[] {
		const {app} = this;
		const select = ({name}: Project) => this.list.select(projectKey(name));
		const add = () =>
			prompt(app, {
				title: bold('New project'),
				placeholder: 'its name',
				onAnswer: name => select(app.write(addProject(name)).value),
			});
		if (!project) return bind('projects', {add});
		const {name, status, nextActions, hasOwnNextActions} = project;
		const nextStatus = projectStatuses[(projectStatuses.indexOf(status) + 1) % projectStatuses.length] as ProjectStatus;
		return bind('projects', {
			add,
			narrow: this.afterPreview('narrow to it', () => {
				app.narrow({project: name});
				app.show('timeline');
			}),
			status: () => void app.write(setProjectStatus(name, nextStatus)),
			nextActions: () =>
				prompt(app, {
					title: line(bold(`Next for ${name}`), dim(' separate with ;')),
					text: hasOwnNextActions ? nextActions.map(action => action.replaceAll(';', '\\;')).join('; ') : '',
					placeholder: 'with none, its most urgent tasks stand in',
					takesEmpty: true,
					onAnswer: text =>
						app.write(
							setNextActions(
								name,
								text.split(/(?<!\\);/).map(action => action.replaceAll('\\;', ';')),
							),
						),
				}),
			rename: () =>
				prompt(app, {
					title: bold(`Rename ${name}`),
					text: name,
					onAnswer: text => select(app.write(renameProject(name, text)).value),
				}),
		});
	}

	/** The chart and the next action are left out where they would be too narrow to tell anything. */
	private columns(width: number, cells: Piece[]): Line {
		const longest = this.rows().reduce((most, {name}) => Math.max(most, widthOf(name) + 2), 8);
		const nameWidth = Math.min(longest, Math.floor(width / 3.5));
		const openWidth = this.rows().reduce(
			(most, {openTasks, urgentTasks}) => Math.max(most, `${openTasks} ▲${urgentTasks}`.length),
			4,
		);
		const fixed = [nameWidth, 7, 13, openWidth + 1];
		const rest = width - fixed.reduce((sum, own) => sum + own + 1, 0);
		const widths = [...fixed, ...(rest >= 24 ? [9, rest - 10] : rest >= 16 ? [0, rest] : [rest >= 8 ? 8 : 0, 0])];
		return joined(
			widths.map((own, index) => own > 0 && cell(cells[index], own)),
			' ',
		);
	}
}
