import type {Conversation, Said} from './conversation.js';
import {deed} from './cues/agent.js';
import {pointsBack} from './cues/common.js';
import {objectPointsBack} from './cues/person.js';
import {type Line, overlap, subjectOf, subjectWords} from './lines.js';
import {firstWordsOf, onlyRefers, type Request, reference, requestOf} from './prompts.js';
import {asLine, folded, passagesOf, plain, sentencesOf} from './prose.js';

const mostTopics = 6;

export const planTitle = (plan: string): string =>
	plain(/^\s*#+ +(.+)/.exec(plan)?.[1] ?? '').replace(/^(?:(?:implementation )?plan|plano)(?:\s*[:—–-]\s*|$)/i, '');

/** `fix-login-redirect` is a title too. */
const spelledOut = (title: string) => asLine(/^\S+$/.test(title) ? title.replace(/[-_]+/g, ' ') : plain(title));

/** The agent's own gloss on an issue's key, as in `PAY-12 (Refunds in euros)`. */
function glossOn(key: string, talk: Conversation): string | undefined {
	const glosses = talk.turns
		.flatMap(turn => turn.closings)
		.flatMap(closing => plain(closing.text).split(key).slice(1))
		.map(rest => /^(?: [a-z]+)? \(([^()]{10,100})\)/.exec(rest)?.[1] ?? '');
	return glosses.find(gloss => subjectWords(gloss).length > 1);
}

const leansBack = (cue: string) => pointsBack.test(cue) || objectPointsBack.test(cue);

/** What the work came to, for a session whose prompts do not say. */
function outcomeOf(talk: Conversation): Said | undefined {
	const titled = (kind: string) =>
		talk.shipments
			.filter(one => one.kind === kind)
			.map(({title, mark}) => ({text: title.replace(/^\w+(?:\(.*?\))?!?: /, ''), mark}));
	const summaries = talk.turns
		.flatMap(turn => (turn.changes > 0 ? turn.closings : []))
		.flatMap(({text, mark}) =>
			passagesOf(text)
				.slice(0, 2)
				.flatMap(passage => sentencesOf(passage.text))
				.map(text => text.replace(/^I(?:['’]ve| have)? /, ''))
				.filter(text => subjectWords(text).length > 2 && !/[:?]$/.test(text) && !leansBack(folded(text)))
				.map(text => ({text, mark})),
		);
	return [
		...titled('pull request'),
		...talk.plans.map(({text, mark}) => ({text: planTitle(text), mark})),
		...titled('commit'),
		...summaries.filter(({text}) => deed.test(folded(text))),
		...summaries,
	].find(({text}) => subjectWords(text).length > 1);
}

function mainTopic(talk: Conversation, first: Request | undefined): Said | undefined {
	const title = talk.facts.name ?? talk.facts.title;
	const candidates = [...(title ? [{...title, text: spelledOut(title.text)}] : []), ...(first ? [first] : [])];
	const telling = candidates.find(({text}) => !onlyRefers(text));
	if (telling) return telling;

	const prompts = talk.turns.flatMap(turn => turn.prompts);
	const [vague] = candidates;
	const key = (vague && reference.exec(vague.text)?.[0]) ?? '';
	const outcome = (key && glossOn(key, talk)) || outcomeOf(talk)?.text;
	if (!outcome) return vague ?? (talk.toolCalls > 0 ? prompts.map(firstWordsOf).find(Boolean) : undefined);
	const note = outcome.includes(key) ? '' : ` (${/^\d+$/.test(key) ? '#' : ''}${key})`;
	return {text: asLine(outcome) + note, mark: prompts[0]?.mark ?? [0, 0]};
}

/** A later prompt is a topic if it plainly asks for work, or reports something that then led to changes. */
function isClear({text, isOrder, isVague, isWeak, turn}: Request): boolean {
	const words = subjectWords(text).length;
	if (isVague || isWeak || text.endsWith('…')) return false;
	return isOrder ? words >= 2 : turn.changes > 0 && words >= 4 && !text.endsWith('?');
}

export function topicsOf(talk: Conversation): Line[] {
	const requests = talk.turns.flatMap(turn => requestOf(turn) ?? []);
	// A question asked on the way in, before any work was ordered, is seldom the subject.
	const first = requests.find(({isOrder, isVague, turn}) => isOrder || isVague || turn.calls > 0) ?? requests[0];
	const main = mainTopic(talk, first);
	const topics: Line[] = main ? [{field: 'topics', text: main.text, mark: main.mark, isSure: true}] : [];
	const weightiest = requests
		.filter(isClear)
		.sort((one, other) => other.turn.changes - one.turn.changes)
		.slice(0, mostTopics - 1);
	const said = topics.map(({text}) => subjectOf(text));
	for (const request of requests) {
		const {text, mark, isVague, isOrder, turn} = request;
		if (isVague || !(isOrder || turn.changes > 0)) continue;
		const subject = subjectOf(text);
		// A title is the first request in fewer words.
		const isSaid = (other: string[]) =>
			overlap(subject, other) > 0.75 || (request === first && overlap(other, subject) >= 0.5);
		if (said.some(isSaid)) continue;
		said.push(subject);
		topics.push({field: 'topics', text, mark, isSure: weightiest.includes(request)});
	}
	return topics;
}
