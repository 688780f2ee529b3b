import {isRecord} from '../formats/config.js';
import {errorMessage, Refusal} from '../model/errors.js';
import {Gate} from '../model/gate.js';
import {linesIn, type Notes} from '../model/line-origins.js';
import {oneLine, quoted, shorten, textKey} from '../model/text.js';
import {wideAt} from './request.js';
import type {Subject} from './subject.js';

// An answer is data from a model that read untrusted text. Nothing of it is used that this file has not checked.

const noteLists = ['decisions', 'findings', 'errors', 'pending', 'questions', 'debt'] as const;

const longest = {title: 100, line: 400, answer: 1_000_000};
const mostLines = 20;
const mostConventions = 3;

const object = (properties: Record<string, object>) => ({
	type: 'object',
	properties,
	required: Object.keys(properties),
	additionalProperties: false,
});
const listOf = (field: string) => ({
	type: 'array',
	items: object({[field]: {type: 'string'}, turn: {type: 'integer'}}),
});

/** Some providers take only a schema that requires every field. */
export const answerSchema = object({
	title: {type: 'string'},
	stoppedAt: {type: 'string'},
	...Object.fromEntries([...noteLists, 'conventions'].map(name => [name, listOf('text')])),
	finished: listOf('id'),
	replaced: listOf('id'),
});

export type Cited = {text: string; turn: number};

/** What is left of an answer once it is checked. */
export type Answer = {
	notes: Notes;
	/** These three are only ever offered. */
	conventions: Cited[];
	finished: Cited[];
	replaced: Cited[];
	/** How many lines did not pass. */
	dropped: number;
	/** The last one that the model was told of. */
	lastTurn: number;
};

const fieldNames = Object.keys(answerSchema.properties);

/** The object between the outermost braces, or what is wrong with it. */
function objectIn(text: string): Record<string, unknown> | string {
	const [start, end] = [text.indexOf('{'), text.lastIndexOf('}')];
	if (start === -1) return `it begins ${quoted(new Gate().pass(text))}`;
	try {
		return JSON.parse(text.slice(start, end > start ? end + 1 : undefined));
	} catch (error) {
		return new Gate().pass(errorMessage(error));
	}
}

/** A model without a schema may put a fence or a few words around its JSON. */
function parse(text: string): Record<string, unknown> {
	if (text.trim() === '') throw new Refusal('The answer is empty, so nothing was changed.');
	if (text.length > longest.answer) throw new Refusal('The answer is over 1 MB, so nothing was changed.');
	const tries = [text, ...text.split(/^```.*$/m).reverse()].map(objectIn);
	const json = tries.find(one => typeof one !== 'string');
	if (!json) throw new Refusal(`The answer is not a whole JSON object, so nothing was changed: ${tries[0]}.`);
	if (!fieldNames.some(name => name in json))
		throw new Refusal(`The answer has none of the fields ${fieldNames.join(', ')}, so nothing was changed.`);
	return json;
}

/** Throws a Refusal if nothing of it can be used. */
export function checkAnswer(text: string, subject: Subject): Answer {
	const json = parse(text);
	const gate = new Gate();
	// A secret that one line gives away as such may stand bare in another.
	const values = Object.values(json).flat();
	for (const value of values.flatMap(one => (isRecord(one) ? Object.values(one) : [one])))
		if (typeof value === 'string') gate.learn(value);
	const clean = (value: unknown, length = longest.line) => {
		const line = typeof value === 'string' ? oneLine(gate.pass(value.replaceAll(wideAt, '@'))) : '';
		return /[\p{L}\p{N}]/u.test(line) ? shorten(line, length) : '';
	};
	const turns = new Set(subject.turns.map(({number}) => number));
	const said = new Set<string>();
	let dropped = 0;

	function cited(name: string, textOf: (item: Record<string, unknown>) => string | undefined, most = mostLines) {
		const items = [json[name] ?? []].flat();
		const lines: Cited[] = [];
		for (const item of items.filter(isRecord)) {
			const turn = typeof item.turn === 'string' ? Number(item.turn) : item.turn;
			if (typeof turn !== 'number' || !turns.has(turn) || lines.length === most) continue;
			const line = textOf(item);
			if (line && !lines.some(({text}) => textKey(text) === textKey(line))) lines.push({text: line, turn});
		}
		dropped += items.length - lines.length;
		return lines;
	}
	const unsaid = ({text}: Record<string, unknown>) => {
		const line = clean(text);
		return said.size < said.add(textKey(line)).size ? line : '';
	};
	const among = (known: Array<{id: string; text: string}>) => (item: Record<string, unknown>) =>
		known.find(({id, text}) => id === item.id || textKey(text) === textKey(clean(item.text)))?.text;

	const title = clean(json.title, longest.title);
	const notes: Notes = {topics: title ? [title] : [], stoppedAt: clean(json.stoppedAt) || null};
	for (const name of noteLists) {
		const lines = cited(name, unsaid).map(({text}) => text);
		if (name === 'pending') notes.pending = lines.map(text => ({text, priority: null, state: 'open', followUp: true}));
		else notes[name] = lines;
	}
	// A title alone must not take the place of the rules' lines, if those that came with it were all made up.
	const isUnfounded = dropped > 0 && noteLists.every(name => !notes[name]?.length);
	const offered = {
		conventions: cited('conventions', item => clean(item.text), mostConventions),
		finished: cited('finished', among(subject.tasks)),
		replaced: cited('replaced', among(subject.decisions)),
	};
	if (isUnfounded || linesIn(notes).length + Object.values(offered).flat().length === 0)
		throw new Refusal(
			`${dropped > 0 ? 'No line of the answer has a text and the number of a real turn' : 'The answer holds no notes'}, so nothing was changed.`,
		);
	return {notes, ...offered, dropped, lastTurn: subject.turns.at(-1)?.number ?? 0};
}
