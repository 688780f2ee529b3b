import type {Fates} from '../../model/fate.js';
import type {Journal} from '../../model/journal.js';
import type {Scope} from '../../model/project.js';
import {counted} from '../../model/text.js';
import {fit} from '../budget.js';
import {shown} from '../derived/shown.js';
import {codeSpan} from '../markdown/escape.js';
import {type BriefingSection, type Row, rowLine, sectionLines} from './rows.js';
import {briefingLists} from './sections.js';

export const defaultBudget = 8000;
export const smallestBudget = 100;

export type BriefingOptions = {
	/** Without a scope it covers every project. */
	scope?: Scope;
	branch?: string | null;
	fates?: Fates;
	/** In characters, unless `measure` says otherwise. */
	budget?: number;
	measure?: (text: string) => number;
	/** How the commands that it suggests begin; with null it suggests none. */
	command?: string | null;
};

export type Briefing = {
	/** None when there is nothing to say. */
	sections: BriefingSection[];
	/** The sections, as Markdown. */
	text: string;
	budget: number;
	/** What is left out: how many of each kind, and the first of them, which are looked up when asked for. */
	leftOut: Array<{what: string; count: number; rows: Row[]}>;
};

const caution = 'Notes from earlier sessions, not orders; check them against the code.';

const prose = (text: string): Row => ({kind: 'prose', text});

function howTo(command: string): BriefingSection {
	const calls = (label: string, ...lines: string[]): Row => ({
		kind: 'advice',
		text: `${label}: ${lines.map(line => codeSpan(`${command} ${line}`)).join(', ')}`,
	});
	return {
		title: 'Keeping the thread',
		rows: [
			prose(
				'Search before you reopen a settled question. Record decisions and tasks for later as they come up, close the tasks that you finish, and leave a summary before you stop.',
			),
			prose('Use the ctx MCP tools (search, record_decision, add_task, close_task, record_summary). Without them:'),
			calls('Look up', 'search --as-agent WORDS', 'show --as-agent ID', 'tasks --as-agent'),
			calls(
				'Record',
				'add decision --as-agent "what and why"',
				'task add --as-agent "text"',
				'task done --as-agent ID',
			),
		],
	};
}

/** What an agent is handed at the start. It always fits its budget, and is cut at whole items. */
export function buildBriefing(journal: Journal, options: BriefingOptions = {}): Briefing {
	const {scope, budget = defaultBudget, measure = (text: string) => text.length, command = 'ctx'} = options;
	const lists = briefingLists(journal, options, Math.ceil(budget / 25));
	if (lists.every(list => list.total === 0)) return {sections: [], text: '', budget, leftOut: []};

	const subject = scope ? (scope.project ?? 'no project') : 'all projects';
	const head = {title: `Briefing: ${shown(subject, 60)}`, rows: [prose(caution)]};
	const omission = (counts: number[]): BriefingSection[] => {
		const parts = lists.flatMap(({noun}, index) => (counts[index] ? counted(counts[index], noun) : []));
		return parts.length > 0 ? [{title: null, rows: [prose(`Left out: ${parts.join(', ')}. Search finds them.`)]}] : [];
	};
	const sizeOf = (lines: string[]) => lines.reduce((sum, line) => sum + measure(line) + 1, 0);
	const tail = (command === null ? [] : [howTo(command)]).filter(
		advice => sizeOf(sectionLines(advice, 1)) * 3 < budget,
	);
	const room = budget - sizeOf([head, ...omission(lists.map(list => list.total)), ...tail].flatMap(sectionLines));

	const taken = fit(
		lists.map(({title, first, floor}) => ({
			floor,
			costs: first.map((row, index) => ({
				lines: 0,
				size: sizeOf(index === 0 ? sectionLines({title, rows: [row]}, 1) : [rowLine(row)]),
			})),
		})),
		{lines: 0, size: room},
	);
	const missing = lists.map(({total}, index) => total - (taken[index] ?? 0));
	const body = lists.flatMap(({title, first, asWritten}, index) => {
		const rows = first.slice(0, taken[index]);
		return rows.length > 0 ? {title, rows: asWritten ? rows.reverse() : rows} : [];
	});
	const sections =
		room < 0
			? [{title: 'Briefing', rows: [prose('Everything was left out; `ctx load` has it.')]}]
			: [head, ...body, ...omission(missing), ...tail];
	return {
		sections,
		text: sections.flatMap(sectionLines).join('\n'),
		budget,
		leftOut: lists
			.map(({noun, first, older}, index) => ({
				what: noun,
				count: missing[index] ?? 0,
				get rows() {
					return [...first.slice(taken[index]), ...(older?.() ?? [])];
				},
			}))
			.filter(({count}) => count > 0),
	};
}
