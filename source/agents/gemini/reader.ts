import {isAbsolute} from 'node:path';
import {contentText, count, fields, type Loose, list, parsed, text} from '../../transcripts/loose-json.js';
import type {Event, Sink} from '../../transcripts/sink.js';
import {answerEvent, isOwnScript, isOwnTool, ownCallEvent, todosEvent} from '../../transcripts/tools.js';
import {totalUsage, type Usage} from '../../transcripts/usage.js';
import type {Reader} from '../records.js';

/** What a message or a call comes to, without its bulk. It is told once the history is final. */
type Step = {timestamp: unknown; events: Event[]};
type Message = {words: Step; calls: Step[]; isRewound?: boolean};

const memoryFile = /[/\\]\.gemini[/\\](?:GEMINI\.md$|tmp[/\\][^/\\]+[/\\]memory[/\\])/;
const notTyped =
	/^\s*(?:<(?:session|hook)_context>|\/[\w:-]+(?:\s|$)|\?|System: |This is the Gemini CLI\.|I ran the following shell)/;
const attachedFiles = /\s*--- Content from referenced files ---[\s\S]*/;
const hookContext = /<hook_context>[\s\S]*?(?:<\/hook_context>|$)/g;
const copyMilliseconds = 100;
const isSnapshot = (content: string) => content.includes('<state_snapshot>');

function wordsOf(message: Loose): Event[] {
	const parts = Array.isArray(message.content)
		? message.content.filter(part => !fields(part).thought)
		: message.content;
	const content = contentText(parts);
	if (message.type === 'user') {
		const typed = content.replace(hookContext, '').replace(attachedFiles, '');
		const isToolResult = list(parts).some(part => part.functionResponse);
		return isToolResult || notTyped.test(typed) || isSnapshot(typed) ? [] : [{type: 'prompt', text: typed}];
	}
	return [
		{type: 'fact', fact: 'model', text: text(message.model)},
		{type: 'reply', text: message.type === 'gemini' && !isSnapshot(content) ? content : ''},
	];
}

function outputOf({result}: Loose): string {
	const {output, error} = fields(fields(list(result)[0]?.functionResponse).response);
	return text(output) || text(error);
}

function commandEvents(call: Loose, script: string, folder: string): Event[] {
	const [id, printed] = [call.id ?? Symbol(), outputOf(call)];
	const begun: Event = {type: 'command', id, script};
	if (!/^(?:success|error|cancelled)$/.test(text(call.status))) return [begun];
	const outcome = call.status === 'success' && !/^Exit Code: [1-9]/m.test(printed) ? 'succeeded' : 'failed';
	return [begun, {type: 'result', id, script, outcome, output: printed.replace(/^Output: /m, ''), folder}];
}

function effectsOf(call: Loose, name: string, args: Loose): Event[] {
	if (name === 'run_shell_command') return commandEvents(call, text(args.command), text(args.dir_path));
	if (call.status !== 'success') return [];
	if (name === 'replace' || name === 'write_file') {
		const path = text(args.file_path);
		const edit: Event = {type: 'edit', path, action: name === 'write_file' ? 'write' : 'edit'};
		return memoryFile.test(path) ? [edit, {type: 'memory', path, text: text(args.content ?? args.new_string)}] : [edit];
	}
	if (name === 'save_memory') return [{type: 'memory', path: 'GEMINI.md', text: text(args.fact)}];
	if (name === 'write_todos') return [todosEvent(args.todos, 'description')];
	if (name !== 'ask_user') return [];
	const answers = fields(parsed(outputOf(call)).answers);
	return list(args.questions).map(({question, options}, index) =>
		answerEvent(text(question), text(answers[index]), options),
	);
}

function eventsOf(call: Loose): Event[] {
	const [name, args] = [text(call.name), fields(call.args)];
	if (isOwnTool(`${name} ${text(call.displayName)}`))
		return call.result ? [ownCallEvent(name, args, outputOf(call) || JSON.stringify(call.result))] : [];
	const isWork = name !== 'write_todos' && name !== 'update_topic' && !isOwnScript(text(args.command));
	const work: Event[] = isWork ? [{type: 'work', tool: name}] : [];
	return [...work, ...effectsOf(call, name, args)];
}

/** The file is a log of changes to a list of messages; the older `.json` is that list itself. */
export class GeminiReader implements Reader {
	private readonly header: Loose = {};
	private messages = new Map<unknown, Message>();
	// What was used stays used, even if it was rewound.
	private readonly usages = new Map<unknown, Usage>();
	private readonly calls = new Set<unknown>();
	private compactedAt = Number.NaN;
	private isCompacting = false;
	private rewoundUntil: number | undefined;
	private readonly namedFolders = new Set<string>();

	constructor(
		private readonly sink: Sink,
		private readonly folderOf: (hash: string, likelyFolders: Iterable<string>) => string | null,
	) {}

	read(record: Loose): void {
		if (record.$rewindTo) this.rewindTo(record.$rewindTo);
		else if (record.$patch) this.patch(fields(record.$patch));
		else if (record.type) this.put(record);
		else {
			const {messages, ...header} = fields(record.$set ?? record);
			Object.assign(this.header, header);
			if (Array.isArray(messages)) this.replaceHistory(list(messages));
		}
	}

	finish(): void {
		const {header, sink} = this;
		sink.clock.tick(header.startTime);
		for (const {words, calls} of this.messages.values()) {
			for (const {timestamp, events} of [words, ...calls]) {
				sink.clock.tick(timestamp);
				for (const event of events) sink.tell(event);
			}
		}
		if (this.rewoundUntil !== undefined) sink.tell({type: 'rewind', turns: 0, until: this.rewoundUntil});
		// Gemini writes the summary later, from another session.
		sink.tell({type: 'fact', fact: 'title', text: text(header.summary)});
		sink.tell({type: 'folder', path: this.folderOf(text(header.projectHash), this.namedFolders) ?? ''});
		sink.tell({type: 'identity', id: text(header.sessionId), isSubagent: header.kind === 'subagent'});
		sink.tell({type: 'usage', usage: totalUsage(this.usages), toolCalls: this.calls.size});
	}

	private put(message: Loose): unknown {
		const id = message.id ?? Symbol();
		const calls = list(message.toolCalls);
		const {input, cached, output, thoughts} = fields(message.tokens);
		if (message.tokens) {
			this.usages.set(id, {
				inputTokens: count(count(input) - count(cached)),
				outputTokens: count(output) + count(thoughts),
				cacheTokens: count(cached),
			});
		}
		for (const call of calls) {
			this.calls.add(call.id ?? Symbol());
			const {file_path, absolute_path, dir_path, path} = fields(call.args);
			const named = text(file_path ?? absolute_path ?? dir_path ?? path);
			if (isAbsolute(named)) this.namedFolders.add(named);
		}
		const steps = calls.map(call => ({timestamp: call.timestamp, events: eventsOf(call)}));
		const words = {timestamp: message.timestamp, events: wordsOf(message)};
		if (this.isCopy(message, words.events)) for (const step of [words, ...steps]) step.events = [];
		this.messages.set(id, {words, calls: steps.length > 0 ? steps : (this.messages.get(id)?.calls ?? [])});
		return id;
	}

	/** A compaction writes its snapshot, an answer to it, and the latest messages again under new ids, all at once. */
	private isCopy({id, timestamp, content}: Loose, [first]: Event[]): boolean {
		const time = Date.parse(text(timestamp));
		if (isSnapshot(contentText(content))) [this.compactedAt, this.isCompacting] = [time, true];
		if (!(time >= this.compactedAt && time < this.compactedAt + copyMilliseconds)) return false;
		const saysIt = (event: Event) => event.type === 'prompt' && first?.type === 'prompt' && event.text === first.text;
		return (
			first?.type !== 'prompt' ||
			[...this.messages].some(([other, {words}]) => other !== id && words.events.some(saysIt))
		);
	}

	private rewindTo(id: unknown): void {
		const position = [...this.messages.keys()].indexOf(id);
		if (position !== -1) this.keepOnly((_, index) => index < position);
	}

	/** What a compaction removes did happen. */
	private patch({removeIds}: Loose): void {
		const removed = new Set(Array.isArray(removeIds) ? removeIds : []);
		if (removed.size === 0) return;
		if (!this.isCompacting) this.keepOnly(id => !removed.has(id));
		this.isCompacting = false;
	}

	private replaceHistory(messages: Loose[]): void {
		const kept = new Set(messages.map(message => this.put(message)));
		this.isCompacting = false;
		// Compaction shortens the history, but what it leaves out did happen.
		if (messages.some(message => isSnapshot(contentText(message.content)))) return;
		this.keepOnly(id => kept.has(id));
	}

	private keepOnly(stays: (id: unknown, index: number) => boolean): void {
		const all = [...this.messages];
		const gone = all.filter(([id, {isRewound}], index) => !isRewound && !stays(id, index));
		const live = all.filter(([, {isRewound}]) => !isRewound);
		const isPrompt = ([, {words}]: [unknown, Message]) => words.events[0]?.type === 'prompt';
		const [first] = gone;
		if (first && isPrompt(first) && first === live.at(-gone.length)) {
			// Whole turns are told and then taken back, so that their commits count and their records are undone.
			const rewind: Step = {timestamp: undefined, events: [{type: 'rewind', turns: gone.filter(isPrompt).length}]};
			const abandoned = all.slice(all.indexOf(first));
			for (const [id] of abandoned) this.messages.delete(id);
			for (const message of [...abandoned.map(([, one]) => one), {words: rewind, calls: []}])
				this.messages.set(Symbol(), {...message, isRewound: true});
			return;
		}
		for (const [id, {words, calls}] of gone) {
			const times = [words, ...calls].map(({timestamp}) => Date.parse(text(timestamp)) || 0);
			this.rewoundUntil = Math.max(this.rewoundUntil ?? 0, ...times);
			this.messages.delete(id);
		}
	}
}
