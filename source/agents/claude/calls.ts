import {contentText, fields, type Loose, list, text, texts} from '../../transcripts/loose-json.js';
import type {Sink} from '../../transcripts/sink.js';
import type {Todo} from '../../transcripts/todos.js';
import {answerEvent, isOwnScript, isOwnTool, ownCallEvent, todosEvent} from '../../transcripts/tools.js';

/** `details` is the structured form of the result, where there is one. */
type Result = {hasFailed: boolean; details: Loose; content: unknown};
type OnResult = (result: Result) => void;

const editing = /^(?:Edit|MultiEdit|Write|NotebookEdit)$/;
const bookkeeping = /^(?:ToolSearch|MCPSearch|TodoWrite|Task(?:Create|Update|List|Get))$/;
const memoryFile = /[/\\]projects[/\\][^/\\]*-[^/\\]*[/\\]memory[/\\].+\.md$/;

const onSuccess =
	(act: OnResult): OnResult =>
	result => {
		if (!result.hasFailed) act(result);
	};

/** Claude Code's tool calls, each paired with its result. */
export class ClaudeCalls {
	private readonly ids = new Set<unknown>();
	private readonly waiting = new Map<unknown, OnResult>();
	private readonly tasks = new Map<string, Todo>();

	constructor(private readonly sink: Sink) {}

	get count(): number {
		return this.ids.size;
	}

	/** A call that is not on the main thread is a subagent's. */
	begin(block: Loose, isMain: boolean): void {
		const [id, name, input] = [block.id ?? Symbol(), text(block.name), fields(block.input)];
		this.ids.add(id);
		const isWork = !bookkeeping.test(name) && !isOwnTool(name) && !isOwnScript(text(input.command));
		if (isMain && isWork) this.sink.tell({type: 'work', tool: name});
		const onResult = this.act(id, name, input) ?? (isMain ? this.converse(name, input) : undefined);
		if (onResult) this.waiting.set(id, onResult);
	}

	end(blocks: Loose[], details: Loose): void {
		for (const {tool_use_id: id, is_error: isError, content} of blocks) {
			this.waiting.get(id)?.({hasFailed: Boolean(isError), details, content});
			this.waiting.delete(id);
		}
		const {action, url} = fields(fields(details.gitOperation).pr);
		if (action === 'created') this.sink.tell({type: 'pullRequest', url: text(url)});
	}

	/** The tools that change something. */
	private act(id: unknown, name: string, input: Loose): OnResult | undefined {
		if (editing.test(name)) return onSuccess(() => this.edit(name, input));
		if (name === 'Bash' || name === 'PowerShell') return this.run(id, input);
		if (isOwnTool(name))
			return onSuccess(({content}) => this.sink.tell(ownCallEvent(name, input, contentText(content))));
	}

	/** The tools that address the person. */
	private converse(name: string, input: Loose): OnResult | undefined {
		const {sink} = this;
		if (name === 'TodoWrite' && Array.isArray(input.todos)) sink.tell(todosEvent(input.todos, 'content'));
		if (name === 'TaskCreate') {
			return onSuccess(({details, content}) =>
				this.updateTask(fields(details.task).id ?? /#(\w+)/.exec(contentText(content))?.[1], {subject: input.subject}),
			);
		}
		if (name === 'TaskUpdate')
			return onSuccess(({details}) => details.success !== false && this.updateTask(input.taskId, input));
		if (/^(?:ExitPlanMode|exit_plan_mode)$/.test(name)) {
			sink.tell({type: 'plan', text: text(input.plan), isApproved: false});
			return onSuccess(({details}) =>
				sink.tell({type: 'plan', text: text(details.plan) || text(input.plan), isApproved: true}),
			);
		}
		if (name === 'AskUserQuestion')
			return onSuccess(({details}) => this.readAnswers(list(input.questions), fields(details.answers)));
	}

	private edit(name: string, input: Loose): void {
		const path = text(input.file_path ?? input.notebook_path);
		this.sink.tell({type: 'edit', path, action: name === 'Write' ? 'write' : 'edit'});
		if (!memoryFile.test(path)) return;
		const written = [input.content, input.new_string, ...list(input.edits).map(edit => edit.new_string)];
		this.sink.tell({type: 'memory', path, text: texts(written).join('\n')});
	}

	private run(id: unknown, input: Loose): OnResult {
		const script = text(input.command);
		this.sink.tell({type: 'command', id, script});
		return ({hasFailed, details, content}) => {
			const {commit, pr} = fields(details.gitOperation);
			const refs = {commit: text(fields(commit).sha), 'pull request': text(fields(pr).url)};
			const outcome = hasFailed ? 'failed' : input.run_in_background ? 'unknown' : 'succeeded';
			this.sink.tell({type: 'result', id, script, outcome, output: contentText(content), refs});
		};
	}

	private updateTask(id: unknown, {subject, status}: Loose): void {
		const old = this.tasks.get(String(id));
		const todo = {text: text(subject) || (old?.text ?? ''), status: text(status) || (old?.status ?? 'pending')};
		if (old && old.text !== todo.text) this.sink.tell({type: 'todo', todo: {text: old.text, status: 'deleted'}});
		this.tasks.set(String(id), todo);
		this.sink.tell({type: 'todo', todo});
	}

	private readAnswers(questions: Loose[], answers: Loose): void {
		for (const [question, given] of Object.entries(answers)) {
			const options = questions.find(asked => asked.question === question)?.options;
			this.sink.tell(answerEvent(question, texts(given).join(', '), options));
		}
	}
}
