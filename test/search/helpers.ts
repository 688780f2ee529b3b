import {addDays} from '../../source/model/time.js';
import {sandbox} from '../helpers/sandbox.js';

export const today = '2026-06-30';

const headings = {
	topics: 'Topics',
	decisions: 'Decisions',
	done: 'Completed Tasks',
	tasks: 'Pending Tasks',
	files: 'Files Modified',
	findings: 'Findings',
	errors: 'Errors Resolved',
};
const itemLines = {
	done: text => `- [x] ${text}`,
	tasks: text => `- [ ] ${text}`,
	files: path => `- \`${path}\` — edit`,
};

/** A file for each session, oldest first. Unless they have dates, they are a day apart and the last is of today. */
export const sessionFiles = sessions =>
	Object.fromEntries(
		sessions.map(({date, project, folder = 'sessions', ...sections}, index) => {
			const number = String(index + 1).padStart(3, '0');
			const lines = [
				`# Session ${number} — ${date ?? addDays(today, index + 1 - sessions.length)}`,
				`**Started:** 10:00${project ? ` | **Project:** ${project}` : ''}`,
				...Object.entries<string[]>(sections).flatMap(([name, texts]) => [
					'',
					`## ${headings[name] ?? name}`,
					...texts.map(itemLines[name] ?? (text => `- ${text}`)),
				]),
			];
			return [`${folder}/session-${number}.md`, `${lines.join('\n')}\n`];
		}),
	);

export function storeOf(sessions, otherFiles = {}) {
	const box = sandbox({...sessionFiles(sessions), ...otherFiles});
	const store = box.open({clock: () => new Date(`${today}T12:00`)});
	const search = (query, options = {}) => store.read().search(query, options);
	return {box, store, search, texts: (query, options = {}) => search(query, options).hits.map(({text}) => text)};
}

/** One decision a session, so that of two equal matches the later one would win. */
export const storeOfDecisions = texts => storeOf(texts.map(text => ({decisions: [text]})));
