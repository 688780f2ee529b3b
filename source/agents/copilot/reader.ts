import {count, fields, type Loose, text, texts} from '../../transcripts/loose-json.js';
import type {Event, Fact, Sink} from '../../transcripts/sink.js';
import {answerEvent} from '../../transcripts/tools.js';
import {addUsage, noUsage, type Usage} from '../../transcripts/usage.js';
import {appliesPatch, Calls, editsFile, type Result, runsScript, type Tool, type Tools} from '../calls.js';
import {deletesInPlace, LiveBranch} from '../live-branch.js';
import type {Reader} from '../records.js';
import {TodoTable} from './todos.js';

const askUser: Tool = ({question, message, choices}) => ({
	onResult({output}) {
		const answer = /^User (?:selected|responded): ([\s\S]*)/.exec(output)?.[1] ?? '';
		const options = texts(choices).map(label => ({label}));
		return [answerEvent(text(question ?? message), answer.trim(), options)];
	},
});

const exitPlanMode: Tool = ({summary}) => ({
	events: [{type: 'plan', text: text(summary), isApproved: false}],
	onResult: ({output}) =>
		output.startsWith('Plan approved') ? [{type: 'plan', text: text(summary), isApproved: true}] : [],
});

const tools: Tools = {
	bash: runsScript('command'),
	powershell: runsScript('command'),
	create: editsFile('write', 'path'),
	edit: editsFile('edit', 'path'),
	apply_patch: appliesPatch,
	ask_user: askUser,
	exit_plan_mode: exitPlanMode,
	report_intent: () => ({isBookkeeping: true}),
	task_complete: ({summary}) => ({isBookkeeping: true, events: [{type: 'reply', text: text(summary)}]}),
};

/** A command that fails is a call that succeeded. */
function resultOf({success, result, error}: Loose): Result {
	const output = text(fields(result).content) || text(fields(error).message);
	const [, remark = ''] = /<([^<>]*)>\s*$/.exec(output.slice(-500)) ?? [];
	if (success === false || /exit code -?[1-9]/.test(remark)) return {outcome: 'failed', output};
	return {outcome: /still running|in background/.test(remark) ? 'unknown' : 'succeeded', output};
}

function usageOf(usage: Loose): Usage {
	const cacheTokens = count(usage.cacheReadTokens) + count(usage.cacheWriteTokens);
	const inputTokens = Math.max(count(usage.inputTokens) - cacheTokens, 0);
	return {inputTokens, outputTokens: count(usage.outputTokens), cacheTokens};
}

export class CopilotReader implements Reader {
	/** The events that a rewind took back. They have been told by then, so they call for a second reading. */
	readonly rewound = new Set<unknown>();
	private readonly ids: unknown[] = [];
	private readonly branch: LiveBranch;
	private readonly calls: Calls;
	private readonly todos = new TodoTable();
	/** A shutdown has the totals so far. Since then there are the records of each request, or else only replies' lengths. */
	private usage = {totals: noUsage, requests: noUsage, replies: noUsage};

	constructor(
		private readonly sink: Sink,
		private readonly abandoned: ReadonlySet<unknown> = new Set(),
	) {
		this.branch = new LiveBranch(sink);
		const sql: Tool = input => ({isBookkeeping: true, onResult: () => this.readTodos(input)});
		this.calls = new Calls(this.branch, {...tools, sql});
		sink.tell(deletesInPlace);
	}

	read({type, data: body, id, timestamp, agentId}: Loose): void {
		const data = fields(body);
		const isSubagent = Boolean(agentId || data.parentToolCallId);
		this.branch.enter(timestamp, this.abandoned.has(id) ? 'abandoned' : 'live');
		if (!/^(?:assistant|tool|permission)\./.test(text(type))) this.branch.markGap();
		if (id) this.ids.push(id);
		this.readUsage(type, data);
		if (type === 'tool.execution_start') {
			const input = typeof data.arguments === 'string' ? {input: data.arguments} : fields(data.arguments);
			this.calls.begin({id: data.toolCallId, name: text(data.toolName), input, isSubagent});
		} else if (type === 'tool.execution_complete') this.calls.end(data.toolCallId, resultOf(data));
		if (!isSubagent) this.readOwn(type, data);
	}

	finish(): void {
		const {totals, requests, replies} = this.usage;
		const usage = addUsage(totals, requests === noUsage ? replies : requests);
		this.branch.finish();
		this.sink.tell({type: 'usage', usage, toolCalls: this.calls.count});
		this.todos.close();
	}

	private readOwn(type: unknown, data: Loose): void {
		if (type === 'session.start') this.sink.tell({type: 'identity', id: text(data.sessionId), isSubagent: false});
		if (type === 'session.start' || type === 'session.resume') this.readContext(fields(data.context));
		else if (type === 'session.context_changed') this.readContext(data);
		else if (type === 'session.model_change') this.state('model', data.newModel);
		else if (type === 'session.snapshot_rewind') this.readRewind(data);
		else if (type === 'user.message') this.readPrompt(data);
		else if (type === 'tool.execution_complete') this.state('model', data.model);
		else if (type === 'assistant.message') {
			this.state('model', data.model);
			this.branch.tell({type: 'reply', text: text(data.content)});
		}
	}

	private state(fact: Fact, value: unknown): void {
		this.branch.tell({type: 'fact', fact, text: text(value)});
	}

	private readContext({cwd, branch}: Loose): void {
		this.calls.folder = text(cwd) || this.calls.folder;
		this.sink.tell({type: 'folder', path: text(cwd)});
		if (branch !== 'HEAD') this.state('branch', branch);
	}

	private readPrompt({content, source, delivery, isAutopilotContinuation}: Loose): void {
		const isAside = delivery === 'steering';
		if (delivery === 'idle' || isAutopilotContinuation) this.branch.tell({type: 'stop'});
		if ((!source || source === 'user') && !isAutopilotContinuation)
			this.branch.tell({type: 'prompt', text: text(content), isAside});
	}

	private readRewind({upToEventId, eventIds}: Loose): void {
		const first = this.ids.indexOf(upToEventId);
		const removed = Array.isArray(eventIds) ? eventIds : this.ids.slice(first === -1 ? this.ids.length : first);
		for (const id of removed) this.rewound.add(id);
	}

	private readTodos({query, database = 'session'}: Loose): Event[] {
		const todos = database === 'session' && this.branch.standing === 'live' ? this.todos.replay(text(query)) : null;
		return todos ? [{type: 'todos', todos}] : [];
	}

	private readUsage(type: unknown, data: Loose): void {
		const {usage} = this;
		if (type === 'assistant.message') usage.replies = addUsage(usage.replies, usageOf(data));
		if (type === 'session.usage_record') usage.requests = addUsage(usage.requests, usageOf(fields(data.usage)));
		if (type !== 'session.shutdown') return;
		const byModel = Object.values(fields(data.modelMetrics)).map(metrics => usageOf(fields(fields(metrics).usage)));
		if (byModel.length > 0) this.usage = {totals: byModel.reduce(addUsage), requests: noUsage, replies: noUsage};
	}
}
