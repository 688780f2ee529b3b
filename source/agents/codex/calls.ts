import {isWithin} from '../../model/paths.js';
import {branchAfter} from '../../transcripts/git-steps.js';
import {contentText, fields, type Loose, list, parsed, text, texts} from '../../transcripts/loose-json.js';
import {addedLines, inFolder, type Patched, patchedFiles} from '../../transcripts/patch.js';
import type {CommandResult, Sink} from '../../transcripts/sink.js';
import {answerEvent, isOwnScript, isOwnTool, ownCallEvent, todosEvent} from '../../transcripts/tools.js';

/** What a call sets out to do. A `program` runs its commands and patches under ids of their own. */
type Effects = {files: Patched[]; script: string; folder?: string; isProgram?: boolean};
/** A command that outlasted its call, and the end of what it has printed. */
type Running = {id: unknown; printed: string};

const memoryFile = /[/\\]\.codex[/\\]memories[/\\]/;
const polling = /\bwrite_stdin\(\{[^}]{0,200}?session_id"?:\s*(\d+)/;
const jsString = String.raw`("(?:\\.|[^"\\])*")`;

const runningIn = (output: string) =>
	/^Process running with session ID (\d+)/m.exec(output)?.[1] ??
	(output.includes('"exit_code":') ? undefined : /"session_id": ?(\d+)/.exec(output)?.[1]);
/** A command's own output, where it is wrapped in JSON. */
const resultIn = (output: string) =>
	text(parsed(/^(?:Script completed\n.*\nOutput:\s*)?(\{[\s\S]*)/.exec(output)?.[1]).output);
const longestPrinted = 20_000;

/** Whether a program only reaches ctx's tools, or looks them up. */
function isOwnProgram(program: string, script: string): boolean {
	const tools = [...program.matchAll(/\btools(?:\.|\[["'])(\w+)/g)].map(([, name = '']) => name);
	const isOwn = (name: string) => isOwnTool(name) || (name === 'exec_command' && isOwnScript(script));
	return tools.length > 0 ? tools.every(isOwn) : program.includes('ALL_TOOLS');
}

const jsText = (literal = '') => text(parsed(`{"text":${literal}}`).text);

/** `["bash", "-lc", "…"]`, or the words of a command, or a command line. */
function scriptOf(command: unknown): string {
	const words = texts(command);
	if (words.length === 1 || /^-\w*c$/.test(words[1] ?? '')) return words.at(-1) ?? '';
	return words.map(word => (/\s/.test(word) ? `'${word}'` : word)).join(' ');
}

function outcomeOf(output: string): CommandResult['outcome'] {
	const stated = output.startsWith('{') ? fields(parsed(output).metadata).exit_code : undefined;
	const code = stated ?? /(?:^Exit code:|^Process exited with code|"exit_code":) ?(-?\d+)/m.exec(output)?.[1];
	if (code !== undefined) return Number(code) === 0 ? 'succeeded' : 'failed';
	if (/verification failed|rejected|^Script failed/.test(output)) return 'failed';
	return /^(?:Success|Script completed)/.test(output) ? 'succeeded' : 'unknown';
}

/** Codex's tool calls. What became of one is told by an event where the version has them, and else by its output. */
export class CodexCalls {
	folder = '';
	count = 0;
	private readonly effects = new Map<unknown, Effects>();
	private readonly onOutput = new Map<unknown, (output: string) => void>();
	private readonly running = new Map<string, Running>();
	private readonly answered = new Set<unknown>();

	constructor(private readonly sink: Sink) {}

	begin(call: Loose): void {
		const {sink} = this;
		const name = text(call.name);
		const input = parsed(call.arguments ?? call.action);
		const id = call.call_id;
		this.count++;
		if (name === 'update_plan') {
			if (Array.isArray(input.plan)) sink.tell(todosEvent(input.plan, 'step'));
		} else if (isOwnTool(`${text(call.namespace)} ${name}`))
			this.onOutput.set(id, output => this.tellOwnCall(id, name, input, output));
		else {
			if (name === 'request_user_input')
				this.onOutput.set(id, output => this.readAnswers(list(input.questions), output));
			const effects = name === 'exec' ? this.readProgram(text(call.input)) : this.readCommand(call, input);
			const isOwn = name === 'exec' ? isOwnProgram(text(call.input), effects.script) : isOwnScript(effects.script);
			if (!isOwn) sink.tell({type: 'work', tool: name || text(call.type)});
			const polled = name === 'write_stdin' ? input.session_id : polling.exec(text(call.input))?.[1];
			const running = this.running.get(String(polled));
			if (running) this.onOutput.set(id, output => this.readOutput(running, output));
			if (effects.script) sink.tell({type: 'command', id, script: effects.script});
			if (effects.script || effects.files.length > 0) this.effects.set(id, effects);
		}
	}

	end({call_id: id, output}: Loose): void {
		if (!this.effects.has(id) && !this.onOutput.has(id)) return;
		const printed = contentText(fields(output).content ?? output);
		this.onOutput.get(id)?.(printed);
		this.onOutput.delete(id);
		if (this.effects.has(id)) this.readOutput({id, printed: ''}, printed);
	}

	/** A command that takes long is reported as running. An event, or the answer to `write_stdin`, says how it ended. */
	private readOutput({id, printed: before}: Running, output: string): void {
		const printed = before + (resultIn(output) || output);
		const session = runningIn(output);
		if (session) this.running.set(session, {id, printed: `${printed.slice(-longestPrinted)}\n`});
		else if (!/^Process running/m.test(output)) {
			for (const [key, running] of this.running) if (running.id === id) this.running.delete(key);
			this.settle(id, outcomeOf(output), printed);
		}
	}

	commandEnded(id: unknown, {command, cwd, exit_code: code, aggregated_output: output}: Loose): void {
		if (!this.effects.has(id)) {
			// It tells of one of a program's commands better than the program's output will.
			for (const effects of this.effects.values()) if (effects.isProgram) effects.script = '';
			this.effects.set(id, {files: [], script: scriptOf(command), folder: text(cwd).replace(/^file:\/\//, '')});
		}
		this.settle(id, code === 0 ? 'succeeded' : 'failed', text(output));
	}

	patchEnded(id: unknown, isApplied: boolean, changes: unknown): void {
		// Inside a program a patch has an id of its own, so its event overrules all that are waiting.
		for (const effects of this.effects.has(id) ? [this.effects.get(id)] : this.effects.values())
			if (effects) effects.files = [];
		for (const [path, change] of isApplied ? Object.entries(fields(changes)) : []) {
			const {type, move_path: movedTo, content, unified_diff: diff} = fields(change);
			const added = () => (type === 'add' ? text(content) : addedLines(text(diff)));
			for (const changed of texts([path, movedTo]))
				this.tellEdit({path: inFolder(changed, this.folder), action: type === 'add' ? 'write' : 'edit', added});
		}
	}

	/** The event that ends a call to an MCP server. Inside a program it is the only trace of the call. */
	serverAnswered(id: unknown, {server, tool, arguments: input}: Loose, result: unknown): void {
		if (!isOwnTool(text(server))) return;
		const output = contentText(fields(fields(result).Ok ?? result).content) || JSON.stringify(result);
		this.tellOwnCall(id, text(tool), fields(input), output);
	}

	private tellOwnCall(id: unknown, name: string, input: Loose, output: string): void {
		if (id === undefined || !this.answered.has(id)) this.sink.tell(ownCallEvent(name, input, output));
		this.answered.add(id);
	}

	private tellEdit({path, action, added}: Patched): void {
		this.sink.tell({type: 'edit', path, action});
		if (memoryFile.test(path)) this.sink.tell({type: 'memory', path, text: added()});
	}

	private settle(id: unknown, outcome: CommandResult['outcome'], output: string): void {
		const {files = [], script = '', folder} = this.effects.get(id) ?? {};
		this.effects.delete(id);
		if (outcome === 'succeeded') for (const file of files) this.tellEdit(file);
		if (!script) return;
		this.sink.tell({type: 'result', id, script, outcome, output, folder: folder || undefined});
		const isHere = !folder || isWithin(folder, this.folder);
		if (outcome === 'succeeded' && isHere)
			this.sink.tell({type: 'fact', fact: 'branch', text: branchAfter(script, output, this.folder)});
	}

	private readCommand(call: Loose, input: Loose): Effects {
		const script = scriptOf(input.cmd ?? input.command);
		const folder = text(input.workdir) ? inFolder(text(input.workdir), this.folder) : this.folder;
		const isPatch = call.name === 'apply_patch' || /\bapply_?patch\b/.test(script);
		if (!isPatch) return {files: [], script, folder};
		return {files: patchedFiles(text(call.input ?? input.input) || script, folder), script: ''};
	}

	/** The JavaScript of an `exec` call is searched for the tools that it names, and never run. */
	private readProgram(program: string): Effects {
		const matches = (pattern: string) => [...program.matchAll(new RegExp(pattern, 'g'))];
		const steps = program.includes('update_plan') ? matches(`step"?:\\s*${jsString},\\s*"?status"?:\\s*"(\\w+)"`) : [];
		const todos = steps.map(([, step, status = '']) => ({text: jsText(step), status}));
		if (todos.length > 0) this.sink.tell({type: 'todos', todos});
		const commands = matches(`\\bcmd"?:\\s*${jsString}`).map(([, command]) => jsText(command));
		return {
			files: program.includes('apply_patch') ? patchedFiles(program.replace(/(?<!\\)\\n/g, '\n'), this.folder) : [],
			script: commands.join('\n'),
			isProgram: true,
		};
	}

	private readAnswers(questions: Loose[], output: string): void {
		const answers = fields(parsed(output).answers);
		for (const {id, question, options, isSecret, is_secret} of questions) {
			const given = texts(fields(answers[text(id)]).answers).map(answer => answer.replace(/^user_note: /, ''));
			if (!isSecret && !is_secret) this.sink.tell(answerEvent(text(question), given.join(', '), options));
		}
	}
}
