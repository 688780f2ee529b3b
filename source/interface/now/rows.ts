import {agentTitle} from '../../agents/all.js';
import {saveTranscript} from '../../capture/save.js';
import {acceptOffers, dismissOffers} from '../../changes/offers.js';
import type {Overview} from '../../connect/overview.js';
import {offerCounts} from '../../formats/offers.js';
import {Refusal} from '../../model/errors.js';
import type {Offer} from '../../model/offer.js';
import type {SessionSummary} from '../../model/session.js';
import {counted} from '../../model/text.js';
import {minutesAgo} from '../../model/time.js';
import {widthOf} from '../../terminal/width.js';
import type {App} from '../app.js';
import {readConversation} from '../conversation/page.js';
import {type Action, bind, hinted} from '../keys/actions.js';
import {keyFor} from '../keys/bindings.js';
import type {Preview} from '../screens/preview-pane.js';
import {readSession} from '../session/reader.js';
import {resumeHandler} from '../session/session-actions.js';
import {ago} from '../text/dates.js';
import {bold, cell, dim, type Line, line, span, spread} from '../text/line.js';
import {dueTag, projectTag} from '../text/symbols.js';
import {factRows, wrap} from '../text/wrap.js';
import type {Size} from '../widgets/pane.js';
import {answerOffers, offerLines, showOffers} from './offers.js';

type Now = NonNullable<Overview['now']>;
type Live = Now['live'][number];
type Work = {project: string | null; branch: string | null; text: string};

/** A row of the timeline's first group. */
export type NowRow = {key: string; session?: SessionSummary | null} & (
	| ({kind: 'live'; live: Live} & Work)
	| ({kind: 'unmerged'; session: SessionSummary} & Work)
	| {kind: 'branches'; rest: Now['unmerged']}
	| {kind: 'offers'; offers: Offer[]}
	| {kind: 'due'; count: number}
);

const shownBranches = 4;

export function nowRows(now: Overview['now']): NowRow[] {
	if (!now) return [];
	const {live, unmerged, offers, due} = now;
	// A row that stands for one branch might as well name it.
	const shown = unmerged.length > shownBranches ? shownBranches - 1 : shownBranches;
	const rest = unmerged.slice(shown);
	const rows: Array<NowRow | false> = [
		...live.map((own): NowRow => {
			const {source, title, project, branch, session} = own;
			const text = title ?? agentTitle(source.agent);
			return {kind: 'live', key: `live ${source.id}`, live: own, project, branch, session, text};
		}),
		...unmerged.slice(0, shown).map(({branch, session, stoppedAt}): NowRow => {
			const {project, title} = session;
			return {kind: 'unmerged', key: `${project} ${branch}`, project, branch, session, text: stoppedAt ?? title};
		}),
		rest.length > 0 && {kind: 'branches', key: 'branches', rest},
		offers.length > 0 && {kind: 'offers', key: 'offers', offers},
		due > 0 && {kind: 'due', key: 'due', count: due},
	];
	return rows.filter(row => row !== false);
}

/** `rows` are all of the group, whose columns line up. */
export function drawNowRow(row: NowRow, rows: NowRow[], width: number, today: string): Line {
	if (row.kind === 'branches')
		return line(span('◐ ', 'warning'), counted(row.rest.length, 'more branch', 'more branches'));
	if (row.kind === 'offers') return line(span('✓ ', 'success'), offerCounts(row.offers).join(' · '));
	if (row.kind === 'due') return line(span('▲ ', 'danger'), `${counted(row.count, 'task is', 'tasks are')} due`);
	const works = rows.filter(own => 'branch' in own);
	const widest = (names: Array<string | null>, most: number) =>
		Math.min(Math.floor(most), Math.max(...names.map(name => widthOf(name ?? ''))));
	const projects = [...new Set(works.map(({project}) => project))];
	const branches = works.map(({branch}) => branch);
	const isLive = row.kind === 'live';
	const lead = line(
		cell(isLive ? span('● live', 'success') : span('◐ unmerged', 'warning'), 12),
		projects.length > 1 && width >= 90 && line(cell(projectTag(row.project), widest(projects, 12)), '  '),
		branches.some(Boolean) &&
			line(cell(span(row.branch ?? '', 'accent'), widest(branches, Math.max(18, width / 4))), '  '),
	);
	const when = isLive ? minutesAgo(row.live.source.modifiedAt) : ago(row.session.date, today);
	return spread(line(lead, row.text), width >= 70 && dim(when), width);
}

/** Of a row that is not previewed as its session. */
export function nowPreview({journal, scope, today}: App, row: NowRow, {width, height}: Size): Preview {
	if (row.kind === 'offers') return {title: bold('Offers'), lines: offerLines(row.offers, width)};
	if (row.kind === 'branches') {
		const lines = row.rest.flatMap(({branch, session, stoppedAt}) => [
			line(span(branch, 'accent'), dim(`  ${ago(session.date, today)}`)),
			...wrap(stoppedAt ?? session.title, width, ' '),
		]);
		return {title: bold('Also unmerged'), lines};
	}
	if (row.kind === 'due') {
		const tasks = journal.tasks({scope, dueWithin: 0, limit: Math.min(height, row.count)});
		const lines = tasks.flatMap(task => wrap(line(task.text, '  ', dueTag(task.due, today)), width, ' ○ '));
		return {title: bold('Due'), lines};
	}
	const facts = [row.project && projectTag(row.project), row.branch && dim(row.branch)];
	const advice = `This conversation is going on, and is not saved yet; ${keyFor('now.open')} saves it so far and shows its end.`;
	return {
		title: bold('Live'),
		lines: [...wrap(bold(row.text), width), ...factRows(facts, width), [], ...wrap(dim(advice), width)],
	};
}

/** Saving is what its hook will do when it ends, and adds nothing twice. */
function catchUp(app: App, {source, session: known}: Live): void {
	let reason = 'holds nothing to save';
	const onPassedOver = (own: string) => {
		reason = own;
	};
	const written = app.isDemo ? null : saveTranscript(app.store, source, {onPassedOver, isNamed: true});
	const session = written ? app.report(written, false).value : known;
	if (!session) throw new Refusal(`This conversation ${reason}.`);
	if (app.journal.conversation(session)) readConversation(app, session, {atEnd: true});
	else readSession(app, session);
}

export function nowActions(app: App, row: NowRow): Action[] {
	const filtered = (screen: 'timeline' | 'tasks', query: string) => () => {
		app.show(screen);
		app.screen.filterBy?.(query);
	};
	if (row.kind === 'live') {
		const read = () => catchUp(app, row.live);
		return [...bind('now', {open: hinted('save and read', read)}), ...bind('line', {said: hinted(undefined, read)})];
	}
	if (row.kind === 'branches') return bind('now', {open: hinted('list[ them]', filtered('timeline', 'is:unmerged'))});
	if (row.kind === 'due') return bind('now', {open: hinted('list[ them]', filtered('tasks', 'is:due'))});
	if (row.kind === 'unmerged')
		return [
			...bind('now', {open: hinted('read', () => readSession(app, row.session))}),
			...bind('session', {resume: {handler: resumeHandler(app, row.session), rank: 'first'}}),
		];
	// A convention is not for accepting unread.
	const unread = row.offers.some(({kind}) => kind !== 'done') && `Look at them first, with ${keyFor('now.open')}.`;
	return [
		...bind('now', {open: hinted('go through[ them]', () => showOffers(app))}),
		...bind('offers', {
			accept: unread || hinted('tick all', () => answerOffers(app, row.offers, acceptOffers)),
			dismiss: unread || hinted('keep all[ open]', () => answerOffers(app, row.offers, dismissOffers)),
		}),
	];
}
