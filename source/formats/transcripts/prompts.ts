import type {Said, Turn} from './conversation.js';
import * as cues from './cues.js';
import {type Line, subjectWords} from './lines.js';
import {asLine, bullet, folded, plain, proseLines, sentencesOf} from './prose.js';

// What the person said. A prompt is often a few words of their own around something pasted.

const machineLine =
	/^(?:\s{4}|\t|\s*[<>{}[\]|$❯#@/*+=-]|\s*\d+[:→\t]|\s*at \S+ \(|\S*(?:error|warning|exception|fatal)\S*:|Traceback|\S+:\d+|\d{4}[-/]\d\d|\w+=\S|(?:import|const|def|npm|npx|gh|curl|sudo|docker) \S+ ?\W)|[\\{};]\s*$|<<|^\S+ --\w/i;
const attachmentMark = /\[(?:Image|Pasted text) #\d+[^\]]*\]/g;
const taggedBlock = /<([a-z][\w-]*)(?: [^<>]*)?>\s*\n[\s\S]*?(?:<\/\1>|$)/gi;
const longestOwnPrompt = 1500;
const longestTopic = 140;

/** The sentences that the person wrote themselves. */
export function ownSentences(prompt: string): string[] {
	const [beforeBriefing = ''] = prompt.split(/^# Briefing/m);
	const lines = proseLines(beforeBriefing.replace(taggedBlock, '').replace(attachmentMark, '').trim());
	const own: string[] = [];
	let isPasting = false;
	for (const [index, line] of lines.entries()) {
		const heading = index === 0 ? /^#+ +(.+)/.exec(line)?.[1] : undefined;
		if (line.trim() === '' && own.length > 0 && prompt.length > longestOwnPrompt) break;
		if (line.trim() === '' || bullet.test(line)) continue;
		if (heading) return [plain(heading)];
		if (machineLine.test(line) && !/^(?:@|\*\*)\w/.test(line)) {
			// Where a paste ends cannot be told, but a short last line after a gap is the person again.
			isPasting = true;
			if (own.length > 0) break;
		} else if (!isPasting || (index === lines.length - 1 && lines[index - 1] === '')) {
			// A line that was wrapped goes on in lower case.
			const isWrapped = /^[a-z]/.test(line) && /^.{60,}[\w,]$/.test(lines[index - 1] ?? '');
			own.push(isWrapped ? `${own.pop() ?? ''} ${line}` : line);
			const introducesPaste = /:\s*$/.test(line) && !bullet.test(lines.slice(index + 1).find(Boolean) ?? '');
			if (introducesPaste) break;
		}
	}
	return own.flatMap(line => sentencesOf(plain(line)));
}

/** A sentence without its courtesies, the housekeeping before it and the log after it. */
function requestIn(sentence: string): string {
	const clauses = sentence.split(/(?:,| and| e) (?=(?:then|depois) )/i).map(clause => clause.replace(cues.filler, ''));
	const [first = '', second] = clauses;
	const request = second && cues.chore.test(folded(first)) ? second : sentence.replace(cues.filler, '');
	const bare = request
		.replace(/: (?:\d{4}[-/]\d\d|[{[]).*/, '')
		.replace(/,? (?:please|por favor)\W*$|\s*\(please [^()]*\)/i, '');
	return cues.workVerb.test(folded(bare)) ? bare.replace(/\?+$/, '') : bare;
}

const isChoice = (sentence: string) =>
	cues.personsChoice.test(folded(sentence)) && !cues.undecided.test(folded(sentence)) && !sentence.endsWith('?');

/** An issue's address, number or key. */
export const reference =
	/\bhttps?:\/\/\S+\/(?:issues?|pull|browse|merge_requests)\/[\w-]+|#\d+|\b[A-Z][A-Z\d]+-\d+\b|(?<=\b(?:issue|ticket|bead|task|story|epic|tarefa) )[\w-]*\d[\w.-]*\b/;

export type Request = Said & {
	/** It begins with a verb such as "add" or "fix". */
	isOrder: boolean;
	/** It only names an issue, or says little more than "fix it". */
	isVague: boolean;
	isHedged: boolean;
	turn: Turn;
};

/** What a turn's prompt asked for, unless it only steered. */
export function requestOf(turn: Turn): Request | undefined {
	const [prompt] = turn.prompts;
	if (!prompt) return;
	const requests = ownSentences(prompt.text)
		.slice(0, 4)
		.filter(sentence => !isChoice(sentence))
		.map(requestIn)
		.flatMap((request): Request | [] => {
			const cue = folded(request);
			const hasReference = reference.test(request);
			const words = subjectWords(request.replace(reference, '')).length;
			const isOrder = cues.workVerb.test(cue);
			if (cues.chore.test(cue) || cues.objectPointsBack.test(cue) || cues.pointsBack.test(cue)) return [];
			if (!hasReference && words < (isOrder ? 1 : 2)) return [];
			const text = asLine(request, longestTopic);
			return {
				text,
				mark: prompt.mark,
				isOrder,
				isVague: hasReference && words < 2,
				isHedged: cues.hedge.test(cue),
				turn,
			};
		});
	const [first] = requests;
	return first?.isVague ? first : (requests.find(request => request.isOrder) ?? first);
}

export const choicesIn = ({text, mark}: Said): Line[] =>
	ownSentences(text).flatMap((sentence): Line | [] => {
		const cue = folded(sentence);
		const isPlain = isChoice(sentence);
		if (!isPlain && !cues.constraint.test(cue)) return [];
		const choice = cue.replace(cues.personsChoice, 'choose ');
		const isClear =
			subjectWords(choice).length > 1 &&
			!/choose +(?:it|that|this|option|your|the (?:first|second)|isso|ess[ae]|a opcao)\b/.test(choice);
		const line = asLine(
			sentence.replace(
				/^(?:(?:ok(?:ay)?|yes|no|so|and|good|great|sim|não|beleza|então)[\s,.]+)+|^(?:decision|decisão):/i,
				'',
			),
		);
		return isClear ? {field: 'decisions', text: line, mark, isSure: isPlain && !cues.hedge.test(cue)} : [];
	});
