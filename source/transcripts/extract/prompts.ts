import type {Said, Turn} from '../digest.js';
import {assent, choice, doubt, hedge, pointsAround, pointsBack, workVerb} from './cues/common.js';
import * as cues from './cues/person.js';
import {type Line, subjectWords} from './overlap.js';
import {asLine, bullet, folded, plain, proseLines, says, sentencesOf} from './prose.js';

// What the person said. A prompt is often a few words of their own around something pasted.

const machineLine =
	/^(?:\s{4}|\t|\s*[<>{}[\]|$❯#@/*+=-]|\s*\d+[:→\t]|\s*at \S+ \(|(?:\S+: )?\S*(?:error|warning|exception|fatal)\S*:|Traceback|\S+:\d+|\d{4}[-/]\d\d|\w+=\S|(?:import|const|def|npm|npx|gh|curl|sudo|docker) \S+ ?\W)|[\\{};]\s*$|<<|^\S+ --\w/i;
const attachmentMark = /\[(?:Image|Pasted text) #\d+[^\]]*\]/g;
/** A file that was dragged in, by its whole path: quoted, or with its spaces escaped. */
const draggedFile =
	/(?<!\S)(?:(['"])(?:~?\/|[A-Z]:\\)[^'"\n]{1,300}\.\w{1,5}\1|@?(?:~|\/\w+|[A-Z]:)[/\\](?:\\ |\S){1,300}\.\w{1,5})(?!\S)/g;
/** A sign or a tag, and then words: `#412 fix the button`, `/api/cart returns 500`, `<Modal> closes too early`. */
const signedRequest =
	/^(?:<[^<>]{1,40}>|\[[^[\]]{1,40}\]|[#@/*+$=-]\S{1,200}):? ?(?:\p{L}+ [\p{L}\d]|[\u0e00-\u9fff]{3})(?!.*[{};]\s*$)/u;
const taggedBlock = /<([a-z][\w-]*)(?: [^<>]*)?>\s*\n[\s\S]*?(?:<\/\1(?: [^<>]*)?>|$)/gi;
const taggedTask = /<(task|goal|request)>([\s\S]*?)<\/\1>/;
const taskHeading = /^(?:(?:your )?task|goal|objective|request|tarefa|objetivo):?$/;
const blankHeading = /^(?:\w+ )?(?:prompt|instructions?|context|role|background|overview|contexto|instrucoes)\b/;
const listedRequest = /^(?:[-*]|\d\d?[.)]) +\w/;
const longestOwnPrompt = 1500;
const longestTopic = 160;

const fileName = (path: string) => path.replace(/\\ /g, ' ').replace(/^.*[/\\]|['"]$/g, '');

/** The sentences that the person wrote themselves. */
export function ownSentences(prompt: string): string[] {
	const typed = (taggedTask.exec(prompt)?.[2] ?? prompt).replace(taggedBlock, '').replace(attachmentMark, '');
	const lines = proseLines(typed.replace(draggedFile, fileName).trim());
	// A prompt that is only a list is a list of requests.
	if (lines.every(line => listedRequest.test(line))) return lines.map(line => plain(line.replace(bullet, '')));
	const own: string[] = [];
	let isPasting = false;
	for (const [index, line] of lines.entries()) {
		const heading = /^#+ +(.+)/.exec(line)?.[1];
		if (heading && taskHeading.test(folded(heading))) return ownSentences(lines.slice(index + 1).join('\n'));
		if (line.trim() === '' && own.length > 0 && prompt.length > longestOwnPrompt) break;
		if (line.trim() === '' || bullet.test(line)) continue;
		if (heading && index === 0) {
			if (!blankHeading.test(folded(heading))) return [plain(heading)];
			continue;
		}
		if (machineLine.test(line) && !/^(?:@|\*\*)\w/.test(line) && !(index === 0 && signedRequest.test(line))) {
			// Where a paste ends cannot be told, but a short last line after a gap is the person again.
			isPasting = true;
			if (own.length > 0) break;
		} else if (!isPasting || (index === lines.length - 1 && lines[index - 1] === '')) {
			// A line that was wrapped goes on in lower case.
			const isWrapped = /^[a-z]/.test(line) && /^.{60,}[\w,]$/.test(lines[index - 1] ?? '');
			own.push(isWrapped ? `${own.pop() ?? ''} ${line}` : line);
			const introducesPaste = cues.pasteFollows.test(line) && !bullet.test(lines.slice(index + 1).find(Boolean) ?? '');
			if (introducesPaste) break;
		}
	}
	return own.flatMap(line => sentencesOf(plain(line)));
}

export function withoutFiller(sentence: string): string {
	// Word by word, since folding keeps the words of a text but not always its length.
	const words = sentence.split(' ');
	for (;;) {
		const rest = folded(words.join(' '));
		const filler = cues.filler.exec(rest)?.[0];
		if (!filler || /^[-'/]|^\.\w/.test(rest.slice(filler.length))) return words.join(' ');
		words.splice(0, filler.split(' ').length);
	}
}

const isSteering = (text: string) => says(text, cues.chore, pointsBack);

/** A sentence without its courtesies, the housekeeping before it (`commit that, then…`), and the log after it. */
function requestIn(sentence: string): string {
	const whole = withoutFiller(sentence);
	const joints = isSteering(whole) ? [...whole.matchAll(/[,:] | (?:and|to|e|para) /gi)].slice(0, 10) : [];
	const rests = joints.map(joint => withoutFiller(whole.slice(joint.index + joint[0].length)));
	const request = (rests.find(rest => says(rest, workVerb) || says(whole, pointsBack)) ?? whole)
		.replace(/(?<!\S)@(?=[\w.-]+(?:\/\S*)?\.\w)|: (?:\d{4}[-/]\d\d|\{|\[(?!redacted)).*/g, '')
		.replace(/(?<=^\w+) me(?= an? )|, (?:can|could) you [\w ]{1,15}\?$/g, '')
		.replace(/,? (?:please|too|for me|as well|por favor|também|(?:with|using) (?:these|the following) \w+:)\W*$/i, '');
	return says(request, workVerb) ? request.replace(/\?+$/, '') : request;
}

const isChoice = (sentence: string) => says(sentence.replace(assent, ''), choice) && !sentence.endsWith('?');

/** An issue's address, number or key. */
export const reference =
	/\bhttps?:\/\/\S+\/(?:issues?|pull|browse|merge_requests)\/[\w-]+|#\d+|\b[A-Z][A-Z\d]+-\d+\b|(?<=\b(?:issue|ticket|bead|task|story|epic|tarefa) )[\w-]*\d[\w.-]*\b/;

/** An order begins with a verb or says what is wanted. A clear one is an order or a fault, and leans on nothing before it. */
export type Request = Said & {isOrder: boolean; isClear: boolean; turn: Turn};

/** What a turn's prompt asked for, unless it only steered. */
export function requestOf(turn: Turn): Request | undefined {
	const {text: prompt = '', position = [0, 0]} = turn.prompts[0] ?? {};
	const sentences = ownSentences(prompt).filter(sentence => !isChoice(sentence));
	const requests = sentences.slice(0, 4).flatMap((sentence): Request | [] => {
		const request = requestIn(sentence);
		const isOrder = says(request, workVerb, cues.wish);
		const words = subjectWords(request.replace(/^[^:]{1,80}\.\w{2,4}$/, '')).length;
		if (isSteering(request) || (words < (isOrder ? 1 : 2) && !reference.test(request))) return [];
		const text = asLine(request, longestTopic);
		const leans =
			request.length > longestTopic ||
			says(text, pointsAround, doubt) ||
			(request.endsWith(':') && (words < 3 || / \w{1,4}:$/.test(request)));
		return {text, position, isOrder, turn, isClear: !leans && (isOrder || says(text, cues.symptom))};
	});
	const clear = requests.filter(one => one.isClear);
	return clear.find(one => one.isOrder) ?? clear[0] ?? requests[0];
}

/** Whether a prompt opens by saying that the turn before it did not help. */
export const complains = ({text}: Said): boolean => says(ownSentences(text)[0] ?? '', cues.complaint);

/** The sentence in which a turn's prompt takes work back, or says that it did not help. */
export const undoingIn = ({prompts: [first]}: Turn): string =>
	asLine(ownSentences(first?.text ?? '').find(one => says(one, cues.undoing, cues.complaint)) ?? '', longestTopic);

/** Only a plain choice is sure, and only of something that is named. */
export const choicesIn = ({text: prompt, position}: Said): Line[] =>
	ownSentences(prompt).flatMap((sentence): Line | [] => {
		const text = asLine(sentence.replace(assent, '').replace(/^(?:decision|decisão):/i, ''));
		const chosen = folded(text).replace(choice, '');
		if (!isChoice(sentence) || subjectWords(chosen).length === 0 || cues.unnamed.test(chosen)) return [];
		return {field: 'decisions', text, position, isSure: !says(text, hedge, pointsAround), weight: 9};
	});
