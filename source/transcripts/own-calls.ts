import type {Position} from './clock.js';
import {type Loose, text} from './loose-json.js';
import {longestScript, parseScript} from './shell.js';
import type {Event, Listener, Moment} from './sink.js';

/** Something that the agent wrote into the store, by the name and the arguments of the MCP tool that does it. */
export type OwnCall = {tool: string; input: Loose; output: string; position: Position};

const commandTools: Record<string, (text: string) => Pick<OwnCall, 'tool' | 'input'>> = {
	'add decision': text => ({tool: 'record_decision', input: {text}}),
	'add finding': text => ({tool: 'record_summary', input: {findings: [text]}}),
	'add done': text => ({tool: 'close_task', input: {task: text}}),
	'task add': text => ({tool: 'add_task', input: {text}}),
};

/** The writes among a script's commands. */
export function ownCommandsIn(script: string): Array<Pick<OwnCall, 'tool' | 'input'>> {
	if (script.length > longestScript || !script.includes('--as-agent')) return [];
	return parseScript(script).commands.flatMap(({words}) => {
		const takesValue = (flag = '') => /^--(?:dir|project|priority|due|note|replaces)$/.test(flag);
		const plain = words.filter((word, index) => !/^(?:--|\d?>)/.test(word) && !takesValue(words[index - 1]));
		const at = plain.findIndex((word, index) => `${word} ${plain[index + 1]}` in commandTools);
		const call = commandTools[plain.slice(at, at + 2).join(' ')];
		return call && words.includes('--as-agent') ? call(plain.slice(at + 2).join(' ')) : [];
	});
}

/** The listener that knows what the agent recorded, and which of it a rewind took back. */
export class OwnCalls implements Listener {
	private live: Array<OwnCall & {turn: number}> = [];
	private readonly abandoned: OwnCall[] = [];
	/** When it last wrote through the shell, in milliseconds. */
	commandAt = 0;

	on(event: Event, {turn, position}: Moment): void {
		if (event.type === 'ownCall' && event.output.includes('[ctx '))
			this.live.push({tool: event.tool, input: event.input, output: event.output, position, turn});
		else if (event.type === 'rewind') {
			this.abandoned.push(...this.live.filter(call => call.turn > turn).map(call => ({...call, position})));
			this.live = this.live.filter(call => call.turn <= turn);
		} else if (event.type === 'command' || (event.type === 'result' && event.outcome !== 'failed')) {
			for (const call of ownCommandsIn(event.script)) {
				this.commandAt = position[0];
				if (event.type === 'result') this.live.push({...call, output: event.output, position, turn});
			}
		}
	}

	/** Each at the position of its rewind, without what the live branch says too. `summary` is the one that stands now. */
	takenBack(): {calls: OwnCall[]; summary: string | null} {
		const said = new Set(this.live.flatMap(({tool, input}) => [Object.values(input)].flat(2).map(one => tool + one)));
		const calls = this.abandoned.map(({tool, input, output, position}) => {
			const isOnlyHere = (value: unknown) => !said.has(tool + value);
			const own = Object.entries(input).map(([name, value]) => {
				if (Array.isArray(value)) return [name, value.filter(isOnlyHere)];
				return [name, isOnlyHere(value) || !/^(?:text|task|summary|topic)$/.test(name) ? value : undefined];
			});
			return {tool, input: Object.fromEntries(own), output, position};
		});
		return {calls, summary: text(this.live.findLast(({input}) => input.summary)?.input.summary) || null};
	}
}
