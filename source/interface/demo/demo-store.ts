import fs from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {setLanguage} from '../../changes/config.js';
import {addStandingEntry, withdrawEntry} from '../../changes/entries.js';
import {keepOffers} from '../../changes/offers.js';
import {setNextActions, setProjectStatus} from '../../changes/projects.js';
import {createSession} from '../../changes/sessions.js';
import {addTaskNote, setTaskDue} from '../../changes/tasks.js';
import type {Change, Workspace} from '../../changes/workspace.js';
import {offersWith} from '../../connect/gather-offers.js';
import {fateKey, type Overview, type OverviewQuestion} from '../../connect/overview.js';
import {conversationPath} from '../../formats/conversation/path.js';
import {renderConversation} from '../../formats/conversation/render.js';
import type {Part} from '../../model/conversation.js';
import type {FateState} from '../../model/fate.js';
import type {OfferKind} from '../../model/offer.js';
import {newDraft, type SessionDraft, type SessionSummary} from '../../model/session.js';
import type {Priority, TaskState} from '../../model/task.js';
import {slugify} from '../../model/text.js';
import {addDays} from '../../model/time.js';
import {Store} from '../../store/store.js';
import {placeOf} from '../../system/place.js';
import type {Setting} from '../app.js';
import conversations from './conversations.json';
import work from './work.json';

type Told = Partial<Omit<SessionDraft, 'pending' | 'files'>> & {
	daysAgo: number;
	high?: string[];
	medium?: string[];
	low?: string[];
	unconfirmed?: string[];
	edited?: string[];
	written?: string[];
};

const agents = [
	{agent: 'claude', model: 'claude-opus-4-6'},
	{agent: 'claude', model: 'claude-opus-4-6'},
	{agent: 'codex', model: 'gpt-5'},
];

function draftFrom(
	{daysAgo, high, medium, low, unconfirmed, edited = [], written = [], ...told}: Told,
	index: number,
	today: string,
): SessionDraft {
	const tasks = (texts: string[] | undefined, priority: Priority, state: TaskState = 'open') =>
		(texts ?? []).map(text => ({text, priority, state}));
	const minutes = told.durationMinutes ?? 30;
	return newDraft({
		...agents[index % agents.length],
		branch: 'main',
		transcript: told.topics?.[0] && told.topics[0] in conversations ? slugify(told.topics[0]) : null,
		date: addDays(today, -daysAgo),
		pending: [
			...tasks(high, 'high'),
			...tasks(medium, 'medium'),
			...tasks(low, 'low'),
			...tasks(unconfirmed, 'medium', 'unconfirmed'),
		],
		files: [
			...edited.map(path => ({path, action: 'edit' as const})),
			...written.map(path => ({path, action: 'write' as const})),
		],
		metrics: {
			inputTokens: minutes * 213,
			outputTokens: minutes * 587,
			cacheTokens: minutes * 41_300,
			messages: Math.round(minutes * 0.7),
			toolCalls: Math.round(minutes * 1.3),
		},
		...told,
	});
}

function sessionAbout({journal}: Workspace, topic: string): SessionSummary & {agent: string; transcript: string} {
	const [session] = journal.sessions({transcript: slugify(topic)});
	if (!session?.agent || !session.transcript) throw new Error(`The demo has no session about ${topic}.`);
	return {...session, agent: session.agent, transcript: session.transcript};
}

function addWhatWasSaid(workspace: Workspace): void {
	for (const [topic, told] of Object.entries(conversations)) {
		const {agent, transcript, date, time, project, id} = sessionAbout(workspace, topic);
		const turns = told.map((turn, index) => ({
			number: index + 1,
			time: `${date} ${'time' in turn ? turn.time : time}`,
			parts: turn.parts as Part[],
		}));
		const text = renderConversation({agent, transcript, turns});
		workspace.write(conversationPath(agent, transcript), text.trimEnd().split('\n'));
		const offers = work.offers.filter(offer => offer.topic === topic);
		keepOffers(
			workspace,
			transcript,
			offers.map(({kind, text, turn}) => ({kind: kind as OfferKind, text, turn, project, session: id})),
		);
	}
}

/** What git and the agents would say, had the work been done. */
export function demoOverview(store: Store, {scope}: OverviewQuestion): Overview {
	const journal = store.read();
	const states: Record<string, string> = work.fates;
	const judged = journal.sessions({scope}).flatMap(session => {
		const {branch} = session;
		return branch && states[branch] ? {session, branch, state: states[branch] as FateState} : [];
	});
	const open = judged.filter(({state}) => state === 'unmerged');
	const source = {agent: 'claude', id: 'demo', folder: null, locator: '', version: '', modifiedAt: Date.now() - 60_000};
	return {
		now: {
			live: open
				.filter(({branch}) => branch === work.live)
				.map(({session, branch}) => ({source, session, branch, project: session.project, title: session.title})),
			unmerged: open
				.filter(({branch}) => branch !== work.live)
				.map(({session, branch}) => ({session, branch, stoppedAt: journal.session(session).stoppedAt})),
			offers: offersWith(journal, [], scope),
			due: journal.countOpenTasks(scope).due,
		},
		fates: Object.fromEntries(judged.map(({session, ...fate}) => [fateKey(session), {...fate, commits: []}])),
	};
}

/** Twelve weeks of invented work on four projects, ending today. */
export const fillWithDemo: Change = workspace => {
	const changes: Array<Change<unknown>> = [
		setLanguage('en'),
		...work.sessions.map((told, index) => createSession(draftFrom(told, index, workspace.now.slice(0, 10)))),
		...(['convention', 'blocker', 'note'] as const).flatMap(kind =>
			work[kind].map(({text, project}) => addStandingEntry(kind, text, {project})),
		),
		withdrawEntry({kind: 'decision', ...work.withdrawn}),
		setProjectStatus('infra', 'paused'),
		setProjectStatus('handbook', 'done'),
		setNextActions('storefront', ['Ship the new checkout to 10% of visitors']),
	];
	for (const change of changes) change(workspace);
	for (const {text, project, dueIn, notes} of work.details) {
		setTaskDue([{text, project}], addDays(workspace.now.slice(0, 10), dueIn))(workspace);
		for (const note of notes) addTaskNote({text, project}, note)(workspace);
	}
	addWhatWasSaid(workspace);
	return {summary: 'Filled the demo store', value: undefined};
};

/** The store is thrown away afterwards. */
export async function withDemoStore<T>(
	use: (demo: Pick<Setting, 'store' | 'place' | 'askOverview'>) => Promise<T>,
): Promise<T> {
	const folder = fs.mkdtempSync(join(tmpdir(), 'ctx-demo-'));
	const store = new Store(join(folder, 'store'));
	try {
		store.write(fillWithDemo);
		return await use({
			store,
			askOverview: async question => demoOverview(store, question),
			place: {...placeOf(folder), checkout: null, repository: null, remote: null, branch: null},
		});
	} finally {
		store.close();
		fs.rmSync(folder, {recursive: true, force: true});
	}
}
