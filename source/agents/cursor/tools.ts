import {fields, list, parsed, text} from '../../transcripts/loose-json.js';
import type {Todo} from '../../transcripts/todos.js';
import {isOwnTool, ownCallEvent} from '../../transcripts/tools.js';
import {appliesPatch, editsFile, runsScript, type Tool, type Tools} from '../calls.js';

const pathFields = ['path', 'relativeWorkspacePath', 'file_path', 'target_file'];
const [write, edit] = [editsFile('write', ...pathFields), editsFile('edit', ...pathFields)];

const patch: Tool = input => (input.relativeWorkspacePath ? edit(input) : appliesPatch(input));

const createPlan: Tool = ({plan}) => ({events: [{type: 'plan', text: text(plan), isApproved: false}]});

const callServer: Tool = ({server, toolName, arguments: input}) =>
	isOwnTool(text(server))
		? {isBookkeeping: true, onResult: ({output}) => [ownCallEvent(text(toolName), parsed(input), output)]}
		: {};

/** A call may name only the todos that change, and those only by their ids. */
function todoWriter(): Tool {
	const todos = new Map<unknown, Todo>();
	return ({merge, todos: items}) => ({
		isBookkeeping: true,
		onResult() {
			if (!Array.isArray(items)) return [];
			if (!merge) todos.clear();
			for (const {id = Symbol(), content, status} of list(items)) {
				const old = fields(todos.get(id));
				todos.set(id, {text: text(content || old.text), status: text(status || old.status).toLowerCase()});
			}
			return [{type: 'todos', todos: [...todos.values()]}];
		},
	});
}

/** For one conversation. Transcripts have the names in capitals, and the editor's database the others. */
export function cursorTools(): Tools {
	const todoWrite = todoWriter();
	return {
		Shell: runsScript('command', 'working_directory'),
		Write: write,
		StrReplace: edit,
		Delete: edit,
		EditNotebook: editsFile('edit', 'target_notebook'),
		ApplyPatch: appliesPatch,
		TodoWrite: todoWrite,
		CreatePlan: createPlan,
		CallMcpTool: callServer,
		run_terminal_cmd: runsScript('command', 'cwd'),
		run_terminal_command_v2: runsScript('command', 'cwd'),
		write,
		search_replace: edit,
		edit_file: edit,
		edit_file_v2: edit,
		delete_file: edit,
		apply_patch: patch,
		todo_write: todoWrite,
		create_plan: createPlan,
	};
}
