import {contentText, count, fields, type Loose, list, text} from '../../transcripts/loose-json.js';
import type {Sink} from '../../transcripts/sink.js';
import {addUsage, noUsage} from '../../transcripts/usage.js';
import {Calls, editsFile, runsScript, type Tools} from '../calls.js';
import {LiveBranch, type Standing} from '../live-branch.js';
import {eachRecord, type Reader} from '../records.js';

const tools: Tools = {
	bash: runsScript('command'),
	powershell: runsScript('command'),
	write: editsFile('write', 'path'),
	edit: editsFile('edit', 'path'),
};

/** A skill or a file that the person named is put before their words. */
const expansion = /^(?:\s*<(skill|file) name="[^>]*>[\s\S]*?<\/\1>)+/;

/** Entries form a tree, and the last one ends the branch that goes on. These are the others, by their place in the file. */
export function abandonedEntries(path: string): Set<number> {
	const places = new Map<unknown, number>();
	const parents: number[] = [];
	eachRecord(path, ({id, parentId}) => {
		const place = parents.length;
		// A damaged entry must not cut off all that came before it.
		parents.push(parentId === null ? -1 : (places.get(parentId) ?? place - 1));
		if (id) places.set(id, place);
		return true;
	});
	const abandoned = new Set(parents.keys());
	for (let place = parents.length - 1; place >= 0; place = parents[place] as number) abandoned.delete(place);
	return abandoned;
}

export class PiReader implements Reader {
	private readonly branch: LiveBranch;
	private readonly calls: Calls;
	private usage = noUsage;
	private place = 0;
	/** A fork begins with a copy of its parent's entries, which are older than itself. */
	private forkedAt = '';

	constructor(
		private readonly sink: Sink,
		private readonly abandoned: ReadonlySet<number>,
	) {
		this.branch = new LiveBranch(sink, true);
		this.calls = new Calls(this.branch, tools);
	}

	read(entry: Loose): void {
		const standing = this.standingOf(entry);
		const message = fields(entry.message);
		this.branch.enter(entry.timestamp, standing);
		if (entry.type === 'session') this.readHeader(entry);
		else if (message.role === 'user')
			this.branch.tell({type: 'prompt', text: contentText(message.content).replace(expansion, '').trim()});
		if (standing === 'inherited') return;
		if (entry.type === 'session_info') this.sink.tell({type: 'fact', fact: 'name', text: text(entry.name)});
		else if (message.role === 'assistant') this.readReply(message);
		else if (message.role === 'toolResult') this.readResult(message);
		const {input, output, cacheRead, cacheWrite} = fields(message.usage ?? entry.usage);
		const cacheTokens = count(cacheRead) + count(cacheWrite);
		this.usage = addUsage(this.usage, {inputTokens: count(input), outputTokens: count(output), cacheTokens});
	}

	finish(): void {
		this.branch.finish();
		this.sink.tell({type: 'usage', usage: this.usage, toolCalls: this.calls.count});
	}

	private standingOf({type, timestamp}: Loose): Standing {
		const isAbandoned = this.abandoned.has(this.place++) && type !== 'session';
		if (timestamp && text(timestamp) < this.forkedAt) return 'inherited';
		return isAbandoned ? 'abandoned' : 'live';
	}

	private readHeader({id, cwd, parentSession, timestamp}: Loose): void {
		if (parentSession) this.forkedAt = text(timestamp);
		this.calls.folder = text(cwd);
		this.sink.tell({type: 'identity', id: text(id), isSubagent: false});
		this.sink.tell({type: 'folder', path: text(cwd)});
	}

	private readReply({model, content, stopReason}: Loose): void {
		const {branch} = this;
		let continues = false;
		branch.tell({type: 'fact', fact: 'model', text: text(model)});
		for (const block of list(content)) {
			if (block.type === 'toolCall')
				this.calls.begin({id: block.id, name: text(block.name), input: fields(block.arguments)});
			else if (block.type === 'text' && text(block.text).trim()) {
				branch.tell({type: 'reply', text: text(block.text), continues});
				continues = true;
			}
		}
		if (stopReason === 'stop') branch.tell({type: 'stop'});
	}

	private readResult({toolCallId, isError, content, nestedCalls}: Loose): void {
		const output = contentText(content);
		// A script's calls have no output of their own, but it may have printed theirs.
		for (const {name, arguments: input, status} of list(fields(nestedCalls).calls))
			this.calls.whole(
				{name: text(name), input: fields(input)},
				{outcome: status === 'ok' ? 'succeeded' : 'failed', output},
			);
		this.calls.end(toolCallId, {outcome: isError ? 'failed' : 'succeeded', output});
	}
}
