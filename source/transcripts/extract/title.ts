import type {Digest} from '../digest.js';
import {gistOf} from './closing.js';
import {deed, upkeep} from './cues/agent.js';
import {workVerb} from './cues/common.js';
import {subjectWords} from './lines.js';
import {type Request, reference} from './prompts.js';
import {asLine, plain, says, sentencesOf} from './prose.js';
import {plansOf, planTitle, subjectLine} from './records.js';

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

/** The person's name for the work, else what it was shipped or planned as, else what was asked, else its branch. */
export function titleOf(digest: Digest, first: Request | undefined): string {
	const {facts, turns, contributions} = digest;
	const made = (kind: string) => contributions.made.flatMap(one => (one.kind === kind ? subjectLine(one.title) : []));
	const plans = plansOf(digest).map(({text}) => asLine(planTitle(text)));
	const commits = made('commit').filter(subject => !says(subject, upkeep));
	const recorded = [...made('pull request'), ...plans, ...commits, spelledOut(facts.title?.text)].find(namesWork);
	if (facts.name?.text || recorded) return spelledOut(facts.name?.text) || (recorded as string);

	// Unless they give an order, a command's arguments mean little without its name.
	const isCalled = facts.command && (!first || (!first.isOrder && first.position[0] === facts.command.position[0]));
	const asked = asLine(isCalled ? plain(facts.command?.text ?? '') : (first?.text ?? ''), longestTitle);
	const changing = turns.filter(turn => turn.changes > 0);
	// A question on the way in is seldom the subject of the work that follows.
	const isBehindWork = first?.isOrder || (asked.length < 90 && first?.turn === (changing[0] ?? first?.turn));
	if (first?.isClear && first.turn.number <= 2 && isBehindWork && namesWork(asked)) return asked;

	const branch =
		digest.toolCalls > 0 ? (/[^/]*[-_][^/]*$/.exec(facts.branch?.text ?? '')?.[0].replace(/^\d{6,}-/, '') ?? '') : '';
	// The branch says what "Fix the tests" was about, but is not what was done.
	if (branch && first?.isOrder && turns.length < 3 && asked.length < 40) return `${asked} (${branch})`;
	const outcomes = changing.map(turn => sentencesOf(gistOf(turn) ?? '')[0] ?? '');
	const outcome = outcomes.find(
		text => says(text, deed) && text.length < longestTitle && subjectWords(text).length > 2,
	);
	const isVague = subjectWords(asked).length < 5 || (first?.text.length ?? 0) > longestTitle;
	const text = made('commit').find(namesWork) ?? (spelledOut(branch) || (isVague && asLine(outcome ?? '')) || asked);
	const key = reference.exec(asked)?.[0] ?? '';
	return text.includes(key) || key.includes('/') ? text : `${text} (${key})`;
}
