import type {Digest, Turn} from '../digest.js';
import {reportsOf} from './closing.js';
import {upkeep} from './cues/agent.js';
import {pointsAround, workVerb} from './cues/common.js';
import {subjectWords} from './lines.js';
import {type Request, reference, substanceIn} from './prompts.js';
import {asLine, passagesOf, plain, says} from './prose.js';
import {plansOf, planTitle, subjectLine} from './records.js';
import {namesCode, told} from './statements.js';

const longestTitle = 120;

/** `pay-12-fix-login` is a title too. */
function spelledOut(name = ''): string {
	const title = asLine(/\s/.test(name) ? plain(name) : name.replace(/[-_]+/g, ' '));
	return /\s/.test(name) || says(title, workVerb)
		? title
		: title.replace(/^\w{2,4} \d+(?= \D|$)/, key => key.toUpperCase().replace(' ', '-'));
}

/** "Fix test" and "Address review comments" could be said of any work. */
const namesWork = (title: string) =>
	subjectWords(title.replace(reference, '')).length > (says(title, upkeep) ? 3 : 1) &&
	!says(title, /^merge |merge conflict|^address\w* .*(?:feedback|comments|review)/);

/** The fault that a turn's edits mended, and then what they did. */
const causeAndDeedsOf = (turn: Turn) => [
	...passagesOf(turn.closings.at(-1)?.text ?? '')
		.flatMap(told)
		.flatMap(({field, text}) => (field === 'findings' && namesCode.test(text) ? text : [])),
	...reportsOf(turn),
];

/** The person's name for the work, else what it was shipped or planned as, else what was asked, else what was done. */
export function titleOf(digest: Digest, first: Request | undefined): string {
	const {facts, turns, contributions} = digest;
	if (facts.name?.text) return spelledOut(facts.name.text);
	// A branch names all the work on it, and one commit or edit may be a detail. Together they place the session.
	const branch = digest.toolCalls > 0 && /[^/]*[-_][^/]*$/.exec(facts.branch?.text ?? '')?.[0].replace(/^\d{6,}-/, '');
	const area = spelledOut(branch || '');
	const placed = (detail: string) => asLine(area ? `${area}: ${detail}` : detail, longestTitle + 40);
	const made = (kind: string) => contributions.made.flatMap(one => (one.kind === kind ? subjectLine(one.title) : []));
	const plans = plansOf(digest).map(({text}) => asLine(planTitle(text)));
	const commits = made('commit').filter(subject => !says(subject, upkeep) && namesWork(subject));
	const committed = commits.length > 2 ? commits.map(placed) : commits;
	const recorded = [...made('pull request'), ...plans, ...committed, spelledOut(facts.title?.text)].find(namesWork);
	if (recorded) return recorded;

	// Unless they give an order, a command's arguments mean little without its name.
	const isCalled = facts.command && (!first || (!first.isOrder && first.position[0] === facts.command.position[0]));
	const asked = asLine(isCalled ? plain(facts.command?.text ?? '') : (first?.text ?? ''), longestTitle);
	const edited = turns.filter(turn => turn.edits > 0);
	// A question on the way in is seldom the subject of the work that follows.
	const isBehindWork = first?.isOrder || (asked.length < 90 && first?.turn === (edited[0] ?? first?.turn));
	const isWhole =
		first?.isClear || (first?.isOrder && subjectWords(asked).length > 4 && !says(asked, pointsAround, /…$|\.{3}$/));
	if (first && isWhole && first.turn.number <= 2 && isBehindWork && namesWork(asked)) return asked;

	const opening = edited[0] && edited[0].number < 3 ? substanceIn(edited[0]) : '';
	const outcomes = edited.slice(0, 2).flatMap(causeAndDeedsOf);
	const detail = [opening, ...outcomes].find(
		text => namesWork(text.replace(/`.*?`/g, '')) && subjectWords(text).length > 3,
	);
	const fallback = area && (first?.isOrder && asked.length < 40 ? `${asked} (${branch})` : area);
	const text = made('commit').find(namesWork) ?? (detail ? placed(detail) : fallback || asked);
	const key = reference.exec(asked)?.[0] ?? '';
	return text.includes(key) || key.includes('/') ? text : `${text} (${key})`;
}
