import type {Program} from '../system/programs.js';
import type {Loose} from '../transcripts/loose-json.js';
import type {Sink} from '../transcripts/sink.js';
import type {Asker} from './asker.js';
import type {Hooks, Setup} from './setup.js';

/** One conversation, wherever its agent keeps it. */
export type Source = {
	agent: string;
	id: string;
	folder: string | null;
	/** Tells it from all others, and means something only to its agent: a file's path, or a database's and a row. */
	locator: string;
	/** Changes when the conversation does. */
	version: string;
	/** In milliseconds. */
	modifiedAt: number;
};

export type Identity = Pick<Source, 'id' | 'folder'> & {branch?: string | null};

/** What is known of a source without opening it. Most are passed over on this alone. */
export type Listing = Pick<Source, 'locator' | 'version' | 'modifiedAt'> & {
	/** Null for a subagent's. `likelyFolders` helps where the folder is recorded only as a hash. */
	identify(likelyFolders: string[]): Identity | null;
};

export type ListFilter = {
	/** Only those written to at this time, in milliseconds, or later. */
	since?: number;
	/** Those that cannot be from this folder may be left out. */
	within?: string;
	/** Those that cannot have this id may be left out. */
	id?: string;
	/** Those whose locator this takes may be left out. */
	skips?(locator: string): boolean;
	/** A hook or a screen is waiting, so old ones that are slow to open may be left out. */
	isUrgent?: boolean;
	/** Told of a database that cannot be read. That costs only the conversations in it. */
	onFault?(message: string): void;
};

export type ReadOptions = {
	/** In bytes. */
	onProgress?: (done: number, total: number) => void;
	onWarning?: (message: string) => void;
	/** History that two conversations share belongs to the one that was saved first. */
	wasSavedEarlier?: (id: string) => boolean;
};

/** All that ctx knows about one agent. */
export type Agent = {
	/** As commands and session files have it. */
	name: string;
	title: string;
	/** Where it keeps its settings and conversations. */
	root(): string;
	list(filter: ListFilter): Listing[];
	/** Tells the sink all that happened, in order. Throws a Refusal if it cannot be read. */
	read(locator: string, sink: Sink, options: ReadOptions): void;
	/** Whether it wrote this record, of a file that a person or a hook names. The file's path is then the locator. */
	recognises?(record: Loose): boolean;
	/** What the start of such a file says. */
	identify?(path: string, likelyFolders: string[]): Identity | null;
	/** The locators of the conversations that this one delegated to. */
	subagents?(locator: string, id: string): string[];
	/** The ids of the conversations that the one in this file was forked from, as far as its start tells. */
	ancestors?(path: string): string[];
	/** Its plans and memories, whose edits are no work on the project. Paths have forward slashes. */
	ownFiles?: RegExp;
	/** The start of a path in a worktree of its making. The first group is the repository. */
	worktree?: RegExp;
	/** The variable in which it names the conversation to its commands and servers, as it was when they started. */
	conversationVariable?: string;
	/** The conversation that an MCP call comes from, by the call's `_meta`. */
	conversationIn?(meta: Loose): string;
	/** If its conversations run in a daemon that its terminals share: tells the two apart by their command lines. */
	daemon?: {is(words: string[]): boolean; isClient(words: string[]): boolean};
	resume?(id: string): Program;
	/** Opens a new conversation in the terminal, with its first prompt. That never begins with a dash. */
	start?(prompt: string): Program;
	/** For `distill`. It is loaded when it is needed. */
	asker?(): Promise<Asker>;
	/** Without one, it is only read. */
	setup?: Setup;
};

export type ConnectableAgent = Agent & {setup: Setup};
export type HookedAgent = Agent & {setup: {hooks: Hooks}};
