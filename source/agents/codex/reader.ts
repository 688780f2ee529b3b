import {contentText, count, fields, type Loose, list, text} from '../../transcripts/loose-json.js';
import type {Event, Sink} from '../../transcripts/sink.js';
import {noUsage, type Usage} from '../../transcripts/usage.js';
import type {Reader} from '../records.js';
import {CodexCalls} from './calls.js';

const injected = /^\s*(?:<(?!private)[a-z_]+[ >]|# AGENTS\.md instructions)/;
/** An editor puts its open files and the selection before this line. */
const requestHeading = /^## My request(?: for Codex)?:/m;
/** The replay of a fork's parent is written in one go. */
const replayMilliseconds = 1000;

const sizeOf = (usage: Usage) => usage.inputTokens + usage.outputTokens + usage.cacheTokens;

/** The running total of tokens. It starts again when a conversation is resumed, and a fork's starts at its parent's. */
class Meter {
	usage = noUsage;
	private last = noUsage;

	read(total: Loose, {isInherited = false} = {}): void {
		const now: Usage = {
			inputTokens: count(count(total.input_tokens) - count(total.cached_input_tokens)),
			outputTokens: count(total.output_tokens),
			cacheTokens: count(total.cached_input_tokens),
		};
		const before = sizeOf(now) < sizeOf(this.last) ? noUsage : this.last;
		this.last = now;
		if (isInherited) return;
		const grown = (name: keyof Usage) => count(this.usage[name] + now[name] - before[name]);
		this.usage = {
			inputTokens: grown('inputTokens'),
			outputTokens: grown('outputTokens'),
			cacheTokens: grown('cacheTokens'),
		};
	}
}

/** Before September 2025 a file had this header, and then bare items. */
export const isOldHeader = (record: Loose) =>
	Boolean(record.id && record.timestamp) && 'instructions' in record && !record.type;

const reviewEvent = (review: Loose): Event => ({
	type: 'review',
	text: text(review.overall_explanation),
	findings: list(review.findings).map(({title, body, code_location: place}) => ({
		title: text(title),
		text: text(body),
		path: text(fields(place).absolute_file_path),
	})),
});

export class CodexReader implements Reader {
	private readonly calls: CodexCalls;
	private id = '';
	private title = '';
	private readonly counts = new Meter();
	/** Newer versions write these beside `token_count` events. They count where those give no total. */
	private readonly usageRecords = new Meter();
	private hasHeader = false;
	/** Set while a fork replays its parent. */
	private replay: {hasTurnIds: boolean} | null = null;
	private proposedPlan = '';
	/** Most things are said twice, once as an event and once as an item. */
	private lastSaid = '';

	constructor(
		private readonly sink: Sink,
		private readonly indexedTitle: (id: string) => string,
	) {
		this.calls = new CodexCalls(sink);
	}

	read(record: Loose): void {
		const payload = fields(record.payload ?? record);
		if (this.replay && this.isReplayed(this.replay, record, payload)) return;
		this.sink.clock.tick(record.timestamp);
		if (record.type === 'session_meta' || isOldHeader(record)) this.readHeader(payload);
		else if (record.type === 'turn_context') {
			this.sink.tell({type: 'fact', fact: 'model', text: text(payload.model)});
			this.enter(text(payload.cwd));
		} else if (record.type === 'event_msg') this.readEvent(payload);
		else if (record.type === 'token_usage_record' && payload.thread_token_usage)
			this.usageRecords.read(fields(payload.thread_token_usage));
		else if (record.type === 'response_item' || !record.payload) this.readItem(payload, !record.payload);
	}

	finish(): void {
		if (!this.title) this.name(this.indexedTitle(this.id));
		const {usage} = sizeOf(this.counts.usage) > 0 ? this.counts : this.usageRecords;
		this.sink.tell({type: 'usage', usage, toolCalls: this.calls.count});
	}

	private isReplayed(replay: {hasTurnIds: boolean}, record: Loose, payload: Loose): boolean {
		const turn = payload.type === 'task_started' ? text(payload.turn_id) : '';
		// Ids are UUIDs that sort by time.
		replay.hasTurnIds ||= turn.length === this.id.length;
		const isOwn = replay.hasTurnIds
			? turn > this.id
			: Date.parse(text(record.timestamp)) > this.sink.clock.time + replayMilliseconds;
		const total = fields(payload.info).total_token_usage;
		if (isOwn) this.replay = null;
		else if (total)
			for (const meter of [this.counts, this.usageRecords]) meter.read(fields(total), {isInherited: true});
		else if (payload.type === 'user_message' || payload.role === 'user')
			this.sink.tell({type: 'inherited', text: contentText(payload.message ?? payload.content)});
		return !isOwn;
	}

	private enter(folder: string): void {
		if (folder === '') return;
		this.sink.tell({type: 'folder', path: folder});
		this.calls.folder = folder;
	}

	private readHeader(header: Loose): void {
		const {branch, repository_url: remote} = fields(header.git);
		if (this.hasHeader) {
			// It is written again at a resume. Another's, before anything was said, opens a copy of that conversation.
			if (header.id === this.id) this.sink.tell({type: 'fact', fact: 'branch', text: text(branch)});
			else if (this.lastSaid === '') this.replay ??= {hasTurnIds: false};
			return;
		}
		this.hasHeader = true;
		this.id = text(header.id);
		const isScripted = header.source === 'exec' || /^codex_(?:exec|sdk)/.test(text(header.originator));
		const isSubagent = Boolean(header.parent_thread_id || fields(header.source).subagent);
		this.sink.tell({type: 'identity', id: this.id, isSubagent, isScripted, remote: text(remote)});
		this.sink.tell({type: 'fact', fact: 'branch', text: text(branch)});
		this.enter(text(header.cwd));
		if (header.forked_from_id) this.replay = {hasTurnIds: false};
	}

	private say(role: 'prompt' | 'reply', message: string): void {
		if (this.lastSaid === role + message) return;
		this.lastSaid = role + message;
		if (role === 'reply') {
			this.sink.tell({type: 'reply', text: message});
			this.propose(/<proposed_plan>([\s\S]*)<\/proposed_plan>/.exec(message)?.[1] ?? this.proposedPlan);
			return;
		}
		const typed = message.split(requestHeading).at(-1) ?? '';
		if (injected.test(typed)) return;
		this.sink.tell({type: 'prompt', text: typed});
		// This is what Codex sends when a plan is accepted.
		if (/^\s*(?:please )?implement th(?:e|is) plan\b/i.test(typed))
			this.sink.tell({type: 'plan', text: this.proposedPlan, isApproved: true});
		this.proposedPlan = '';
	}

	private propose(plan: string): void {
		if (plan.trim() !== this.proposedPlan.trim()) this.sink.tell({type: 'plan', text: plan, isApproved: false});
		this.proposedPlan = plan;
	}

	private readEvent(event: Loose): void {
		const {sink, calls} = this;
		const item = event.type === 'item_completed' ? fields(event.item) : event;
		const id = item.call_id ?? item.id;
		const total = fields(event.info).total_token_usage;
		const {type} = item;
		if (type === 'token_count' && total) this.counts.read(fields(total));
		else if (type === 'user_message' || type === 'UserMessage')
			this.say('prompt', contentText(item.message ?? item.content));
		else if (type === 'agent_message' || type === 'AgentMessage')
			this.say('reply', contentText(item.message ?? item.content));
		else if (type === 'exec_command_end' || type === 'CommandExecution') calls.commandEnded(id, item);
		else if (type === 'patch_apply_end') calls.patchEnded(id, item.success === true, item.changes);
		else if (type === 'FileChange') calls.patchEnded(id, item.status === 'completed', item.changes);
		else if (type === 'Plan') this.propose(text(item.text));
		else if (type === 'thread_name_updated') this.name(text(item.thread_name));
		else if (item.review_output) sink.tell(reviewEvent(fields(item.review_output)));
		else if (type === 'thread_rolled_back') this.rollBack(count(item.num_turns));
		else if (item.result) calls.serverAnswered(id, fields(item.invocation ?? item), item.result);
	}

	private rollBack(turns: number): void {
		this.sink.tell({type: 'rewind', turns, keepsFiles: true});
		// The same words may well be sent again.
		this.lastSaid = 'rollback';
		this.proposedPlan = '';
	}

	private name(title: string): void {
		this.title = title || this.title;
		this.sink.tell({type: 'fact', fact: 'title', text: title});
	}

	private readItem(item: Loose, isOldFormat: boolean): void {
		const type = text(item.type);
		if (/^(?:function|custom_tool|web_search|local_shell)_call$/.test(type)) this.calls.begin(item);
		else if (type.endsWith('_call_output')) this.calls.end(item);
		else if (type === 'message' && item.role === 'assistant') this.say('reply', contentText(item.content));
		else if (type === 'message' && item.role === 'user' && isOldFormat) {
			const message = contentText(item.content);
			if (message.startsWith('<environment_context>'))
				this.enter(/(?:<cwd>|working directory: )([^<\n]+)/.exec(message)?.[1] ?? '');
			this.say('prompt', message);
		}
	}
}
