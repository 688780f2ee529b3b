import type {Loose} from '../transcripts/loose-json.js';

// How an agent is connected, as data; connect/ does the editing. Paths are functions, since the environment moves them.

/** The word after `ctx hook`. */
export type HookName = 'start' | 'prompt' | 'end';

/** What an agent tells a hook, as it stands in its input; the hook checks it. */
export type HookInput = {
	folder: unknown;
	conversation: unknown;
	/** The path of a file. Without one, the conversation is found by its id. */
	transcript?: unknown;
	/** At a start hook: why it runs, such as `startup`, `resume` or `compact`. */
	cause?: unknown;
	/** At a prompt hook: what the person has typed. */
	prompt?: unknown;
	/** At an end hook: whether a `turn` is over, a `compaction` is near, or the conversation has come to its `end`. */
	moment: 'turn' | 'compaction' | 'end';
};

/** Commands in a JSON file, listed by event under `hooks`. The file may hold the user's too. */
export type HookTable = {
	file(): string;
	events: Array<{event: string; hook: HookName; seconds: number}>;
	/** A member of an event's list: an object with a `command`, or with such objects under `hooks`. */
	entry(commandLine: string, seconds: number, hook: HookName): Loose;
	/** Fields that the file needs at its top, such as a version. */
	required?: Loose;
};

/** A script of ctx's own, which the agent loads and which runs the hooks. */
export type Plugin = {
	file(): string;
	/** Unless it `recalls`, it leaves the prompt hook out. */
	script(wordsOf: (hook: HookName) => string[], recalls: boolean): string;
};

export type Hooks = {
	installed: HookTable | Plugin;
	/** The other files whose hooks it runs in a folder: the project's, and another agent's if it borrows those. */
	otherFiles?(folder: string): string[];
	input(json: Loose): HookInput;
	/** What a hook prints to hand text to the agent. */
	output(text: string, hook: HookName): string;
	/** What a hook prints to show text to the person, and not to the model. */
	notice?(text: string): string;
	/** The causes of a start at which it drops what the hook prints. The next prompt hook briefs it instead. */
	dropsStartAfter?: string[];
	/** How much of the briefing's budget a text takes, if that is not its length. */
	measure?(text: string): number;
	/** Whether it is the one that runs the hook, whatever `--agent` says. */
	isCaller?(json: Loose): boolean;
	/** The setting that turns all hooks off. */
	offSwitch?: Setting & {value: boolean};
};

/** `key` is a dotted name in a JSON or TOML file. */
export type Setting = {file(): string; key: string};

/** Its table of MCP servers. */
export type Servers = Setting & {
	/** The fields of a server that these words start, if they are not `command` and `args`. */
	entry?(words: string[]): Loose;
	/** The fields of a server that let its tools run without asking. */
	trust?: Loose;
	allowsTrailingCommas?: boolean;
	/** The variable in which it tells a server the project's folder. */
	folderVariable?: string;
};

/** A list in a JSON file of what may run without asking. */
export type AllowList = Setting & {rule(server: string): string | Loose};

/** A Markdown file for each project, which it loads by itself. */
export type Memory = {
	fileName: string;
	/** Null where that cannot be known before the agent has run there. */
	folderFor(project: string): string | null;
	isShared(project: string, other: string): boolean;
	/** The setting that gives all projects one memory. */
	override: Setting;
};

export type Setup = {
	hooks?: Hooks;
	servers: Servers;
	allowList?: AllowList;
	memory?: Memory;
	/** What the user has to do after connecting. */
	leftToDo: string;
};

/** The hook protocol that several agents share. */
export const commonHooks = {
	/** The last is allowed no more than three seconds. */
	events: ({compaction = 'PreCompact', prompt = 'UserPromptSubmit'} = {}): HookTable['events'] => [
		{event: 'SessionStart', hook: 'start', seconds: 10},
		{event: prompt, hook: 'prompt', seconds: 5},
		{event: compaction, hook: 'end', seconds: 10},
		{event: 'SessionEnd', hook: 'end', seconds: 3},
	],
	entry: (command: string, timeout: number): Loose => ({hooks: [{type: 'command', command, timeout}]}),
	input: (json: Loose): HookInput => ({
		folder: json.cwd,
		conversation: json.session_id,
		transcript: json.transcript_path,
		cause: json.source,
		prompt: json.prompt,
		moment: json.hook_event_name === 'PreCompact' ? 'compaction' : 'end',
	}),
	output: (additionalContext: string, hook: HookName, prompt = 'UserPromptSubmit'): string =>
		JSON.stringify({
			hookSpecificOutput: {hookEventName: hook === 'prompt' ? prompt : 'SessionStart', additionalContext},
		}),
	notice: (systemMessage: string): string => JSON.stringify({systemMessage}),
};
