import {type Loose, list, text} from './loose-json.js';
import {longestScript, parseScript} from './shell.js';
import type {Event} from './sink.js';

// Events from the tools that every agent has in the same shape.

const ownServer = /(?:^|[^a-z])(?:ctx|context.agent)(?:[^a-z]+|$)/i;

/** Whether a tool belongs to ctx's MCP server, by the server's name within its own. */
export const isOwnTool = (name: string): boolean => ownServer.test(name);

/** Whether a shell command does nothing but call ctx. */
export const isOwnScript = (script: string): boolean =>
	script.includes('--as-agent') &&
	parseScript(script.slice(0, longestScript)).commands.every(
		({words}) => words.includes('--as-agent') || words[0] === 'cd',
	);

export const ownCallEvent = (name: string, input: Loose, output: string): Event => ({
	type: 'ownCall',
	tool: name.split(ownServer).at(-1) ?? name,
	input,
	output,
});

/** `options` are those that were offered, each with a `label` and a `description`. */
export function answerEvent(question: string, answer: string, options: unknown): Event {
	const picked = list(options).find(option => option.label === answer);
	return {type: 'answer', question, answer, description: picked ? text(picked.description) : null};
}

/** A tool's list of todos, whose text is in the field `textField`. */
export const todosEvent = (items: unknown, textField: string): Event => ({
	type: 'todos',
	todos: list(items).map(item => ({text: text(item[textField]), status: text(item.status)})),
});
