import {count, fields, type Loose, list, parsed, text} from '../../transcripts/loose-json.js';
import type {Sink} from '../../transcripts/sink.js';
import {isOwnTool, ownCallEvent} from '../../transcripts/tools.js';
import {noUsage} from '../../transcripts/usage.js';
import {Calls, editsFile, type Result, runsScript, type Tools} from '../calls.js';
import {enclosed, type Reader} from '../records.js';

const tools: Tools = {
	run_command: runsScript('CommandLine', 'Cwd'),
	write_to_file: editsFile('write', 'TargetFile'),
	replace_file_content: editsFile('edit', 'TargetFile'),
	multi_replace_file_content: editsFile('edit', 'TargetFile'),
	call_mcp_tool: ({ServerName, ToolName, Arguments}) =>
		isOwnTool(text(ServerName))
			? {isBookkeeping: true, onResult: ({output}) => [ownCallEvent(text(ToolName), parsed(Arguments), output)]}
			: {},
};

/** The tools that a type of result can come from. */
const toolsOfType: Record<string, RegExp> = {RUN_COMMAND: /^run_command$/, CODE_ACTION: /write_to|replace_file/};

/** The short twin of a transcript encodes each argument once more. */
const decoded = (input: Loose): Loose =>
	Object.fromEntries(
		Object.entries(input).map(([name, value]) => [name, parsed(`{"value":${text(value)}}`).value ?? value]),
	);

function resultOf({status, content}: Loose): Result {
	const output = text(content).replace(/^\t+|^(?:Created|Completed) At: .*\n/gm, '');
	if (status === 'RUNNING') return {outcome: 'unknown', output};
	// A command that fails is a step that is done.
	return {outcome: status !== 'DONE' || /^\s*The command failed/.test(output) ? 'failed' : 'succeeded', output};
}

/** Steps are written as they end, so they are put in order first. */
export class AntigravityReader implements Reader {
	private readonly steps = new Map<number, Loose>();
	private readonly calls: Calls;
	/** Calls have no ids: the steps that follow them are their results. */
	private waiting: Array<{id: symbol; name: string}> = [];

	constructor(
		private readonly sink: Sink,
		private readonly isShortTwin: boolean,
	) {
		this.calls = new Calls(sink, tools);
	}

	read({thinking, ...step}: Loose): void {
		if (step.type)
			this.steps.set(count(step.step_index), step.source === 'SYSTEM' ? {created_at: step.created_at} : step);
	}

	finish(): void {
		for (const [, step] of [...this.steps].sort(([one], [other]) => one - other)) {
			this.sink.clock.tick(step.created_at);
			if (step.type === 'USER_INPUT') this.readPrompt(text(step.content));
			else if (step.type === 'PLANNER_RESPONSE') this.readReply(step);
			else if (step.source === 'MODEL') this.readResult(step);
		}
		this.sink.tell({type: 'usage', usage: noUsage, toolCalls: this.calls.count});
	}

	private readPrompt(content: string): void {
		const change = enclosed(content, 'USER_SETTINGS_CHANGE') ?? '';
		const [, model = ''] = /`Model Selection` from .{1,100}? to (.{1,100}?)\.(?:\s|$)/.exec(change) ?? [];
		this.sink.tell({
			type: 'prompt',
			text: enclosed(content, 'USER_REQUEST') ?? (content.startsWith('<') ? '' : content),
		});
		this.sink.tell({type: 'fact', fact: 'model', text: model});
	}

	private readReply({content, tool_calls: calls}: Loose): void {
		this.sink.tell({type: 'reply', text: text(content)});
		this.waiting = list(calls).map(({name, args}) => {
			const call = {id: Symbol(), name: text(name), input: this.isShortTwin ? decoded(fields(args)) : fields(args)};
			this.calls.begin(call);
			return call;
		});
	}

	private readResult(step: Loose): void {
		const pattern = Object.hasOwn(toolsOfType, text(step.type)) ? toolsOfType[text(step.type)] : undefined;
		const call = this.waiting.find(({name}) => pattern?.test(name) ?? true);
		this.waiting = this.waiting.filter(other => other !== call);
		if (call) this.calls.end(call.id, resultOf(step));
	}
}
