import * as cues from './cues/agent.js';
import {assent, choice, doubt, pointsAround, pointsBack, workVerb} from './cues/common.js';
import {type ListField, subjectWords} from './overlap.js';
import {asLine, folded, longestLine, type Passage, says, sentencesOf, withoutSpeaker} from './prose.js';

// What an agent's prose states, wherever it was written.

export type Statement = {field: ListField; text: string; isTentative?: boolean};

const preamble =
	/^(?:the (?:\w+ )?(?:cause|problem|issue|bug)(?::| (?:is|was) that)|o (?:problema|erro) (?:é|era) que) /i;

export const namesCode = /`[^`]+`|\w[a-z][A-Z_]\w|--\w|\w\.[a-z]{2,4}\b|[a-z]_[a-z]/;

const headingCue = (heading: string) => folded(heading).replace(/^[\d.\s]+|[\s:.]+$/g, '');
export const isBackground = ({heading}: Passage): boolean =>
	heading === '' || cues.background.test(headingCue(heading));

function sectionOf(heading: string) {
	const form = headingCue(heading);
	return cues.sections.find(([, cue]) => cue.test(form))?.[0];
}

/** A fault that is only given as the reason for a choice does not count. */
export const tellsFault = (text: string): boolean =>
	says(text, cues.cause) || says(text.split(/, (?:because|since|porque|pois) /)[0] ?? '', cues.pastFault);

/** What ends in a colon may be finished only by a list or by code. */
const breaksOff = (sentence: string) =>
	sentence.endsWith(':') &&
	(says(
		sentence,
		/(?:^| )(?:\w{1,4}|\w+ing|which|because|porque|(?:now|that|(?:\w+ed|now) (?:two|three|both)) \w+):$/,
	) ||
		(subjectWords(sentence).length < 5 && !says(sentence, cues.deed, cues.behaviour)));

/** A passage's sentences, without those that ask, agree or report on checks. */
export const substanceOf = (text: string): string[] =>
	sentencesOf(text.replace(assent, '')).filter(
		one => subjectWords(one).length > 1 && !says(one, cues.routine, /\?$/) && !breaksOff(one),
	);

/** As many whole sentences as fit a line. */
export function lineOf(sentences: string[], length = longestLine): string {
	let text = withoutSpeaker(sentences[0] ?? '').replace(preamble, '');
	for (const next of sentences.slice(1)) {
		if (text.length + next.length >= length || next.endsWith(':') || says(next, cues.offer)) break;
		text += /[。？！]$/.test(text) ? next : ` ${next}`;
	}
	return asLine(text, length);
}

/** Whether it would mean something to a reader who has not seen the conversation. */
export function standsAlone(text: string, fewestWords: number): boolean {
	const [first = ''] = sentencesOf(text);
	if (says(first, pointsBack, cues.offer, doubt)) return false;
	return subjectWords(text).length >= (says(first, pointsAround) ? 7 : fewestWords);
}

/** What a heading or a label announces. */
function announced({text, heading, isFirst, depth}: Passage): Statement[] {
	const [, label = '', rest = ''] = /^([^:`]{3,40}): (.+)/.exec(text) ?? [];
	const labelled = sectionOf(label);
	const field = labelled ?? sectionOf(heading);
	const isListed = labelled ? depth < 2 : depth === 0 ? isFirst : depth === 1 && field !== 'findings';
	if (!field || !isListed) return [];
	const sentences = sentencesOf(labelled ? rest : text);
	const line = lineOf(sentences, field === 'pending' ? 200 : longestLine);
	if (sentences[0]?.endsWith(':')) return [];
	// What to do next is mostly to try it out, which is stale by the next session.
	const isWork = says(line, workVerb, /\bproduc(?:tion|ao)/);
	const isTentative = says(labelled ? label : heading, isWork ? /^\w+ next/ : /next|proximo/);
	if (isTentative && says(line, cues.routineTodo)) return [];
	// A label with a remark, such as "No banner — too loud", leans on the rest of the reply.
	if (field === 'decisions' && / [—–-] /.test(line) && !says(line, cues.reason)) return [];
	return standsAlone(line, field === 'pending' ? 2 : 3) ? [{field, text: line, isTentative}] : [];
}

const fields = [
	['decisions', choice],
	['findings', cues.cause],
	['debt', /\b(?:still (?:fail|broken)|ainda falha|continuam? falhando)(?!.* as (?:\w+ should|expected|intended))/],
	['pending', cues.nextStep],
] as const;

/** What a passage gives away by its own words. */
export function told(passage: Passage): Statement[] {
	const own = announced(passage);
	if (own.some(one => !one.isTentative) || passage.depth > 1) return own;
	const cued = sentencesOf(passage.text.replace(assent, '')).flatMap(sentence => {
		const field = fields.find(([, cue]) => says(sentence, cue))?.[0];
		const text = field && !/[:?]$/.test(sentence) ? lineOf([sentence]) : '';
		return field && standsAlone(text, field === 'pending' ? 2 : 4) ? {field, text} : [];
	});
	return cued.length > 0 ? cued : own;
}
