import type {McpServer} from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import {closeTask, recordSummary, recordTask} from '../changes/agent-records.js';
import {addDecision} from '../changes/entries.js';
import {findEntry, findTask} from '../model/find-by-name.js';
import {limits} from '../model/limits.js';
import {priorities} from '../model/task.js';
import type {ProjectAccess} from './project-access.js';

// Nothing is destructive: every write keeps the old text, or can be undone.
const annotations = {readOnlyHint: false, destructiveHint: false, openWorldHint: false};
const text = z.string().trim().min(1).max(limits.itemCharacters);
const texts = z.array(text).max(20).optional();

export function addWritingTools(server: McpServer, project: ProjectAccess): void {
	server.registerTool(
		'add_task',
		{
			description:
				'Record work that is left for later, so that the next session sees it. An existing task’s text updates that task.',
			inputSchema: z.strictObject({
				text,
				priority: z.enum(priorities).optional(),
				due: text.optional().describe('YYYY-MM-DD, a weekday, or none'),
				notes: texts,
			}),
			annotations,
		},
		(task, call) => project.write(call, recorder => recordTask(task.text, recorder, task.priority, task)),
	);

	server.registerTool(
		'close_task',
		{
			description: 'Mark a task done, or dropped if it no longer matters.',
			inputSchema: z.strictObject({
				task: text.describe('Its id, or a piece of its text'),
				state: z.enum(['done', 'dropped']).optional().describe('Default done'),
			}),
			annotations,
		},
		({task, state = 'done'}, call) =>
			project.write(call, (recorder, {journal, scope}) => closeTask(findTask(journal, task, {scope}), state, recorder)),
	);

	server.registerTool(
		'record_decision',
		{
			description: 'Record a decision and its reason, in one sentence.',
			inputSchema: z.strictObject({
				text,
				replaces: text.optional().describe('A piece of the text of the earlier decision that it overrules'),
			}),
			annotations,
		},
		({text: decision, replaces}, call) =>
			project.write(call, (recorder, {journal, scope}) =>
				addDecision(decision, recorder, replaces ? findEntry(journal, 'decision', replaces, {scope}) : undefined),
			),
	);

	server.registerTool(
		'record_summary',
		{
			description: 'Before you stop, say where the work stands and what comes next. Replaces your earlier summary.',
			inputSchema: z.strictObject({
				summary: text.describe('Two or three sentences'),
				topic: text.optional().describe('A short title for the session'),
				findings: texts.describe('What was learnt that the code does not show'),
				questions: texts.describe('What is still undecided'),
			}),
			annotations,
		},
		(notes, call) => project.write(call, recorder => recordSummary(notes, recorder)),
	);
}
