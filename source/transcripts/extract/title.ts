import type {Digest} from '../digest.js';
import {linesInClosings, reportsOf} from './closing.js';
import {upkeep} from './cues/agent.js';
import {pointsAround, workVerb} from './cues/common.js';
import {stockJobs} from './cues/person.js';
import {subjectWords} from './overlap.js';
import {type Request, reference, withoutFiller} from './prompts.js';
import {asLine, plain, says, withoutCode} from './prose.js';
import {plansOf, planTitle, subjectLine} from './records.js';
import {standsAlone} from './statements.js';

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

/** An order to make something may speak of reviews, conflicts and errors too. */
function stockJobOf(request: string): string {
	const isOtherWork = says(request, workVerb) && !says(request, /^(?:fix|review|resolve|investigate|debug|do an?)\b/);
	return (!isOtherWork && stockJobs.find(([, cue]) => says(request, cue))?.[0]) || '';
}

/** The person's name for the work, else what it was shipped or planned as, else what was asked, else what was done. */
export function titleOf(digest: Digest, first: Request | undefined): string {
	const {facts, turns, contributions} = digest;
	if (facts.name?.text) return spelledOut(facts.name.text);
	const branch = digest.toolCalls > 0 && /[^/]*[-_][^/]*$/.exec(facts.branch?.text ?? '')?.[0].replace(/^\d{6,}-/, '');
	const area = spelledOut(branch || '');
	const placed = (detail: string) => asLine([area, detail].filter(Boolean).join(': '), longestTitle + 40);
	const job = area ? stockJobOf(withoutFiller(turns[0]?.prompts[0]?.text.slice(0, 120).trim() ?? '')) : '';
	const edited = turns.filter(turn => turn.edits > 0);
	// A branch names all the work on it. Of a long session, one commit or edit is only a detail.
	const isLong = area !== '' && (edited.length > 3 || contributions.made.length > 1);

	const made = (kind: string) => contributions.made.flatMap(one => (one.kind === kind ? subjectLine(one.title) : []));
	const plans = plansOf(digest).map(({text}) => asLine(planTitle(text)));
	const commits = made('commit').filter(subject => !says(subject, upkeep) && namesWork(subject));
	const committed = isLong ? commits.map(subject => placed(job.startsWith('Address') ? job : subject)) : commits;
	const recorded = [...made('pull request'), ...plans, ...committed, spelledOut(facts.title?.text)].find(namesWork);
	if (recorded) return recorded;

	// Unless they give an order, a command's arguments mean little without its name.
	const isCalled = facts.command && (!first || (!first.isOrder && first.position[0] === facts.command.position[0]));
	const asked = asLine(isCalled ? plain(facts.command?.text ?? '') : (first?.text ?? ''), longestTitle);
	// A question on the way in is seldom the subject of the work that follows.
	const isBehindWork = first?.isOrder || (asked.length < 90 && first?.turn === (edited[0] ?? first?.turn));
	const isEarly = first && first.turn.number <= (isLong ? 1 : 2);
	if (!job && isEarly && first.isClear && isBehindWork && namesWork(asked)) return asked;

	// The fault that was mended names the work better than the edit does.
	const causes = linesInClosings(edited.slice(0, area ? 2 : 0)).filter(
		({field, isSure}) => field === 'findings' && isSure,
	);
	const deeds = [...causes.map(({text}) => text), ...(isLong ? [] : edited.slice(0, 3).flatMap(reportsOf))];
	const deed = deeds.find(text => text.length < 140 && namesWork(withoutCode(text)) && standsAlone(text, 4));
	const isTelling = isEarly && subjectWords(asked).length > 2 && !says(asked, pointsAround, /:\/\/|…$/);
	const text = (!isLong && made('commit').find(namesWork)) || placed(job || deed || (isTelling ? asked : '')) || asked;
	const key = reference.exec(asked)?.[0] ?? '';
	return text.includes(key) || key.includes('/') ? text : `${text} (${key})`;
}
