import {createRandom} from './random.js';
import {english, portuguese} from './words.js';
import {createWriter} from './writer.js';

const projectLanguages = {
	ledger: english,
	vitrine: portuguese,
	storefront: english,
	infra: english,
	cobrança: portuguese,
	'mobile-app': english,
	painel: portuguese,
	docs: english,
};

const hoursBetweenSessions = 3;
const priorities = ['média', 'média', 'média', 'alta', 'baixa'];

/** Most tasks are soon done, some are carried over, and about one in fifteen is forgotten and stays open. */
function workOnTasks(random, project, id) {
	const take = () => project.inHand.splice(random.rank(project.inHand.length), 1);
	const done = random.times(1, 3, take).flat();
	for (const task of done) project.open.delete(task);
	const carried = project.inHand.slice(0, random.between(0, 2));
	const added = random.times(1, 3, () => ({
		text: project.writer.line('tasks'),
		priority: random.pick(priorities),
		since: id,
	}));
	for (const task of added) project.open.add(task);
	project.inHand = [...added, ...project.inHand].slice(0, 12);
	return {completed: done.map(({text}) => text), pending: [...carried, ...added]};
}

/** Invented work as plain data: sessions of about 25 items in several projects, the last of them at `end`. */
export function inventHistory({sessions: count, seed, end}) {
	const random = createRandom(seed);
	const projects = Object.entries(projectLanguages).map(([name, language]) => {
		const writer = createWriter(random, language);
		const lines = (kind, least, most) => random.times(least, most, () => writer.line(kind));
		const standing = {
			conventions: lines('decisions', 3, 8),
			blockers: lines('errors', 0, 2),
			tasks: lines('tasks', 2, 6),
		};
		return {name, writer, lines, standing, inHand: [], open: new Set()};
	});

	const sessions = Array.from({length: count}, (_, index) => {
		const project = random.pickCommon(projects);
		const {lines} = project;
		const number = String(index + 1).padStart(3, '0');
		const start = new Date(end - (count - 1 - index) * hoursBetweenSessions * 3_600_000).toISOString();
		return {
			id: `session-${number}`,
			number,
			date: start.slice(0, 10),
			time: start.slice(11, 16),
			project: project.name,
			branch: random.pickCommon(['main', 'develop', 'fix/retries', 'feature/export']),
			minutes: random.between(5, 150),
			messages: random.between(6, 300),
			topics: lines('topics', 2, 4),
			decisions: lines('decisions', 2, 5),
			...workOnTasks(random, project, `session-${number}`),
			files: [...new Set(random.times(3, 11, project.writer.file))],
			findings: lines('findings', 1, 4),
			errors: lines('errors', 0, 3),
			questions: lines('questions', 0, 2),
			debt: lines('debt', 0, 2),
		};
	});
	return {sessions, projects: projects.map(({name, standing, open}) => ({name, ...standing, open: [...open]}))};
}
