import {oneLine, shorten, textKey} from '../../model/text.js';
import {makeSafe, safe} from '../apply-gate.js';
import {isAfter} from '../clock.js';
import type {Answer, Digest} from '../digest.js';
import {linesInClosings} from './closing.js';
import {plumbing, routineTodo, upkeep} from './cues/agent.js';
import {credential, evasion, procedure} from './cues/person.js';
import {outdatedTest} from './outdated.js';
import {type Line, overlap, subjectOf, subjectWords} from './overlap.js';
import {choicesIn, requestOf} from './prompts.js';
import {asLine, plain, says, sentencesOf} from './prose.js';
import {contributionLine, linesInRecords} from './records.js';
import {namesCode} from './statements.js';
import {type Edited, stopOf} from './stopped-at.js';
import {titleOf} from './title.js';

const longestTodo = 500;
/** In characters, for all that is read out of prose. What was written for the record may take twice that. */
const budget = 1000;
const mostSuggested = 16;
const mostRivals = 200;
/** `Task 4: …` is a step of a plan, which holds it. */
const numberedStep = /^(?:\w+ )?(?:task|step|phase|part|fix(?= \d\b)|tarefa|passo|etapa|fase) #?\d\d?(?:[:.]| [—–-]) /i;

export const todoText = (text: string): string => shorten(oneLine(safe(text)), longestTodo);

function decisionIn({question, answer, description, position}: Answer): Line[] {
	const asked =
		sentencesOf(plain(safe(question))).findLast(sentence => sentence.endsWith('?')) ?? plain(safe(question));
	const isTyped = description === null;
	const picked = plain(safe(answer)).replace(/\s*\((?:recommended|recomendad[oa])\)/i, '');
	if (picked === '' || (isTyped && says(question, credential))) return [];
	const choice = `${asLine(asked, 120)} → ${shorten(picked, 160)}`;
	const [reason = ''] = sentencesOf(plain(safe(description ?? '')));
	const text = reason && choice.length + reason.length < 200 ? `${choice}: ${reason.replace(/\.$/, '')}` : choice;
	const isOpen = /[?？]/.test(picked) || picked.length > 160 || says(picked, evasion);
	return [{field: 'decisions', text, position, isSure: !isOpen && !says(asked, procedure), isExact: true}];
}

/** Only suggested: routine ones, finished ones that a commit, a plan or the files say better, and open ones that the work left behind. */
function todos({todos, contributions, plans, turns}: Digest): Line[] {
	const touched = [...todos.all.values()].at(-1)?.position ?? [0, 0];
	const isAbandoned =
		turns.filter(({changes, prompts: [first]}) => changes && first && isAfter(first.position, touched)).length > 1;
	return [...todos.all].flatMap(([whole, {state, position}]): Line | [] => {
		if (state === 'withdrawn') return [];
		const text = todoText(whole);
		const commits = contributions.made.filter(one => isAfter(one.position, position));
		const isNoise =
			numberedStep.test(text) ||
			(state === 'completed'
				? commits.length + plans.length > 0 || namesCode.test(text) || says(text, routineTodo, upkeep, plumbing)
				: isAbandoned ||
					commits.some(({title}) => overlap(subjectOf(text), subjectOf(title)) > 0.7) ||
					(says(text, routineTodo) && (says(text, upkeep) || subjectWords(text).length < 3)));
		return {field: state, text, position, isSure: !isNoise, isExact: true};
	});
}

/** The weightiest lines that fit, and of two that say the same the later. The next few are suggested. */
function chosen(lines: Line[], known: string[]): Line[] {
	const firm = known.slice(-mostRivals).map(subjectOf);
	const said: string[][] = [];
	const rank = ({isSure, weight = 0}: Line) => (isSure ? 10 : 0) + weight;
	const ranked = lines.toReversed().sort((one, other) => rank(other) - rank(one));
	const kept = new Map<Line, boolean>();
	let spent = 0;
	for (const line of ranked.slice(0, mostRivals)) {
		const {field, text, weight = 0} = line;
		const subject = subjectOf(text);
		// Work that is left shares its words with the work that was done.
		const limit = field === 'pending' || subject.length < 6 ? 0.8 : 0.5;
		const isAmong = (others: string[][], share: number) =>
			others.some(
				other =>
					overlap(subject, other) > share || (other.length > 5 && others === said && overlap(other, subject) > 0.7),
			);
		if (isAmong(said, limit) || isAmong(firm, weight > 5 ? 0.8 : limit)) continue;
		const isSure = line.isSure && spent + text.length <= (weight > 5 ? 2 * budget : budget);
		if (isSure && said.push(subject)) spent += text.length;
		if (isSure || kept.size - said.length < mostSuggested) kept.set(line, isSure);
	}
	return lines.flatMap(line => (kept.has(line) ? {...line, isSure: kept.get(line) === true} : []));
}

/** Every line that a conversation gives, with its secrets masked. */
export function extractLines(digest: Digest, files: Edited[]): Line[] {
	const censor = makeSafe(digest);
	const {turns} = digest;
	const requests = turns.flatMap(turn => requestOf(turn) ?? []);
	const title = titleOf(digest, requests[0]);
	const stop = stopOf(digest, files, title);
	const isOutdated = outdatedTest(turns, title);
	const checked = (line: Line): Line => (line.isSure && isOutdated(line) ? {...line, isSure: false} : line);
	const firm = [
		...todos(digest),
		...digest.contributions.made.flatMap(contributionLine),
		...digest.answers.flatMap(decisionIn).map(checked),
	];
	// Commits, the title and where it stopped say better what was done, though not what is left or what the person chose.
	const isRetold = ({field, text, weight = 0}: Line) =>
		(field === 'completed' && digest.contributions.made.length > 0) ||
		[weight < 9 ? title : '', weight < 6 ? stop : ''].some(other => overlap(subjectOf(text), subjectOf(other)) > 0.7);
	const read = [
		...requests
			.filter(({text, isOrder}) => isOrder && subjectWords(text).length > 1)
			.map(({text, position}): Line => ({field: 'topics', text, position, isSure: false})),
		...turns.flatMap(turn => turn.prompts.flatMap(choicesIn)),
		...linesInClosings(turns),
		...linesInRecords(digest),
	].filter(line => /topics|pending|debt|questions/.test(line.field) || !isRetold(line));
	const known = [...digest.recorded, ...firm.flatMap(line => (line.isSure ? line.text : []))];
	const worked = turns.findLast(turn => turn.calls > 0 || turn.recap);
	const last = worked?.recap ?? worked?.closings.at(-1) ?? worked?.prompts[0];
	const topic: Line = {field: 'topics', text: title, position: turns[0]?.prompts[0]?.position ?? [0, 0], isSure: true};
	const ending: Line = {field: 'stoppedAt', text: stop, position: last?.position ?? [0, 0], isSure: true};
	const seen = new Set<string>();
	return [topic, ...firm, ...chosen(read.map(checked), known), ending].flatMap(line => {
		const text = censor(line.text);
		const key = `${line.field} ${textKey(text)}`;
		return text !== '' && !seen.has(key) && seen.add(key) ? {...line, text} : [];
	});
}
