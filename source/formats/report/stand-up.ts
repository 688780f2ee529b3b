import type {Entry} from '../../model/entry.js';
import {mentionTime} from '../../model/fold-tasks.js';
import type {Journal} from '../../model/journal.js';
import {projectKey, type Scope} from '../../model/project.js';
import {type Priority, priorities, type Task, type TaskState} from '../../model/task.js';
import {counted, textKey} from '../../model/text.js';
import {escapeText} from '../markdown/escape.js';
import {isDuring, noProject, type Period, periodText} from './period.js';
import {stintsDuring} from './stints.js';

type ProjectReport = {
	project: string | null;
	/** Like all the lists but `open`, oldest first. */
	sessions: string[];
	topics: string[];
	done: string[];
	decided: string[];
	/** Mentioned in the period and still open, most urgent first. */
	open: Array<{id: string; text: string; priority: Priority}>;
	/** How many more are open. */
	otherOpen: number;
	questions: string[];
	blockers: string[];
};

type StandUp = Period & {projects: ProjectReport[]};

/** The tasks now in this state that a line put there during the period, each with the time of that line. */
function tasksDuring(journal: Journal, state: TaskState, period: Period, scope?: Scope) {
	const all = journal.tasks({scope, states: [state]});
	const found: Array<{task: Task; time: string}> = [];
	for (const priority of priorities) {
		for (const task of all.filter(candidate => candidate.priority === priority)) {
			const mentions = journal.mentions(task);
			const times = mentions.filter(mention => mention.state === state).map(mentionTime);
			const latest = mentions.map(mentionTime).at(-1);
			// The most recently mentioned come first, so the rest are older still.
			if (latest && latest < period.since) break;
			const time = times.find(candidate => isDuring(candidate, period));
			if (time) found.push({task, time});
		}
	}
	return found;
}

/** Oldest first. A store may hold tens of thousands from before the period, which are not loaded. */
function decisionsDuring(journal: Journal, period: Period, scope?: Scope): Entry[] {
	for (let limit = 200; ; limit *= 10) {
		const newest = journal.entries('decision', {scope, limit});
		if (newest.length < limit || newest.some(({date}) => date && date < period.since))
			return newest.filter(({date}) => date && isDuring(date, period)).reverse();
	}
}

const distinct = (texts: string[]) => [...new Map(texts.map(text => [textKey(text), text])).values()];

/** What was worked on, done, decided and left open, for each project in which anything happened. */
export function standUp(journal: Journal, period: Period, scope?: Scope): StandUp {
	const reports = new Map<string, ProjectReport>();
	const reportOn = (project: string | null): ProjectReport => {
		const report = reports.get(projectKey(project)) ?? {
			project: project && (journal.projectNamed(project) ?? project),
			...{sessions: [], topics: [], done: [], decided: [], open: [], otherOpen: 0, questions: [], blockers: []},
		};
		reports.set(projectKey(project), report);
		return report;
	};

	for (const summary of new Set(stintsDuring(journal, period, scope).map(({session}) => session))) {
		const report = reportOn(summary.project);
		report.sessions.push(summary.id);
		for (const {section, text, struck} of journal.items(summary)) {
			if (section === 'topics' && !struck) report.topics.push(text);
			if (section === 'open_questions' && !struck) report.questions.push(text);
		}
	}
	const done = tasksDuring(journal, 'done', period, scope).sort((one, other) => one.time.localeCompare(other.time));
	for (const {task} of done) reportOn(task.project).done.push(task.text);
	for (const {project, text} of decisionsDuring(journal, period, scope)) reportOn(project).decided.push(text);
	for (const {task} of tasksDuring(journal, 'open', period, scope))
		reportOn(task.project).open.push({id: task.id, text: task.text, priority: task.priority});

	const projects = [...reports.values()].map(report => {
		const own = {project: report.project};
		return {
			...report,
			topics: distinct(report.topics),
			decided: distinct(report.decided),
			questions: distinct(report.questions),
			otherOpen: journal.countOpenTasks(own).open - report.open.length,
			blockers: journal
				.entries('blocker', {scope: own})
				.map(({text}) => text)
				.reverse(),
		};
	});
	const name = ({project}: ProjectReport) => (project === null ? '\uffff' : projectKey(project));
	return {...period, projects: projects.sort((one, other) => (name(one) < name(other) ? -1 : 1))};
}

const list = (title: string, items: string[]) =>
	items.length > 0 ? ['', `**${title}**`, ...items.map(item => `- ${item}`)] : [];

function projectLines(report: ProjectReport): string[] {
	const {project, topics, done, decided, open, otherOpen, questions, blockers} = report;
	const tasks = open.map(({text, priority}) => escapeText(text) + (priority === 'high' ? ' (high priority)' : ''));
	const others = otherOpen > 0 ? [`_${counted(otherOpen, 'task')} from other days_`] : [];
	return [
		'',
		`## ${escapeText(project ?? noProject)}`,
		...list('Worked on', topics.map(escapeText)),
		...list('Done', done.map(escapeText)),
		...list('Decided', decided.map(escapeText)),
		...list('Still open', [...tasks, ...others]),
		...list('Open questions', questions.map(escapeText)),
		...list('Blocked by', blockers.map(escapeText)),
	];
}

export const renderStandUp = (report: StandUp): string[] => [
	`# Report for ${periodText(report)}`,
	...(report.projects.length > 0 ? report.projects.flatMap(projectLines) : ['', 'Nothing was recorded.']),
];
