import {commitLine} from '../../model/commits.js';
import {shorten} from '../../model/text.js';
import type {Contribution} from '../contributions.js';
import type {Digest, Said} from '../digest.js';
import * as cues from './cues/agent.js';
import {choice, pointsBack, workVerb} from './cues/common.js';
import {type Line, subjectWords} from './overlap.js';
import {asLine, isPortuguese, type Passage, passagesOf, plain, says, sentencesOf} from './prose.js';
import {isBackground, lineOf, type Statement, tellsFault, told} from './statements.js';

// What the agent wrote for the record: commits, pull requests, plans and memory files.

const trailer = /^(?:[\w-]+-(?:by|id): .*|\W*Generated with \[?\w.*|(?:close|fixe|resolve|ref)s:? \S*\d+)$/gim;

export const planTitle = (plan: string): string =>
	plain(/^\s*#+ +(.+)/.exec(plan)?.[1] ?? '').replace(
		/^(?:(?:implementation )?plan|plano)(?:\s*[:—–-]\s*|$)|(?: [—–-])? (?:implementation )?plan$/gi,
		'',
	);

/** Those that were approved, else the last that was proposed, which another session may carry out. */
export const plansOf = ({plans, turns}: Digest): Said[] =>
	plans.length > 0 ? plans : turns.flatMap(turn => turn.proposal ?? []).slice(-1);

export function contributionLine({kind, title, ref, position}: Contribution): Line[] {
	const [isCommit, subject] = [kind === 'commit', shorten(title, 160)];
	const text = isCommit
		? commitLine({kind: 'commit', title: subject, hash: ref?.slice(0, 7) ?? null, url: null})
		: commitLine({kind: 'pull-request', title: subject, hash: null, url: ref});
	return title || (ref && !isCommit) ? [{field: 'completed', text, position, isSure: true, isExact: true}] : [];
}

/** The paragraph that explains a piece of work, or the points of its summary that give a cause or a reason. */
function explanation(passages: Passage[], title: string): Statement[] {
	const opening = passages.filter(passage => isBackground(passage) && passage.depth < 2);
	return opening.slice(0, opening[0]?.depth === 0 ? 1 : 3).flatMap(({text: whole, depth}): Statement | [] => {
		const sentences = sentencesOf(whole);
		const needsTitle = says(whole, pointsBack, /^(?:the \w+ (?:was|were)|instead|allows|previously|currently)\b/);
		const text = lineOf(needsTitle && title ? [`${title}: ${sentences[0]}`, ...sentences.slice(1)] : sentences);
		if (subjectWords(text).length < 5 || says(text, pointsBack) || sentences[0]?.endsWith(':')) return [];
		if (depth > 0 && says(text, cues.upkeep)) return [];
		if (tellsFault(text)) return {field: 'errors', text};
		return {field: says(text, cues.reason, cues.contrast, choice) ? 'decisions' : 'completed', text};
	});
}

export const subjectLine = (title: string): string => asLine(title.replace(/^\w+(?:\(.*?\))?!?: /, ''));

function linesInBody({title, body = '', position}: Contribution): Line[] {
	const passages = passagesOf(body.replace(trailer, ''));
	const left = passages.flatMap(told).filter(one => !/findings|questions/.test(one.field));
	const isMinor = says(title, cues.upkeep) && !title.startsWith('Merge ');
	// What only says what changed adds little to the subject.
	const isSure = ({field, isTentative}: Statement) =>
		!isTentative && field !== 'completed' && !(field === 'decisions' && isMinor);
	const all = [...left, ...explanation(passages, subjectLine(title))];
	return all.map(one => ({...one, position, weight: 8, isSure: isSure(one)}));
}

/** Why the work was planned. Its steps and choices are in the kept conversation, and may not have been carried out. */
function linesInPlan({text, position}: Said, wasBegun: boolean): Line[] {
	const title = planTitle(text);
	const passages = passagesOf(text).map(one => (title && one.heading.includes(title) ? {...one, heading: ''} : one));
	const [why] = explanation(passages, '');
	// An aim repeats the title.
	if (!why || says(why.text, workVerb)) return [];
	const isPast = wasBegun && says(why.text, /\b(?:current(?:ly)?|right now|today|atual(?:mente)?|hoje)\b/);
	const lead = isPast ? (isPortuguese(why.text) ? 'Antes deste trabalho: ' : 'Before this work: ') : '';
	return [
		{
			field: 'findings',
			text: lead + asLine(why.text.replace(isPast ? /^Currently,? / : '', ''), 360),
			position,
			weight: 7,
			isSure: true,
		},
	];
}

/** A memory file's description, else its first paragraph. An index of such files and notes on the person are passed over. */
function linesInMemory({text, position}: Said): Line[] {
	const [, head = '', body = text] = /^---\n([\s\S]*?)\n---\n([\s\S]*)/.exec(text) ?? [];
	const said = /^description: "?(.+?)"?$/m.exec(head)?.[1] ?? passagesOf(body.replace(/^\W*\[.*\]\(.*/gm, ''))[0]?.text;
	const line = lineOf(sentencesOf(plain(said ?? '')));
	if (/type: user/.test(head) || subjectWords(line).length < (head ? 2 : 4)) return [];
	const field = /type: feedback/.test(head) ? 'decisions' : 'findings';
	return [{field, text: line, position, weight: 9, isSure: true}];
}

export const linesInRecords = (digest: Digest): Line[] => [
	...plansOf(digest).flatMap(plan => linesInPlan(plan, digest.plans.length > 0)),
	...digest.contributions.made.slice(-50).flatMap(linesInBody),
	...digest.turns.flatMap(turn => turn.memories.flatMap(linesInMemory)),
];
