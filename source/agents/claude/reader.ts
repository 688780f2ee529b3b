import {basename} from 'node:path';
import {contentText, count, fields, type Loose, list, text, texts} from '../../transcripts/loose-json.js';
import type {Fact, Sink} from '../../transcripts/sink.js';
import {totalUsage, type Usage} from '../../transcripts/usage.js';
import type {Reader} from '../records.js';
import {ClaudeCalls} from './calls.js';
import {Lineage} from './lineage.js';
import {commandIn, isFromPerson, PromptQueue, remarkIn, typedText} from './prompts.js';

const approvedPlan = /^Implement the following plan:\s*/;

const usageOf = (usage: Loose): Usage => ({
	inputTokens: count(usage.input_tokens),
	outputTokens: count(usage.output_tokens),
	cacheTokens: count(usage.cache_read_input_tokens) + count(usage.cache_creation_input_tokens),
});

const blocksOf = ({content}: Loose): Loose[] =>
	typeof content === 'string' ? [{type: 'text', text: content}] : list(content);
const isResult = (blocks: Loose[]) => blocks.some(block => block.type === 'tool_result');
const typedIn = (blocks: Loose[]) => texts(blocks.map(block => typedText(text(block.text)))).join('\n');

/** A set that is made only when it is asked, since adding to a large one is dear. */
class SeldomAsked {
	isEmpty = true;
	private readonly known = new Set<unknown>();
	private readonly added: unknown[] = [];

	add(value: unknown): void {
		this.isEmpty = false;
		this.added.push(value);
	}

	has(value: unknown): boolean {
		for (const one of this.added.splice(0)) this.known.add(one);
		return this.known.has(value);
	}
}

/** Reads the records of one session id. */
class SessionReader {
	private readonly calls: ClaudeCalls;
	private readonly usages = new Map<unknown, Usage>();
	private readonly messages = new SeldomAsked();
	private readonly facts: Partial<Record<Fact, string>> = {};
	private readonly queue = new PromptQueue();
	private entrypoint = '';
	private folder = '';
	private lastReply: unknown;
	private lastRemark = '';
	private hasMainThread = false;

	constructor(
		private readonly sink: Sink,
		readonly lineage: Lineage,
	) {
		this.calls = new ClaudeCalls(sink);
	}

	read(record: Loose): void {
		const isInOrder = this.sink.clock.tick(record.timestamp);
		// Resuming and compacting can write earlier records again.
		if (!isInOrder && this.messages.has(record.uuid)) return;
		const {type} = record;
		if (type === 'user' || type === 'assistant') this.readMessage(record);
		else if (type === 'ai-title') this.state('title', text(record.aiTitle));
		else if (type === 'custom-title') this.state('name', text(record.customTitle));
		else if (type === 'attachment') this.readAttachment(fields(record.attachment));
		else if (type === 'queue-operation') this.queue.read(record);
		else if (record.subtype === 'away_summary') this.sink.tell({type: 'recap', text: text(record.content)});
		if (record.isSidechain !== true) this.lineage.add(record);
	}

	/** Older versions put the summaries of other conversations in a file too. */
	finish(id: string, summaries: Loose[]): void {
		this.remark(this.queue.take());
		const own = summaries.findLast(({leafUuid, summary}) => this.messages.has(leafUuid) && text(summary));
		if (!this.facts.title) this.state('title', text(own?.summary));
		this.sink.tell({type: 'usage', usage: totalUsage(this.usages), toolCalls: this.calls.count});
		// Apps in which a person chats are built on the TypeScript SDK too.
		const isScripted = this.entrypoint === 'sdk-ts' ? this.calls.count === 0 : this.entrypoint.startsWith('sdk-');
		this.sink.tell({type: 'identity', id, isSubagent: !this.hasMainThread && !this.messages.isEmpty, isScripted});
	}

	/** Every record repeats them. */
	private state(fact: Fact, text: string): void {
		if (text === '' || this.facts[fact] === text) return;
		this.facts[fact] = text;
		this.sink.tell({type: 'fact', fact, text});
	}

	private remark(typed: string[]): void {
		if (typed.length === 0) return;
		for (const text of new Set(typed)) this.sink.tell({type: 'prompt', text, isAside: true});
	}

	private readAttachment(attachment: Loose): void {
		// Any kind tells the version, since a prompt's own may be written after the next reply.
		this.queue.attached();
		if (attachment.type !== 'queued_command') return;
		if (attachment.commandMode === 'prompt' && isFromPerson(attachment))
			this.remark([typedText(contentText(attachment.prompt))]);
	}

	private readMessage(record: Loose): void {
		const message = fields(record.message);
		const blocks = blocksOf(message);
		const isMain = record.isSidechain !== true;
		this.messages.add(record.uuid ?? Symbol());
		if (isMain) {
			this.hasMainThread = true;
			this.entrypoint = text(record.entrypoint);
			if (text(record.cwd) !== this.folder) this.sink.tell({type: 'folder', path: text(record.cwd)});
			this.folder = text(record.cwd);
			if (record.gitBranch !== 'HEAD') this.state('branch', text(record.gitBranch));
		}
		if (record.type === 'assistant') {
			if (isMain) this.remark(this.queue.take());
			if (message.model !== '<synthetic>' && !record.isApiErrorMessage) this.readReply(message, blocks, isMain);
		} else if (isResult(blocks)) this.readResults(record, blocks, isMain);
		else if (isMain && !record.isMeta && !record.isCompactSummary) this.readPrompt(record, blocks);
	}

	private readResults(record: Loose, blocks: Loose[], isMain: boolean): void {
		this.calls.end(blocks, fields(record.toolUseResult));
		if (!isMain || record.isMeta) return;
		// One refusal answers all the calls that were waiting.
		const remarks = blocks.map(remarkIn).filter(remark => remark !== '' && remark !== this.lastRemark);
		if (remarks.length === 0 || this.lineage.has(record.uuid)) return;
		this.lastRemark = remarks.at(-1) as string;
		this.remark(remarks);
	}

	private readPrompt(record: Loose, blocks: Loose[]): void {
		const {sink} = this;
		const typed = isFromPerson(record) ? typedIn(blocks) : '';
		const raw = contentText(blocks);
		if (!raw.startsWith('[Request interrupted')) this.queue.sent(raw);
		this.remark(this.queue.take());
		const turns = typed.trim() === '' ? 0 : this.lineage.open(record);
		if (turns > 0) sink.tell({type: 'rewind', turns});
		const command = commandIn(text(blocks[0]?.text));
		if (command) sink.tell({type: 'fact', fact: 'command', text: `${command.name} ${command.args}`});
		sink.tell({type: 'stop'});
		sink.tell({type: 'prompt', text: approvedPlan.test(typed) ? 'Implement the plan' : typed});
		if (approvedPlan.test(typed)) sink.tell({type: 'plan', text: typed.replace(approvedPlan, ''), isApproved: true});
	}

	private readReply(message: Loose, blocks: Loose[], isMain: boolean): void {
		const id = message.id ?? Symbol();
		if (isMain && this.lastRemark && !this.usages.has(id)) this.lastRemark = '';
		if (message.usage) this.usages.set(id, usageOf(fields(message.usage)));
		if (isMain) this.state('model', text(message.model));
		for (const block of blocks) {
			if (block.type === 'text' && isMain && text(block.text).trim()) {
				this.sink.tell({type: 'reply', text: text(block.text), continues: id === this.lastReply});
				this.lastReply = id;
			} else if (block.type === 'tool_use') this.calls.begin(block, isMain);
		}
	}
}

/** A fork, and in older versions a resumed session, begins with a copy of its parent, which is left out. */
export class ClaudeReader implements Reader {
	private readonly named: string;
	private readonly summaries: Loose[] = [];
	private id = '';
	private session: SessionReader;
	private isFresh = true;
	private hasReplied = false;
	/** Only the replies of this copy are marked, so it lasts until the next prompt. */
	private isInCopy = false;
	/** The copy's last prompt, which the conversation may go on to answer. */
	private openPrompt = '';

	/** `copied` are the records that another conversation holds. `split` is from an earlier reading. */
	constructor(
		path: string,
		private readonly sink: Sink,
		private readonly copied?: ReadonlySet<unknown>,
		private readonly knownSplit?: unknown,
	) {
		this.named = basename(path, '.jsonl');
		this.session = new SessionReader(sink, new Lineage(knownSplit));
	}

	get split(): unknown {
		return this.session.lineage.split;
	}

	read(record: Loose): void {
		const id = text(record.sessionId) || this.id;
		if (record.type === 'summary') this.summaries.push(record);
		if (id !== this.id && this.id === this.named) return;
		if (id !== this.id && this.id !== '' && !record.forkedFrom) this.startOver();
		if (!record.forkedFrom) this.id = id;
		if (this.isCopy(record, id)) return;
		const isReply = record.type === 'assistant';
		if (this.openPrompt && record.message) {
			if (isReply || isResult(blocksOf(fields(record.message)))) this.answerOpenPrompt(record);
			this.openPrompt = '';
		}
		this.isFresh = false;
		this.hasReplied ||= isReply && fields(record.message).model !== '<synthetic>';
		this.session.read(record);
	}

	finish(): void {
		this.session.finish(this.id, this.summaries);
	}

	private answerOpenPrompt({timestamp}: Loose): void {
		this.session.read({type: 'user', timestamp, message: {content: this.openPrompt}});
	}

	private isCopy(record: Loose, id: string): boolean {
		const {type, uuid, forkedFrom, requestSessionId} = record;
		const isHeld = this.copied?.has(uuid);
		const isMarked = !this.hasReplied && type === 'assistant' && (text(requestSessionId) || id) !== id;
		if (!(forkedFrom || isHeld || isMarked || this.isInCopy)) return false;
		const blocks =
			type === 'user' && !record.isMeta && !record.isCompactSummary ? blocksOf(fields(record.message)) : [];
		const typed = isResult(blocks) ? '' : typedIn(blocks);
		if (!(forkedFrom || isHeld || isMarked)) {
			const isCommand = commandIn(text(blocks[0]?.text)) !== undefined;
			this.isInCopy =
				typed === '' && !isCommand && (type !== 'assistant' || fields(record.message).model === '<synthetic>');
			return this.isInCopy && record.timestamp !== undefined;
		}
		this.isInCopy ||= isMarked;
		if (!this.hasReplied) this.startOver();
		if (typed) this.sink.tell({type: 'inherited', text: typed});
		if (typed && isHeld && !forkedFrom && !this.hasReplied) this.openPrompt = typed;
		return true;
	}

	private startOver(): void {
		if (this.isFresh) return;
		this.sink.restart();
		this.session = new SessionReader(this.sink, new Lineage(this.knownSplit));
		this.isFresh = true;
		this.hasReplied = false;
	}
}
