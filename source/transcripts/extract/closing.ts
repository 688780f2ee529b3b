import type {Turn} from '../digest.js';
import * as cues from './cues/agent.js';
import {choice, hedge} from './cues/common.js';
import {type Line, type ListField, subjectWords} from './overlap.js';
import {complains} from './prompts.js';
import {type Passage, passagesOf, says, withoutCode} from './prose.js';
import {lineOf, namesCode, type Statement, standsAlone, substanceOf, tellsFault, told} from './statements.js';

// What the agent said when it stopped.

/** An item's number, or a place in a file. */
const locator = /^\d+\. |^(?:\S+:\d\S*|Lines? \d+)(?::| [—–-]) | \((?:lines? |\S+:)\d[\d, -]*`?\)/g;

function isReport(sentence: string): boolean {
	const prose = withoutCode(sentence);
	const isDone = says(prose, cues.deed, cues.behaviour) || says(prose.replace(/^.{1,60}?(?::| [—–-]) /, ''), cues.deed);
	return isDone && standsAlone(sentence, 3) && subjectWords(prose).length > 1 && !says(prose, choice);
}

/** The sentences of a turn's last reply that say what was done, or how things work now. */
export function reportsOf({closings}: Turn): string[] {
	const passages = passagesOf(closings.at(-1)?.text ?? '').filter(
		one => one.depth < 2 && !/^before/i.test(one.heading),
	);
	const reports = passages
		.slice(0, 16)
		.sort((one, other) => one.depth - other.depth)
		.flatMap(({text}) => substanceOf(text.replace(/ that \w+:$/, '')))
		.map(one => lineOf([one.replace(locator, '')], 220))
		.filter(isReport);
	const own = reports.filter(one => !says(one, cues.upkeep));
	return [...new Set(own.length > 0 ? own : reports)];
}

/** The paragraphs in the report of a change that give a reason, or say how a named thing works now. Its lists only name edits. */
const outcomesIn = (passages: Passage[]): Statement[] =>
	passages.flatMap(({text: whole, depth}) => {
		const sentences = depth === 0 ? substanceOf(whole) : [];
		const [first = '', text] = [sentences[0], lineOf(sentences)];
		if (!standsAlone(text, 4) || !namesCode.test(first) || says(first, cues.upkeep, /^\d|\blines? \d/)) return [];
		if (says(text, cues.reason)) return {field: tellsFault(text) ? 'errors' : 'decisions', text};
		const isNews = says(first, /^(?:now |the |agora |[oa] )?`.*[^:]$/) && says(first, cues.contrast, cues.behaviour);
		return isNews ? {field: 'completed', text} : [];
	});

/** Those of a pull request's test plan are for its reviewer. */
const withBoxesAsTodos = (reply: string) =>
	/test plan/i.test(reply) ? reply : reply.replace(/^[-*] \[ \] /gm, '- Todo: ');

export function linesInClosings(turns: Turn[]): Line[] {
	const lines = turns.flatMap((turn, index): Line[] => {
		const {text = '', position = [0, 0]} = turn.closings.at(-1) ?? {};
		const isDisputed = turns[index + 1]?.prompts.slice(0, 1).some(complains) ?? false;
		const sofar = turns.slice(0, index + 1);
		// Without a look, a cause is only talk. So are the steps of work that has not begun.
		const holds: Partial<Record<ListField, boolean>> = {
			decisions: turn.changes > 0,
			findings: sofar.some(({calls}) => calls > 0),
			debt: turn.calls > 0,
			pending: turn.changes > 0 || (index === turns.length - 1 && sofar.some(({changes}) => changes > 0)),
			questions: index === turns.length - 1 && turn.calls > 0,
		};
		const passages = passagesOf(withBoxesAsTodos(text));
		const stated = passages
			.flatMap(told)
			.filter(({field}) => holds[field])
			.map(one => ({...one, weight: one.isTentative || says(withoutCode(one.text), hedge, cues.slip) ? 0 : 6}));
		const found = [...stated, ...outcomesIn(turn.edits > 0 ? passages : []).map(one => ({...one, weight: 5}))];
		return found.map(line => ({...line, position, isSure: line.weight > 0 && !isDisputed}));
	});
	// An earlier cause has often been refuted or put better since.
	const earlier = lines.filter(({field, isSure}) => field === 'findings' && isSure).slice(0, -2);
	return lines.map(line => (earlier.includes(line) ? {...line, isSure: false} : line));
}
