import fs from 'node:fs';
import {join} from 'node:path';
import {writeFile} from '../helpers/sandbox.js';

// Transcripts as each agent writes them. Every record comes ten seconds after the one before.

let made = 0;

class Transcript {
	records = [];
	id = `${String(++made).padStart(8, '0')}-7a1e-7c55-9d02-3be4f6a8c901`;
	time: number;
	step = 10_000;
	path: string;

	constructor(
		readonly home,
		readonly cwd,
		start = Date.now() - 3_600_000,
	) {
		this.time = start;
	}

	get timestamp() {
		this.time += this.step;
		return new Date(this.time).toISOString();
	}

	get nextId() {
		return `${this.id.slice(0, 8)}-${this.records.length}`;
	}

	add(record) {
		this.records.push(record);
		return this;
	}

	wait(minutes) {
		this.time += minutes * 60_000;
		return this;
	}

	get text() {
		return this.records.map(record => `${JSON.stringify(record)}\n`).join('');
	}

	write(path = this.path) {
		writeFile(path, this.text);
		fs.utimesSync(path, new Date(this.time), new Date(this.time));
		return path;
	}
}

export class Claude extends Transcript {
	path = join(this.home, '.claude/projects', this.cwd.replace(/[^a-zA-Z0-9]/g, '-'), `${this.id}.jsonl`);
	/** Goes into every message. */
	frame = {sessionId: this.id, cwd: this.cwd, gitBranch: 'main', isSidechain: false};

	message(type, message, more = {}) {
		const {nextId: uuid, timestamp} = this;
		return this.add({...this.frame, type, message: {role: type, ...message}, uuid, timestamp, ...more});
	}

	prompt(content, more = {}) {
		return this.message('user', {content}, more);
	}

	blocks(content, more = {}) {
		const usage = {input_tokens: 1, output_tokens: 10, cache_read_input_tokens: 100};
		return this.message('assistant', {id: this.nextId, model: 'claude-test', content, usage, ...more});
	}

	reply(text) {
		return this.blocks([{type: 'text', text}]);
	}

	tool(name, input, {output = 'ok', result = {}, fails = false} = {}) {
		const id = this.nextId;
		this.blocks([{type: 'tool_use', id, name, input}]);
		return this.prompt([{type: 'tool_result', tool_use_id: id, content: output, is_error: fails}], {
			toolUseResult: result,
		});
	}

	look() {
		return this.tool('Read', {file_path: join(this.cwd, 'README.md')});
	}

	edit(path = 'src/app.ts', outcome = {}) {
		return this.tool('Edit', {file_path: join(this.cwd, path)}, outcome);
	}

	shell(command, output = '', outcome = {}) {
		return this.tool('Bash', {command}, {output, ...outcome});
	}

	/** `statuses` has each todo's status by its text. */
	todos(statuses) {
		return this.tool('TodoWrite', {todos: Object.entries(statuses).map(([content, status]) => ({content, status}))});
	}

	answer(question, answer, options = []) {
		return this.tool('AskUserQuestion', {questions: [{question, options}]}, {result: {answers: {[question]: answer}}});
	}
}

export class Codex extends Transcript {
	path = join(this.home, '.codex/sessions/2026/03/02', `rollout-2026-03-02T09-00-00-${this.id}.jsonl`);

	record(type, payload) {
		return this.add({timestamp: this.timestamp, type, payload});
	}

	begin(header = {}) {
		this.record('session_meta', {id: this.id, cwd: this.cwd, git: {branch: 'trunk'}, ...header});
		return this.record('turn_context', {cwd: this.cwd, model: 'gpt-test'});
	}

	event(type, more) {
		return this.record('event_msg', {type, ...more});
	}

	item(item) {
		return this.event('item_completed', {item});
	}

	prompt(message) {
		this.record('response_item', {type: 'message', role: 'user', content: [{type: 'input_text', text: message}]});
		return this.event('user_message', {message});
	}

	reply(message) {
		this.event('agent_message', {message});
		return this.record('response_item', {type: 'message', role: 'assistant', content: [{text: message}]});
	}

	/** An `input` that is a text makes it a custom tool's call. */
	tool(name, input, output = '') {
		const call_id = this.nextId;
		const [type, given] =
			typeof input === 'string' ? ['custom_tool_call', {input}] : ['function_call', {arguments: JSON.stringify(input)}];
		this.record('response_item', {type, name, call_id, ...given});
		return this.record('response_item', {type: `${type}_output`, call_id, output});
	}

	tokens(input_tokens, cached_input_tokens, output_tokens) {
		return this.event('token_count', {info: {total_token_usage: {input_tokens, cached_input_tokens, output_tokens}}});
	}
}

export class Gemini extends Transcript {
	project = join(this.home, '.gemini/tmp', this.id);
	path = join(this.project, 'chats', `session-2026-03-02T09-00-${this.id.slice(0, 8)}.jsonl`);

	begin(header = {}) {
		writeFile(join(this.project, '.project_root'), this.cwd);
		return this.add({sessionId: this.id, projectHash: 'f00d', startTime: this.timestamp, ...header});
	}

	prompt(text, id = this.nextId) {
		return this.add({id, timestamp: this.timestamp, type: 'user', content: [{text}]});
	}

	reply(content, more = {}) {
		const tokens = {input: 100, cached: 60, output: 7, thoughts: 3};
		const {nextId: id, timestamp} = this;
		return this.add({id, timestamp, type: 'gemini', content, model: 'gemini-test', tokens, ...more});
	}

	tool(name, args, {status = 'success', output = ''} = {}) {
		const result = [{functionResponse: {response: {output}}}];
		return this.reply('', {toolCalls: [{id: this.nextId, name, args, status, result}]});
	}

	/** The same conversation in the older format, one JSON document. */
	get document() {
		const [header, ...messages] = this.records;
		return {...header, messages};
	}
}
