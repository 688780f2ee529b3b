import {layout} from './layout.js';

/**
 * All that `.local/` holds, and what a purge does with each: `keep` what has no words of the notes, delete the `files`
 * or `lines` that hold any, go through the undo `steps`, or `delete` all of it.
 * What is not listed is searched like `files`.
 */
export const localFiles = {
	lock: {name: 'lock.db', purge: 'keep'},
	/** Says that this store did not come with a clone. */
	trusted: {name: 'trusted', purge: 'keep'},
	/** The ids of the transcripts that were saved. */
	ledger: {name: 'captured.txt', purge: 'keep'},
	/** A cache of how far each transcript was read. */
	transcripts: {name: 'transcripts.json', purge: 'keep'},
	/** A cache of the folder in which each transcript began. */
	transcriptFolders: {name: 'transcript-folders.json', purge: 'keep'},
	/** Where Claude Code's MEMORY.md files with a briefing are. */
	memoryFiles: {name: 'memory-files', purge: 'keep'},
	/** The repository of each worktree in which an agent ran. */
	worktrees: {name: 'worktrees.json', purge: 'keep'},
	/** Empty files by which the hooks of one event take turns. */
	spoken: {name: 'spoken', purge: 'keep'},
	/** For each conversation, hashes of what its agent was told. */
	heard: {name: 'heard', purge: 'keep'},
	/** Where the things that were recalled lately stand. */
	recalled: {name: 'recalled.json', purge: 'files'},
	/** Hashes of the instructions that each conversation holds. */
	instructions: {name: 'instructions.txt', purge: 'keep'},
	history: {name: 'history', purge: 'steps'},
	/** What we last wrote into the derived files, to tell hand edits by. */
	derived: {name: 'derived', purge: 'files'},
	/** Derived files that held somebody's own words when they were written over. */
	replaced: {name: 'replaced', purge: 'files'},
	drafts: {name: 'drafts', purge: 'files'},
	conversationIndex: {name: 'conversations.db', purge: 'delete'},
	/** For each repository, a copy of its recent commits. */
	git: {name: 'git', purge: 'delete'},
	/** The names of the conversations that ctx wrote, so that one which the person deleted stays so. */
	kept: {name: 'kept.txt', purge: 'keep'},
	/** Conversations whose session was forgotten on another machine, where that may yet be undone. */
	setAside: {name: 'set-aside', purge: 'files'},
	/** The ids of the purged transcripts whose traces have left this machine. */
	purged: {name: 'purged.txt', purge: 'keep'},
	/** A cache, for `status`. */
	conversationsSize: {name: 'conversations-size', purge: 'keep'},
	/** Says that the person has heard that conversations are kept. */
	told: {name: 'told', purge: 'keep'},
	/** What a model suggested, until the person says yes or no. */
	offers: {name: 'offers.jsonl', purge: 'lines'},
	/** Hashes of the conventions that were offered, and got an answer. */
	settled: {name: 'settled.txt', purge: 'keep'},
	/** How far each conversation was distilled. */
	distilled: {name: 'distilled.txt', purge: 'keep'},
	/** The calls that were made in the background. */
	calls: {name: 'calls.txt', purge: 'keep'},
	hookLog: {name: 'hooks.log', purge: 'files'},
} as const satisfies Record<string, {name: string; purge: Purge}>;

export type Purge = 'keep' | 'files' | 'lines' | 'steps' | 'delete';

/** From the store's folder. */
export const localPath = (kind: keyof typeof localFiles): string => `${layout.local}/${localFiles[kind].name}`;

export const isLocal = (path: string): boolean => path.startsWith(`${layout.local}/`);
