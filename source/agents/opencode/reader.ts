import {contentText, count, fields, type Loose, list, parsed, text, texts} from '../../transcripts/loose-json.js';
import type {Sink} from '../../transcripts/sink.js';
import {answerEvent, todosEvent} from '../../transcripts/tools.js';
import {addUsage, noUsage, type Usage} from '../../transcripts/usage.js';
import {appliesPatch, Calls, editsFile, type Result, runsScript, type Tools} from '../calls.js';
import {deletesInPlace, LiveBranch, type Standing} from '../live-branch.js';
import type {Message, SessionRow} from './tables.js';

const tools: Tools = {
	bash: runsScript('command', 'workdir'),
	shell: runsScript('command', 'workdir'),
	write: editsFile('write', 'filePath', 'path'),
	edit: editsFile('edit', 'filePath', 'path'),
	multiedit: editsFile('edit', 'filePath'),
	apply_patch: appliesPatch,
	patch: appliesPatch,
	todowrite: ({todos}) => ({
		isBookkeeping: true,
		onResult: () => (Array.isArray(todos) ? [todosEvent(todos, 'content')] : []),
	}),
	question: ({questions}) => ({
		onResult: ({details}) =>
			list(questions).map(({question, options}, index) =>
				answerEvent(text(question), texts(fields(details?.answers)[index]).join(', '), options),
			),
	}),
};

function resultOf({status, output, content, error, metadata}: Loose): Result | null {
	if (status !== 'completed' && status !== 'error') return null;
	const details = fields(metadata);
	// A command that fails is a call that completed.
	const hasFailed = status === 'error' || (details.exit !== undefined && details.exit !== 0);
	const printed = text(output) || contentText(content) || text(fields(error).message ?? error);
	return {outcome: hasFailed ? 'failed' : 'succeeded', output: printed, details};
}

/** A script stands for the calls that it made. They have no output of their own, but it may have returned theirs. */
function callsIn(name: string, state: Loose): Array<Parameters<Calls['whole']>> {
	const result = resultOf(state);
	const inner = name === 'execute' ? list(fields(state.metadata).toolCalls) : [];
	if (inner.length === 0) return [[{name, input: fields(state.input)}, result]];
	return inner.map(({tool, input, status}) => [
		{name: text(tool), input: fields(input)},
		resultOf({status, output: result?.output}),
	]);
}

function usageOf({total, input, output, reasoning, cache}: Loose): Usage {
	const cacheTokens = count(fields(cache).read) + count(fields(cache).write);
	// Early versions count reasoning as output too, which their total gives away.
	const isIncluded = total === count(input) + count(output) + cacheTokens;
	return {inputTokens: count(input), outputTokens: count(output) + (isIncluded ? 0 : count(reasoning)), cacheTokens};
}

/** `opencode run` puts its argument in quotes. */
function unquoted(typed: string): string {
	const inner = /^"([\s\S]*)"$/.exec(typed.trim())?.[1];
	return inner === undefined || /(?<!\\)"/.test(inner) ? typed : inner.replaceAll('\\"', '"');
}

const isSaid = (part: Loose) =>
	part.type === 'text' && !part.synthetic && !part.ignored && text(part.text).trim() !== '';

export function readSession(session: SessionRow, messages: Iterable<Message>, sink: Sink): void {
	const branch = new LiveBranch(sink);
	const calls = new Calls(branch, tools);
	const revert = parsed(session.revert);
	let usage = noUsage;
	let standing: Standing = 'live';

	const readReply = ({data, parts}: Message) => {
		let continues = false;
		branch.tell({type: 'fact', fact: 'model', text: text(data.modelID ?? fields(data.model).id)});
		for (const part of parts) {
			if (revert.partID && part.id === revert.partID) standing = 'abandoned';
			const state = fields(part.state);
			// Rows are rewritten as a part goes on, so its end is what makes it news.
			const {end, completed} = fields(state.time ?? part.time);
			branch.enter(end ?? completed, standing);
			if (part.type === 'tool') for (const call of callsIn(text(part.tool ?? part.name), state)) calls.whole(...call);
			else if (isSaid(part)) branch.tell({type: 'reply', text: text(part.text), continues});
			continues ||= isSaid(part);
		}
		branch.enter(fields(data.time).completed, standing);
		if (data.finish === 'stop') branch.tell({type: 'stop'});
	};

	calls.folder = text(session.directory);
	sink.tell(deletesInPlace);
	sink.tell({type: 'identity', id: session.id, isSubagent: Boolean(session.parent_id)});
	sink.tell({type: 'folder', path: calls.folder});
	for (const message of messages) {
		const {id, role, data, parts} = message;
		const {created} = fields(data.time);
		if (id === revert.messageID && !(revert.partID && role === 'assistant')) standing = 'abandoned';
		// A fork begins with a copy of its parent's messages, which are older than itself.
		const isCopy = typeof created === 'number' && created < session.time_created;
		branch.enter(created, isCopy ? 'inherited' : standing);
		if (role !== 'assistant') branch.markGap();
		if (role === 'user') branch.tell({type: 'prompt', text: unquoted(contentText(parts.filter(isSaid)))});
		if (isCopy) continue;
		usage = addUsage(usage, usageOf(fields(data.tokens)));
		// A summary is what a compaction wrote.
		if (role === 'assistant' && data.summary !== true) readReply(message);
	}
	branch.finish();
	const title = text(session.title).replace(/^(?:New|Child) session - .*| \(fork #\d+\)$/, '');
	sink.tell({type: 'fact', fact: 'title', text: title});
	sink.tell({type: 'usage', usage, toolCalls: calls.count});
}
