import {mergeDrafts} from '../../changes/merge-drafts.js';
import {conversationKey, folderKey} from '../../changes/open-session.js';
import {createSession, currentSession, reviseSession, slugOf} from '../../changes/sessions.js';
import {editItems} from '../../changes/standing.js';
import {projectOf} from '../../changes/target-project.js';
import {taskNamed} from '../../changes/tasks.js';
import type {Change, Outcome, Workspace} from '../../changes/workspace.js';
import type {Config} from '../../model/config.js';
import {Refusal} from '../../model/errors.js';
import type {Journal} from '../../model/journal.js';
import {markOf, originOf} from '../../model/line-origins.js';
import {isWithin} from '../../model/paths.js';
import {type Scope, sameProject} from '../../model/project.js';
import {isIgnored, projectAt, projectHere, unplacedProject} from '../../model/project-at.js';
import {draftOf, emptyContent, type Session, type SessionDraft} from '../../model/session.js';
import {isClosed} from '../../model/task.js';
import {counted} from '../../model/text.js';
import {localDate, localStamp, longestPause} from '../../model/time.js';
import {readPosition} from '../../transcripts/clock.js';
import {type Capture, upToDate} from './capture.js';
import {keepConversation} from './conversation.js';
import {withoutEchoes} from './echoes.js';
import {countInstructions} from './instructions.js';
import {enterInLedger, isForgotten, ledgerPath, sessionOf} from './ledger.js';
import {linkPlan} from './plan.js';
import {undoRewoundCalls, withoutRewound} from './rewound.js';
import {unreadBy, withLaterItems} from './save-again.js';

export type SaveOptions = {
	/** For a new session, in place of its folder's project. */
	project?: string;
	/** The conversation goes on, so its MCP server should go on recording into the same session. */
	keepOpen?: boolean;
	/** Asked for the key of an open session to complete, if the transcript shows none. `startedAt` is in milliseconds. */
	adopt?: (journal: Journal, of: {project: string | null; startedAt: number}) => string | undefined;
	/** It is one of many old transcripts, so what was recorded in its folder later that day is not its own. */
	isBacklog?: boolean;
};

/** A command is in its transcript a moment before it opens a session. */
const commandMilliseconds = 60_000;

/** A guess is trusted only where it leads into a repository, or to a project's folder. */
const isUnplaced = (config: Config, {doubt, place}: Capture) =>
	doubt === 'unknown' || (doubt === 'guessed' && !projectAt(config, place));

const projectFor = (journal: Journal, capture: Capture) =>
	isUnplaced(journal.config, capture) ? unplacedProject : projectHere(journal, capture.place, 'agent');

const isExcluded = (config: Config, {place, visited}: Capture) =>
	isIgnored(config, place) || visited.some(folder => config.ignoredPaths.some(path => isWithin(folder, path)));

/** Why a transcript must not be captured, as the end of a sentence about it. */
export function objectionTo(capture: Capture, journal: Journal, ledger: ReadonlySet<string>): string | null {
	if (capture.isSubagent) return 'is a subagent’s, and is counted with the conversation that started it';
	if (isExcluded(journal.config, capture)) return 'comes from a folder that is ignored';
	return isForgotten(journal, ledger, capture.id) ? 'belongs to a session that was forgotten' : null;
}

/** Whether it is out of the reach of an agent that is kept to a scope. */
export const isOutside = (journal: Journal, capture: Capture, scope?: Scope): boolean =>
	scope !== undefined &&
	!sameProject(sessionOf(journal, capture.id)?.project ?? projectFor(journal, capture), scope.project);

function openSessionsOf(
	journal: Journal,
	capture: Capture,
	project: string | null,
	saved: Session | undefined,
	options: SaveOptions,
): Session[] {
	const {place, startedAt} = capture;
	const end = readPosition(capture.draft.readTo) ?? undefined;
	const isUnread = unreadBy(saved);
	const ownKey = conversationKey(capture.id);
	// In the order of their last use, so that the latest summary stands.
	const shown = capture.openKeys
		.filter(({position}) => isUnread(position))
		.sort((one, other) => one.position[0] - other.position[0])
		.map(({key}) => key);
	const adopted = capture.openKeys.length === 0 && options.adopt?.(journal, {project, startedAt});
	const serverKeys = new Set([...shown, ...(adopted ? [adopted] : []), ownKey]);
	const endedAt = end?.[0] || startedAt;
	const days = isUnread(end) ? [startedAt, endedAt].map(time => localDate(new Date(time))) : [];
	const latest = options.isBacklog ? localStamp(new Date(endedAt + longestPause)) : '9';
	return [
		...[...serverKeys].flatMap(openKey => journal.sessions({openKey})),
		...[...new Set(days)]
			.flatMap(day => journal.sessions({openKey: folderKey(place, day), scope: {project}}))
			.filter(({date, time}) => `${date} ${time}` <= latest)
			.filter(
				({date, time}) => !capture.hasOtherWritten?.(new Date(`${date}T${time}`).getTime() - commandMilliseconds),
			),
	]
		.filter(open => open.transcript === null)
		.map(open => journal.session(open));
}

/** A finished todo that is not worth a line of its own is written where it closes a task. */
function withFinished(journal: Journal, {draft, suggestions}: Capture, project: string | null): SessionDraft {
	const completed = (suggestions.completed ?? []).filter(
		text => !isClosed(taskNamed(journal, {text, project})?.state ?? 'done'),
	);
	const marks = Object.fromEntries(completed.map(text => [markOf('completed', text), 'exact' as const]));
	return completed.length > 0 ? mergeDrafts(draft, {completed, origins: {marks, isPartial: false}}) : draft;
}

/** The sessions that a capture goes into, the first of which stays, and what that one will hold. */
function plan(journal: Journal, capture: Capture, project: string | null, options: SaveOptions) {
	const summary = sessionOf(journal, capture.id);
	const saved = summary && journal.session(summary);
	const open = openSessionsOf(journal, capture, saved?.project ?? project, saved, options);
	const {ignoredPaths} = journal.config;
	const root = capture.place.checkout ?? capture.place.folder;
	const isShown = ({path}: {path: string}) =>
		!ignoredPaths.some(folder => isWithin(path, folder) || isWithin(`${root}/${path}`, folder));
	const own = {...withFinished(journal, capture, project), files: capture.draft.files.filter(isShown), project};

	const [home, ...others] = saved ? [saved, ...open] : open;
	let draft = own;
	if (saved) draft = withLaterItems(withoutRewound(saved, {...capture, draft: own}), {...capture, draft: own});
	else if (home) draft = {...mergeDrafts(draftOf(home), own), project: home.project};
	if (!saved) draft.slug = slugOf(draft);
	for (const other of others) {
		const content = Object.keys(emptyContent()).map(field => [field, other[field as keyof Session]]);
		draft = mergeDrafts(draft, Object.fromEntries(content));
	}
	draft.openKey = options.keepOpen
		? ((open.find(({openKey}) => openKey?.startsWith('mcp-')) ?? home)?.openKey ?? null)
		: null;
	return {home, others, draft};
}

/** The session as saving the capture would leave it. */
export function capturedDraft(journal: Journal, capture: Capture, options: SaveOptions = {}): SessionDraft {
	const named = options.project && (journal.projectNamed(options.project) ?? options.project);
	return plan(journal, capture, named ?? projectFor(journal, capture), options).draft;
}

/** What was said of a task or withdrawn in these sessions, before a transcript's lines joined them, still counts. */
function keepStamps(work: Workspace, session: Session, sources: Session[]): void {
	const edits = sources.flatMap(source =>
		source.items.flatMap(({text, section, state, stamp, struck}) => {
			const item = session.items.find(own => own.text === text && own.section === section);
			const isVouched = state && session.unreviewed && !source.unreviewed && source.date;
			const kept = stamp ?? (isVouched ? `${source.date} ${source.time ?? '00:00'}:00` : null);
			const change = struck ? {struck} : kept && item?.stamp === null ? {stamp: kept} : null;
			return item && change ? {path: session.path, line: item.line, change} : [];
		}),
	);
	editItems(work, edits);
}

function merge(work: Workspace, capture: Capture, options: SaveOptions): Outcome<Session> {
	const {place} = capture;
	if (isExcluded(work.journal.config, capture))
		throw new Refusal('This conversation comes from a folder that is ignored, so nothing was saved.');
	// Whoever saves it, a transcript always has a project: its folder, if that is in no repository.
	const isKnown = projectAt(work.journal.config, place) !== null;
	const target = isUnplaced(work.journal.config, capture)
		? {project: options.project ?? unplacedProject}
		: {project: options.project, place: isKnown ? place : {...place, repository: place.folder}};
	const saved = sessionOf(work.journal, capture.id);
	const project = saved?.project ?? projectOf(work, target);
	keepConversation(work, capture, saved);
	const {home, others, draft} = plan(work.journal, capture, project, options);
	if (!home) return createSession(draft)(work);

	const base = draftOf(home);
	if (others.length === 0 && JSON.stringify(base) === JSON.stringify(draft))
		return {summary: `Nothing new for ${home.id}`, value: home};
	for (const other of others) work.remove(other.path);
	const withdrawn = others.flatMap(({items}) => items.filter(item => item.struck && item.section === 'decisions'));
	const {value} = reviseSession(home, base, mergeDrafts(draft, {decisions: withdrawn.map(item => item.text)}))(work);
	keepStamps(work, value, [home, ...others]);
	return {summary: `${home.transcript ? 'Updated' : 'Saved'} ${home.id}`, value: currentSession(work, home)};
}

function apply(work: Workspace, capture: Capture, options: SaveOptions): Outcome<Session> {
	const saved = sessionOf(work.journal, capture.id);
	const {summary, value} = merge(work, capture, options);
	const session = linkPlan(work, undoRewoundCalls(work, value, capture, saved), capture);
	countInstructions(work, session, capture);
	return {summary, value: withoutEchoes(work, session, capture)};
}

/** Creates the transcript's session, or adds to it what is new. */
export const saveCapture =
	(capture: Capture, options: SaveOptions = {}): Change<Session> =>
	work => {
		const outcome = apply(work, capture, options);
		enterInLedger(work, [capture.id]);
		return outcome;
	};

export const importCaptures =
	(captures: Capture[], options: SaveOptions): Change<Session[]> =>
	work => {
		const ledger = new Set(work.lines(ledgerPath));
		const wanted = captures.filter(capture => !objectionTo(capture, work.journal, ledger));
		const sessions = wanted.map(capture => apply(work, capture, {...options, isBacklog: true}).value);
		enterInLedger(
			work,
			wanted.map(({id}) => id),
		);
		return {summary: `Imported ${counted(sessions.length, 'session')}`, value: sessions};
	};

/** For sessions that are up to date, and were saved without their words. Nothing else changes. */
export const addConversations =
	(captures: Capture[]): Change<number> =>
	work => {
		const added = captures.filter(capture => {
			const saved = sessionOf(work.journal, capture.id);
			return saved && !isExcluded(work.journal.config, capture) && keepConversation(work, capture, saved);
		});
		return {summary: `Added ${counted(added.length, 'conversation')}`, value: added.length};
	};

/**
 * Saves the form. The transcript is saved first, as a hook may have done meanwhile, and then the person's changes to
 * `base` are made in that session.
 */
export const saveReviewed =
	(capture: Capture, base: SessionDraft, edited: SessionDraft): Change<Session> =>
	work => {
		const {value: saved} = saveCapture(upToDate(capture), {project: edited.project ?? undefined})(work);
		const {project, unreviewed} = saved;
		const isRetitled = edited.slug === base.slug && base.slug === slugOf(base);
		const reviewed = {...edited, slug: isRetitled ? slugOf(edited) : edited.slug, unreviewed: false};
		// The person's title takes the place of a better guess that was made meanwhile.
		const [title = ''] = saved.topics;
		const topics =
			edited.topics[0] !== base.topics[0] && originOf(saved, 'topics', title)
				? [title, ...base.topics.slice(1)]
				: base.topics;
		const before = {...base, topics, unreviewed, project: edited.project === base.project ? base.project : project};
		return {summary: `Saved ${saved.id}`, value: reviseSession(saved, before, reviewed)(work).value};
	};
