import type {Said} from './conversation.js';
import * as cues from './cues.js';
import {type Line, type LineField, subjectWords} from './lines.js';
import {asLine, folded, type Passage, passagesOf, sentencesOf} from './prose.js';

// What the agent said when it stopped.

export type Setting = {
	/** Whether the turn looked at anything, and whether it changed anything. Without that, words are only talk. */
	didLook: boolean;
	didChange: boolean;
	/** Next steps and questions from earlier in the conversation have mostly been dealt with. */
	isLast: boolean;
};

type Found = {field: LineField; sentence: string; isStated: boolean};

const sectionOf = (heading: string) => {
	const cue = folded(heading).replace(/^[\d.\s]+|[\s:.]+$/g, '');
	return cues.sectionCues.find(([, pattern]) => pattern.test(cue))?.[0];
};

/** `Use a queue. It absorbs bursts.` is one thought, where the first sentence is only a label. */
function opening(text: string): string {
	const [first = '', second] = sentencesOf(text);
	return second && first.length < 40 ? `${first.replace(/\.$/, ':')} ${second}` : first;
}

/** What a heading or a label announces. */
function announced({text, heading, isFirst, depth}: Passage): Found | undefined {
	const [, label = '', rest = ''] = /^([^:`]{3,40}): (.+)/.exec(text) ?? [];
	const labelled = depth < 2 && sectionOf(label);
	if (labelled) return {field: labelled, sentence: opening(rest), isStated: true};
	const field = sectionOf(heading);
	const isLeadIn = text.endsWith(':') && sentencesOf(text).length === 1;
	if (!field || isLeadIn || !(depth === 1 || (depth === 0 && isFirst))) return;
	const question = field === 'questions' ? sentencesOf(text).find(sentence => sentence.endsWith('?')) : undefined;
	const isOptional = /suggest|optional|possible|opciona|sugest/.test(folded(heading));
	return {field, sentence: question ?? opening(text), isStated: !isOptional};
}

/** What a sentence gives away by its own words. */
function told(sentence: string, before: string): Found | undefined {
	const cue = folded(sentence);
	const found = (field: LineField, isStated = true) => ({field, sentence, isStated});
	if (sentence.endsWith('?')) return found('questions', /\b(?:should|deve(?:mos|ria|m)?)\b/.test(cue));
	if (cues.fix.test(cue) || cues.bareFix.test(folded(before)))
		return found('errors', cues.fix.test(cue) || /fail|error|bug|cause|falh|erro|causa/.test(cue));
	if (cues.agentsChoice.test(cue) && !cues.undecided.test(cue)) return found('decisions');
	if (cues.cause.test(cue)) return found('findings');
	if (/^(?:we |you )?still needs? to|^(?:the )?next step is|^(?:ainda )?falta |^o proximo passo e/.test(cue))
		return found('pending');
	if (cues.shortcut.test(cue)) return found('debt', false);
}

function foundIn(passage: Passage): Found[] {
	const own = announced(passage);
	const sentences = sentencesOf(passage.text.replace(/^(?:note|nota|obs):\s*/i, ''));
	return own ? [own] : sentences.flatMap((sentence, index) => told(sentence, sentences[index - 1] ?? '') ?? []);
}

function isSure({field, sentence, isStated}: Found, {didLook, didChange}: Setting, isUnresolved: boolean): boolean {
	const cue = folded(sentence);
	if (!isStated || cues.offer.test(cue)) return false;
	if (field === 'questions') return true;
	if (field === 'pending') return didChange && !cues.tryOut.test(cue) && !cues.hedge.test(cue);
	if (field === 'errors') return didChange && !isUnresolved;
	if (field === 'debt') return didChange;
	return !cues.hedge.test(cue) && (field === 'decisions' || didLook);
}

export function linesInClosing({text, mark}: Said, setting: Setting): Line[] {
	const [own = ''] = text.split(/^# Briefing/m);
	const isUnresolved = cues.unresolved.test(folded(own));
	return passagesOf(own)
		.flatMap(foundIn)
		.filter(({field, sentence}) => {
			const cue = folded(sentence);
			if (field === 'questions' && cues.offer.test(cue)) return false;
			if ((field === 'questions' || field === 'pending') && !setting.isLast) return false;
			const fewestWords = field === 'pending' ? 1 : 3;
			const subject = subjectWords(cue.replace(cues.fix, ''));
			return subject.length >= fewestWords && !cues.pointsBack.test(cue) && !cues.nothing.test(cue);
		})
		.map(found => ({
			field: found.field,
			text: asLine(found.sentence),
			mark,
			isSure: isSure(found, setting, isUnresolved),
		}));
}
