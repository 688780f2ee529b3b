import type {HookName, HookTable, Plugin} from '../../agents/setup.js';
import {isRecord} from '../../formats/config.js';
import {hookLine, programWords, shellLine} from '../hook-command.js';
import {removeAt, setAt, valueAt} from './json.js';
import {expanded, isDeliberate, noRecall, type OwnCall, ownCall, wordsOf} from './own-call.js';
import type {Part} from './part.js';

/** `path` leads to the object that holds the command line. */
type OwnHook = OwnCall & {event: string; path: Array<string | number>; line: string};

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const field = (value: unknown, key: string) => (isRecord(value) ? value[key] : undefined);

/** The hooks in a settings file that run ctx and nothing else. */
function ownHooks(text: string): OwnHook[] {
	const events = valueAt(text, ['hooks']);
	const within = (event: string, path: OwnHook['path'], entry: unknown): OwnHook[] => {
		const group = field(entry, 'hooks');
		if (group) return listOf(group).flatMap((handler, index) => within(event, [...path, 'hooks', index], handler));
		const line = String(field(entry, 'command'));
		const call = ownCall(wordsOf(line));
		return call && /^hook \w+$/.test(call.command) ? [{...call, event, path, line}] : [];
	};
	return Object.entries(isRecord(events) ? events : {}).flatMap(([event, entries]) =>
		listOf(entries).flatMap((entry, index) => within(event, ['hooks', event, index], entry)),
	);
}

function tablePart({events, entry, required = {}}: HookTable, flags: string[]): Part {
	const declinesRecall = flags.includes(noRecall);
	const wanted = events.filter(({hook}) => !(declinesRecall && hook === 'prompt'));
	const lineOf = (command: string) => hookLine([...command.split(' '), ...flags]);

	const addRequired = (text: string, [key, value]: [string, unknown]) =>
		valueAt(text, [key]) === undefined ? setAt(text, [key], value) : text;
	const addMissing = (text: string, {event, hook, seconds}: HookTable['events'][number]) => {
		const command = `hook ${hook}`;
		if (ownHooks(text).some(own => own.event === event && own.command === command)) return text;
		const end = listOf(valueAt(text, ['hooks', event])).length;
		return setAt(text, ['hooks', event, end], entry(lineOf(command), seconds, hook));
	};
	const updated = (own: OwnHook) => {
		const start = isDeliberate(own) && /^(?:& )?(?:'[^']*'|"[^"]*"|[^'"])+?(?=\s+(?:hook\s|--))/.exec(own.line)?.[0];
		if (!start) return lineOf(own.command);
		const isSameStore = (own.dir && expanded(own.dir)) === ownCall(['ctx', ...flags])?.dir;
		return isSameStore && own.declinesRecall === declinesRecall
			? own.line
			: `${start} ${own.command} ${shellLine(flags)}`;
	};
	const update = (text: string, own: OwnHook) => setAt(text, [...own.path, 'command'], updated(own));
	const remove = (text: string, {path}: OwnHook) => {
		const isLastOfGroup = path.length > 3 && listOf(valueAt(text, path.slice(0, -1))).length === 1;
		// A group without handlers is not valid, whatever else it says.
		return removeAt(text, isLastOfGroup ? path.slice(0, -2) : path);
	};
	return {
		entries: text => ownHooks(text).map(({event, line}) => `${event} hook: ${line}`),
		add(text) {
			const unwanted = ownHooks(text).filter(({command}) => declinesRecall && command === 'hook prompt');
			const rest = unwanted.reduceRight(remove, text);
			return wanted.reduce(
				addMissing,
				Object.entries(required).reduce(addRequired, ownHooks(rest).reduce(update, rest)),
			);
		},
		remove: text => ownHooks(text).reduceRight(remove, text),
	};
}

/** A plugin's first line tells that it is ours, and what it runs. */
const pluginHead = '// Written by `ctx connect`. It runs ';

const pluginWords = (text: string): string[] | null =>
	text.startsWith(pluginHead) ? JSON.parse(text.slice(pluginHead.length).split('\n', 1)[0] ?? '') : null;

function pluginPart({script}: Plugin, flags: string[]): Part {
	const wordsFor = (hook: HookName) => [...programWords(), 'hook', hook, ...flags];
	return {
		entries(text) {
			const words = pluginWords(text);
			return words ? [`Plugin: ${shellLine(words)}`] : [];
		},
		add(text) {
			if (text !== '' && !pluginWords(text)) throw new Error('it is not a plugin that ctx wrote');
			return `${pluginHead}${JSON.stringify(wordsFor('start'))}\n${script(wordsFor, !flags.includes(noRecall))}`;
		},
		remove: text => (pluginWords(text) ? '' : text),
	};
}

/** `flags` follow each command. */
export const hooksPart = (installed: HookTable | Plugin, flags: string[]): Part =>
	'script' in installed ? pluginPart(installed, flags) : tablePart(installed, flags);

/** How the hooks in this text start ctx. One call stands for all of a plugin's. */
export function hookCallsIn(installed: HookTable | Plugin, text: string): OwnCall[] {
	if ('script' in installed) return [ownCall(pluginWords(text) ?? []) ?? []].flat();
	return text.includes('hook ') ? ownHooks(text) : [];
}
