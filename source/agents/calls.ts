import type {FileChange} from '../model/session.js';
import {branchAfter} from '../transcripts/git-steps.js';
import {type Loose, text} from '../transcripts/loose-json.js';
import {inFolder, patchedFiles} from '../transcripts/patch.js';
import type {CommandResult, Event, Sink} from '../transcripts/sink.js';
import {isOwnScript, isOwnTool, ownCallEvent} from '../transcripts/tools.js';

export type Call = {id: unknown; name: string; input: Loose; isSubagent?: boolean};

/** `details` is the structured form of the result, where there is one. */
export type Result = Pick<CommandResult, 'outcome' | 'output'> & {details?: Loose};

/** What a call sets out to do. */
export type Effect = {
	edits?: FileChange[];
	script?: string;
	/** Where the script runs, if not in the conversation's folder. */
	folder?: string;
	/** It is no work, so what the agent said before it may still close the turn. */
	isBookkeeping?: boolean;
	/** What it says to the person at once, and what follows unless it fails. */
	events?: Event[];
	onResult?(result: Result): Event[];
};

export type Tool = (input: Loose) => Effect;
/** By name. Any other tool is work with no effect that matters here. */
export type Tools = Record<string, Tool>;

/** The first of these fields that is there names the file. */
export const editsFile =
	(action: FileChange['action'], ...pathFields: string[]): Tool =>
	input => ({edits: [{path: pathFields.map(field => text(input[field])).find(Boolean) ?? '', action}]});

export const appliesPatch: Tool = input => ({edits: Object.values(input).flatMap(value => patchedFiles(text(value)))});

export const runsScript =
	(scriptField: string, folderField = ''): Tool =>
	input => ({script: text(input[scriptField]), folder: text(input[folderField])});

/** Tells the sink of an agent's tool calls, each paired with its result. */
export class Calls {
	folder = '';
	count = 0;
	private readonly waiting = new Map<unknown, Effect>();

	constructor(
		private readonly sink: Pick<Sink, 'tell'>,
		private readonly tools: Tools,
	) {}

	begin({id, name, input, isSubagent}: Call): void {
		const effect = this.effectOf(name, input);
		const {edits, script, folder, events = []} = effect;
		this.count++;
		// A subagent does not speak to the person.
		this.waiting.set(id, isSubagent && !isOwnTool(name) ? {edits, script, folder} : effect);
		if (!isSubagent && !effect.isBookkeeping && !isOwnScript(script ?? '')) this.sink.tell({type: 'work', tool: name});
		if (!isSubagent) for (const event of events) this.sink.tell(event);
		if (script) this.sink.tell({type: 'command', id, script});
	}

	end(id: unknown, result: Result): void {
		const {sink} = this;
		const {edits = [], script, folder: named, onResult} = this.waiting.get(id) ?? {};
		const {outcome, output} = result;
		this.waiting.delete(id);
		if (script) {
			const folder = named ? inFolder(named, this.folder) : undefined;
			sink.tell({type: 'result', id, script, outcome, output, folder});
			if (outcome === 'succeeded' && (folder ?? this.folder) === this.folder)
				sink.tell({type: 'fact', fact: 'branch', text: branchAfter(script, output, this.folder)});
		}
		if (outcome === 'failed') return;
		for (const {path, action} of edits) sink.tell({type: 'edit', path, action});
		for (const event of onResult?.(result) ?? []) sink.tell(event);
	}

	/** For a call that is recorded together with its result. Without one, it is still running. */
	whole(call: Omit<Call, 'id'>, result: Result | null): void {
		const id = Symbol();
		this.begin({...call, id});
		if (result) this.end(id, result);
	}

	private effectOf(name: string, input: Loose): Effect {
		if (isOwnTool(name)) return {isBookkeeping: true, onResult: ({output}) => [ownCallEvent(name, input, output)]};
		return (Object.hasOwn(this.tools, name) && this.tools[name]?.(input)) || {};
	}
}
