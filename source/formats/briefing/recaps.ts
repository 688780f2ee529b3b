import {commitLabel, readCommit} from '../../model/commits.js';
import type {BareItem, Journal} from '../../model/journal.js';
import type {Section, SessionSummary} from '../../model/session.js';
import {shown} from '../derived/shown.js';
import {stopItem} from '../session/ending.js';

/** What the briefing takes from one session. */
export type Recap = SessionSummary & {
	stoppedAt: string | undefined;
	goal: string | undefined;
	/** It says where the work stands, and is more than a note or two. */
	isAccount: boolean;
	texts(section: Section): string[];
};

export function recapOf(journal: Journal, summary: SessionSummary): Recap {
	const items = journal.items(summary);
	const stoppedAt = stopItem(items)?.text;
	const tellsOfWork = ({section, struck}: BareItem) => !struck && ['topics', 'next_actions', 'goal'].includes(section);
	return {
		...summary,
		stoppedAt,
		isAccount: stoppedAt !== undefined || items.some(tellsOfWork),
		goal: items.find(item => item.section === 'goal' && !item.struck)?.text,
		texts: section => items.filter(item => item.section === section && !item.struck).map(({text}) => text),
	};
}

const mostSteps = 8;

function detail(label: string, texts: string[], count: number, length = 200): string[] {
	const first = texts.slice(0, count).map(text => shown(text, length));
	const rest = texts.length > count ? [`and ${texts.length - count} more`] : [];
	return texts.length > 0 ? [`${label}: ${[...first, ...rest].join('; ')}`] : [];
}

/** Its decisions and questions are in the briefing's other lists. */
export function recapLines(session: Recap, isBriefed: (task: string) => boolean): string[] {
	const {stoppedAt, goal, texts} = session;
	const completed = texts('tasks_completed').reverse();
	const commits = completed.flatMap(text => readCommit(text) ?? []);
	const topics = texts('topics');
	const lines = [
		...detail('Stopped at', stoppedAt ? [stoppedAt] : [], 1, 1000),
		...texts('next_actions')
			.slice(0, mostSteps)
			.flatMap(step => detail('Next', [step], 1, 400)),
		...detail('Goal', goal ? [goal] : [], 1),
		...detail('About', topics, 3),
		...detail('Left open', texts('tasks_pending').filter(isBriefed), 3),
		...detail('Commits', commits.map(commitLabel), 3),
		...detail(
			'Done',
			completed.filter(text => !readCommit(text)),
			3,
		),
		...detail('Found', texts('key_findings'), 3),
		...detail('Fixed', texts('errors'), 2),
		...detail('Debt', texts('technical_debt'), 2),
		...detail('Changed', texts('files_modified'), 6),
	];
	if (lines.length === 0) lines.push(...detail('Notes', texts('other'), 6));
	if (lines.length > 0) return lines;
	return [texts('decisions').length > 0 ? 'It recorded only decisions.' : 'It says nothing of its work.'];
}
