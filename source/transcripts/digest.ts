import {Gate} from '../model/gate.js';
import {mayBePrivate} from '../model/private.js';
import type {FileChange} from '../model/session.js';
import {isAfter, type Position} from './clock.js';
import {Contributions} from './contributions.js';
import type {CommandResult, Event, Fact, Listener, Moment} from './sink.js';
import {TodoList} from './todos.js';
import {addUsage, noUsage} from './usage.js';

export type Said = {text: string; position: Position};

/** A prompt and all that came of it. */
export type Turn = {
	/** As every listener counts it. */
	number: number;
	/** The first opened the turn; any others were typed while the agent worked. */
	prompts: Said[];
	/** What the agent said when it stopped. A task in the background can make it go on and stop again. */
	closings: Said[];
	/** The last plan that it put forward, and its last summary for someone who was away. */
	proposal?: Said;
	recap?: Said;
	/** What it wrote into its memory files. */
	memories: Said[];
	calls: number;
	edits: number;
	/** Files edited and commits made. */
	changes: number;
};

export type Answer = {
	question: string;
	answer: string;
	/** Of the option that was picked; null if the answer was typed. */
	description: string | null;
	position: Position;
};

/** `from` is set on one that was proposed in another conversation: its id, or nothing if the plan does not name it. */
export type Plan = Said & {from?: string};

/** What was said `from` one position on was taken back `at` another. */
export type Rewind = {from: Position; at: Position; keepsFiles: boolean};

// These bound the memory and the time that a transcript of any size can take.
const longestText = 10_000;
const keptTurns = {first: 30, last: 70};
const mostPerTurn = 10;

const ownCommand = /\b(?:ctx|context-agent)\S{0,12} (?:--?\S+ (?:\S+ )?){0,4}(?:add|task|new)\b/;

/** A slice would keep the whole of a huge text in memory, so this copies. It ends at a space, and so halves no secret. */
const clipped = (text: string): string =>
	text.length <= longestText ? text : Buffer.from(text.slice(0, longestText).replace(/(?<!\S)\S*$/, '')).toString();

/** The listener that keeps what the notes are made from. */
export class Digest implements Listener {
	id = '';
	isSubagent = false;
	isScripted = false;
	/** Every working folder, the first one first. */
	readonly folders = new Set<string>();
	remote = '';
	readonly facts: Partial<Record<Fact, Said>> = {};
	usage = noUsage;
	toolCalls = 0;
	messages = 0;
	turns: Turn[] = [];
	readonly edits = new Map<string, {action: FileChange['action']; position: Position; latest: Position}>();
	readonly todos = new TodoList();
	answers: Answer[] = [];
	/** Those that were approved. */
	plans: Plan[] = [];
	readonly contributions = new Contributions();
	readonly rewinds: Rewind[] = [];
	/** The keys of the open sessions that ctx's MCP server recorded into, each with its last use. */
	readonly openKeys = new Map<string, Position>();
	readonly gate = new Gate();
	/** The texts that the agent gave to ctx's tools, and the commands in which it ran ctx. */
	readonly recorded: string[] = [];
	/** Of every turn, kept or not: where it began, and how many messages came before. */
	private readonly starts: Array<{position: Position; messages: number}> = [];
	private folder = '';
	/** The agent's latest words, which close the turn unless more work follows. */
	private words: Said | null = null;
	private isPrivateTurn = false;
	private now: Moment = {turn: 0, position: [0, 0]};

	private get turn(): Turn {
		return this.turns.at(-1) ?? this.openTurn();
	}

	on(event: Event, moment: Moment): void {
		// The words so far close the turn that they were said in.
		if (event.type === 'stop' || moment.turn !== this.now.turn) this.stop();
		const before = this.now.position;
		this.now = moment;
		const {position} = moment;
		if (moment.turn > this.starts.length) this.starts.push({position, messages: this.messages});
		switch (event.type) {
			case 'identity':
				Object.assign(this, {id: event.id, isSubagent: event.isSubagent, remote: event.remote ?? ''});
				this.isScripted = event.isScripted ?? false;
				break;
			case 'inherited':
				this.gate.learn(mayBePrivate(event.text) ? event.text : clipped(event.text), {isPrompt: true});
				break;
			case 'folder':
				this.folders.add(event.path);
				this.folder = event.path;
				break;
			case 'fact':
				this.state(event.fact, clipped(event.text));
				break;
			case 'usage':
				this.usage = event.usage;
				this.toolCalls = event.toolCalls;
				break;
			case 'rewind':
				this.rewind(event, before);
				break;
			case 'gap':
				this.rewinds.push({from: [event.since + 1, 0], at: position, keepsFiles: true});
				break;
			case 'prompt':
				this.prompt(event.text, event.isAside);
				break;
			case 'reply':
				this.reply(event.text, event.continues);
				break;
			case 'answer':
				this.gate.learn(event.answer, {isPrompt: true});
				this.answers.push({...event, position});
				break;
			case 'plan':
				if (event.isApproved) this.approve(event.text);
				else if (!this.isPrivateTurn) this.turn.proposal = {text: this.open(event.text), position};
				break;
			case 'recap':
				this.turn.recap = {text: this.open(event.text), position};
				break;
			case 'memory':
				if (!this.isPrivateTurn && this.turn.memories.length < mostPerTurn)
					this.turn.memories.push({text: this.open(event.text), position});
				break;
			case 'work':
				this.turn.calls++;
				// What it has just said was only commentary.
				this.words = null;
				this.turn.recap = undefined;
				break;
			case 'command':
				if (ownCommand.test(event.script)) this.recorded.push(this.open(event.script));
				break;
			case 'result':
				this.ran(event);
				break;
			case 'pullRequest':
				this.contributions.opened(event.url, position);
				break;
			case 'edit':
				this.turn.edits++;
				this.turn.changes++;
				this.edits.set(event.path, {action: event.action, position, ...this.edits.get(event.path), latest: position});
				break;
			case 'todos':
				this.todos.replace(event.todos, position);
				break;
			case 'todo':
				this.todos.set(event.todo, position);
				break;
			case 'ownCall':
				for (const text of Object.values(event.input).flat())
					if (typeof text === 'string') this.recorded.push(this.open(text));
				for (const [, key = ''] of event.output.matchAll(/\[ctx (mcp-[\da-f]{8})\]/g)) this.openKeys.set(key, position);
				break;
		}
	}

	/** Takes in what a subagent used and changed. Its words were not said to the person. */
	include(subagent: Digest): void {
		this.usage = addUsage(this.usage, subagent.usage);
		this.toolCalls += subagent.toolCalls;
		this.contributions.made.push(...subagent.contributions.made);
		this.contributions.amended.push(...subagent.contributions.amended);
		for (const [path, edit] of subagent.edits)
			if (!this.edits.has(path) && !this.rewinds.some(rewind => this.isUndone(edit.position, rewind)))
				this.edits.set(path, edit);
		for (const [key, position] of subagent.openKeys) if (!this.openKeys.has(key)) this.openKeys.set(key, position);
	}

	/** Private spans go before the cut, which could take their end tag. The rest of the gate's work is left to `makeSafe`. */
	private open(text: string): string {
		return clipped(mayBePrivate(text) ? this.gate.learn(text) : text);
	}

	private state(fact: Fact, text: string): void {
		const known = this.facts[fact];
		if (text === known?.text || (known && fact === 'command')) return;
		// A reworded title is not news.
		this.facts[fact] = {text, position: known && fact === 'title' ? known.position : this.now.position};
	}

	private prompt(typed: string, isAside = false): void {
		this.messages++;
		const open = this.gate.learn(mayBePrivate(typed) ? typed : clipped(typed), {isPrompt: true});
		if (!isAside) {
			this.openTurn();
			this.isPrivateTurn = open.trim() === '';
		}
		const {prompts} = this.turn;
		if (prompts.length < mostPerTurn) prompts.push({text: clipped(open), position: this.now.position});
	}

	private reply(text: string, continues = false): void {
		if (!continues) this.messages++;
		if (this.isPrivateTurn) return;
		const before = this.words && this.words.text.length < longestText ? `${this.words.text}\n\n` : '';
		this.words = {text: before + this.open(text), position: this.now.position};
	}

	private approve(text: string): void {
		const isOwn = this.turns.some(turn => turn.proposal);
		const from = isOwn ? undefined : (/([\w-]{8,})\.jsonl\b/.exec(text.slice(-600))?.[1] ?? '');
		this.plans.push({text: this.open(text), position: this.now.position, from});
	}

	private stop(): void {
		if (this.words && this.turn.closings.push(this.words) > mostPerTurn) this.turn.closings.shift();
		this.words = null;
	}

	private ran(result: CommandResult): void {
		for (const made of this.contributions.read(result, this.folder, this.now.position)) {
			made.body = this.isPrivateTurn ? '' : this.open(made.body ?? '');
			this.turn.changes++;
		}
	}

	/** Words are taken back. Commits, and the tokens and calls that were used, did happen. */
	private rewind({keepsFiles = false, until}: {keepsFiles?: boolean; until?: number}, before: Position): void {
		const {turn, position: at} = this.now;
		const [start] = this.starts.splice(turn);
		// Turns that were never told have left nothing here, but may have been saved.
		if (until) this.rewinds.push({from: before, at: [Math.max(until, at[0]), at[1] + 1], keepsFiles: true});
		if (!start) return;
		const rewind = {from: start.position, at, keepsFiles};
		const stands = ({position}: {position: Position}) => isAfter(rewind.from, position);
		this.rewinds.push(rewind);
		this.messages = start.messages;
		this.turns = this.turns.filter(({number}) => number <= turn);
		this.answers = this.answers.filter(stands);
		this.plans = this.plans.filter(stands);
		this.todos.rewind(rewind.from, at);
		for (const fact of ['title', 'command'] as const)
			if (this.facts[fact] && (turn === 0 || !stands(this.facts[fact]))) delete this.facts[fact];
		for (const [path, {position}] of this.edits) if (this.isUndone(position, rewind)) this.edits.delete(path);
	}

	/** A rewind restores the files unless the person says otherwise, which no transcript records. What was committed stays. */
	private isUndone(edit: Position, {from, at, keepsFiles}: Rewind): boolean {
		if (keepsFiles || isAfter(from, edit) || isAfter(edit, at)) return false;
		return !this.contributions.made.some(({position}) => isAfter(position, edit) && isAfter(at, position));
	}

	private openTurn(): Turn {
		const turn = {number: this.now.turn, prompts: [], closings: [], memories: [], calls: 0, edits: 0, changes: 0};
		if (this.turns.push(turn) > keptTurns.first + keptTurns.last) this.turns.splice(keptTurns.first, 1);
		return turn;
	}
}
