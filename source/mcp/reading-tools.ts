import type {McpServer} from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import {agentBriefing} from '../connect/briefing.js';
import {looksDone} from '../connect/looks-done.js';
import {fatesOf} from '../git/session-fates.js';
import {findSession} from '../model/find-by-name.js';
import {findTurns} from '../model/find-turns.js';
import {limits} from '../model/limits.js';
import {taskStates} from '../model/task.js';
import type {ProjectAccess} from './project-access.js';
import {searchLines, sessionLines, taskLines, turnLines} from './replies.js';

const annotations = {readOnlyHint: true, openWorldHint: false};
const offset = z.int().min(0).optional().describe('Lines to skip');

export function addReadingTools(server: McpServer, project: ProjectAccess): void {
	server.registerTool(
		'briefing',
		{description: 'Where the last session stopped, with blockers, tasks, conventions and decisions.', annotations},
		call =>
			project.brief(call, ({journal, place}) =>
				(agentBriefing(journal, place, null).text || 'Nothing is recorded for this project yet.').split('\n'),
			),
	);

	server.registerTool(
		'search',
		{
			description: 'Search earlier notes and conversations, by keywords, a question or an error.',
			inputSchema: z.strictObject({
				query: z.string().trim().min(1).max(limits.queryCharacters),
				limit: z.int().min(1).max(50).optional().describe('Default 10'),
			}),
			annotations,
		},
		({query, limit = 10}) =>
			project.read(({journal, scope}) => searchLines(journal.search(query, {scope, limit, masked: true}))),
	);

	server.registerTool(
		'read_session',
		{
			description: 'Read the notes of one earlier session, or a turn of its conversation.',
			inputSchema: z.strictObject({
				id: z.union([z.string(), z.int()]).describe('Such as session-007, or last'),
				turn: z.int().min(1).optional(),
				trace: z.string().optional().describe('A line of its notes, to read the turn that it came from'),
				offset,
			}),
			annotations,
		},
		({id, turn, trace, offset: skipped = 0}) =>
			project.read(({journal, scope, place}) => {
				const session = findSession(journal, String(id), scope);
				if ((turn ?? trace) === undefined)
					return sessionLines(journal.session(session), fatesOf(journal, place, [session])[0]);
				const {turns, next} = findTurns(journal, session, {turn, trace});
				return turnLines(session.id, turns, next);
			}, skipped),
	);

	server.registerTool(
		'list_tasks',
		{
			description: 'List open tasks with their ids, most urgent first.',
			inputSchema: z.strictObject({all: z.boolean().optional().describe('Closed ones too'), offset}),
			annotations,
		},
		({all, offset: skipped = 0}) =>
			project.read(({journal, scope, place}) => {
				const done = new Set(looksDone(journal, place, scope).map(({id}) => id));
				const tasks = journal.tasks({scope, states: all ? taskStates : ['open']});
				return tasks.length > 0 ? tasks.flatMap(task => taskLines(task, done.has(task.id))) : ['No open tasks.'];
			}, skipped),
	);
}
