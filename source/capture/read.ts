import type {Agent, ReadOptions, Source} from '../agents/agent.js';
import {agentNamed} from '../agents/all.js';
import {writeStretches} from '../formats/session/stretches.js';
import type {Place} from '../model/config.js';
import {markOf} from '../model/line-origins.js';
import {emptyContent, isEmptyContent, newDraft, type SessionContent} from '../model/session.js';
import {oneLine, shorten} from '../model/text.js';
import {localDate, localTime} from '../model/time.js';
import {readMachine} from '../store/machine.js';
import {attempt} from '../system/files.js';
import {statsOf} from '../system/fingerprints.js';
import {keepHeapSmall} from '../system/heap.js';
import {clearerOf} from '../transcripts/apply-gate.js';
import {attributionIn} from '../transcripts/attribution.js';
import {type Position, writePosition} from '../transcripts/clock.js';
import {Digest} from '../transcripts/digest.js';
import {extractLines, todoText} from '../transcripts/extract/extract.js';
import type {Line} from '../transcripts/extract/overlap.js';
import {instructionsIn} from '../transcripts/instructions.js';
import {Keeper} from '../transcripts/keep/keeper.js';
import {OwnCalls} from '../transcripts/own-calls.js';
import {FanOut} from '../transcripts/sink.js';
import {type Capture, positionKey} from './changes/capture.js';
import {projectContributions} from './commits.js';
import {readLedger, sourceInFile} from './find.js';
import {hasOtherWritten} from './live.js';
import {refuseIfWasOff} from './off.js';
import {whereabouts} from './place.js';

export type CaptureOptions = ReadOptions & {
	/** Where the agent ran, in case the transcript does not say. */
	folder?: string;
	/** The store, which remembers worktrees, and may keep no conversations. */
	dir?: string;
	/** Also tell which lines stand in it. */
	attributes?: boolean;
	/** The ids of the conversations that are about to be saved before it. */
	taken?: ReadonlySet<string>;
};

/** An answer shorter than this, with no tool used, is small talk. In bytes, since a Chinese letter says more. */
const shortestAnswer = 80;
const largeFileBytes = 32 * 1024 * 1024;

/** A function made in `readCapture` would hold on to all that was read. */
const constant =
	<Value>(value: Value) =>
	() =>
		value;

/** Reads a conversation once, for all its listeners. */
function listenTo(agent: Agent, locator: string, options: ReadOptions, keepsWords = false) {
	const sink = new FanOut(() => ({
		digest: new Digest(),
		calls: new OwnCalls(),
		...(keepsWords && {keeper: new Keeper()}),
	}));
	const releaseHeap = keepsWords && (statsOf(locator)?.size ?? 0) > largeFileBytes ? keepHeapSmall() : undefined;
	try {
		agent.read(locator, sink, options);
	} finally {
		releaseHeap?.();
	}
	sink.tell({type: 'stop'});
	return {clock: sink.clock, ...sink.listeners};
}

/** The ledger is in the order of saving. */
const savedBefore =
	(own: string, {dir, taken}: CaptureOptions) =>
	(other: string) => {
		const saved = [...(dir ? readLedger(dir) : []), ...(taken ?? []), own];
		return saved.includes(other) && saved.indexOf(other) < saved.indexOf(own);
	};

const othersWriting = (place: Place, id: string) => (since: number) => hasOtherWritten(place, id, since);

function contentOf(lines: Line[]) {
	const content = emptyContent();
	for (const {field, text, isExact} of lines) {
		if (field === 'stoppedAt') content.stoppedAt = text;
		else if (field === 'pending')
			content.pending.push({text, priority: null, state: 'open', ...(!isExact && {followUp: true})});
		else content[field].push(text);
	}
	return content;
}

function isSlight(digest: Digest, content: SessionContent): boolean {
	const hasChanged = content.files.length + digest.contributions.made.length + digest.openKeys.size > 0;
	// A program's question, such as a hook's request for a commit message, is no session of the person's.
	if (digest.isScripted && digest.turns.length <= 1 && !hasChanged) return true;
	if (!isEmptyContent({...content, topics: [], stoppedAt: null}) || digest.openKeys.size > 0) return false;
	const didAnswer = digest.turns.some(turn =>
		turn.closings.some(({text}) => Buffer.byteLength(text) >= shortestAnswer),
	);
	return content.topics.length === 0 || (digest.toolCalls === 0 && !didAnswer);
}

/** Reads a conversation, or the file at a path, with those of its subagents. Throws a Refusal if it is none. */
export function readCapture(named: Source | string, options: CaptureOptions = {}): Capture {
	const source = typeof named === 'string' ? sourceInFile(named) : named;
	const agent = agentNamed(source.agent) as Agent;
	const keepsWords = !options.dir || readMachine(options.dir).conversations !== 'off';
	const wasSavedEarlier = options.dir || options.taken ? savedBefore(source.id, options) : undefined;
	const {clock, digest, calls, keeper} = listenTo(agent, source.locator, {...options, wasSavedEarlier}, keepsWords);
	const id = shorten(oneLine(digest.id || source.id), 200);
	refuseIfWasOff(id, source.locator);
	for (const locator of agent.subagents?.(source.locator, id) ?? [])
		attempt(() => digest.include(listenTo(agent, locator, {onWarning: options.onWarning}).digest));

	const given = options.folder ?? source.folder ?? undefined;
	const {
		folder,
		place,
		doubt,
		touched,
		files: changed,
	} = whereabouts(digest, given, agent.root(), source.modifiedAt, options.dir);
	const {contributions} = digest;
	contributions.made = projectContributions(contributions.made, place, folder);
	const lines = extractLines(digest, changed);
	const sure = lines.filter(line => line.isSure);
	const files = new Map(changed.reverse().map(file => [file.path, file]));
	const {facts} = digest;
	const handed = digest.plans.find(plan => plan.from !== undefined);
	const startedAt = clock.start ?? source.modifiedAt;
	const positions: Record<string, Position> = {};
	for (const {field, text, position} of lines) positions[positionKey(field, text)] = position;
	for (const {path, position} of files.values()) positions[positionKey('files', path)] = position;
	for (const fact of ['model', 'branch'] as const) if (facts[fact]) positions[positionKey(fact)] = facts[fact].position;

	const draft = newDraft({
		...contentOf(sure),
		origins: {
			marks: Object.fromEntries(
				sure.map(({field, text, isExact}) => [markOf(field, text), isExact ? 'exact' : 'guess']),
			),
			isPartial: false,
		},
		files: [...files.values()]
			.map(({path, action}) => ({path, action}))
			.sort((one, other) => (one.path < other.path ? -1 : 1)),
		metrics: {...digest.usage, messages: digest.messages, toolCalls: digest.toolCalls},
		date: localDate(new Date(startedAt)),
		time: localTime(new Date(startedAt)),
		// In a file, no minutes means that the duration is not known.
		durationMinutes: Math.max(1, clock.minutes.length),
		stretches: writeStretches(clock.minutes),
		model: shorten(oneLine(facts.model?.text ?? ''), 200) || null,
		branch: shorten(oneLine(facts.branch?.text ?? ''), 200) || null,
		agent: agent.name,
		transcript: id,
		readTo: writePosition(clock.position),
		unreviewed: true,
	});
	return {
		agent: agent.name,
		id,
		place,
		doubt,
		visited: touched,
		draft,
		suggestions: contentOf(lines.filter(line => !line.isSure)),
		isSlight: calls.commandAt === 0 && isSlight(digest, draft),
		isSubagent: digest.isSubagent,
		startedAt,
		positions,
		minutes: clock.minutes,
		withdrawn: [...digest.todos.all].flatMap(([text, {state, position}]) =>
			state === 'withdrawn' ? {text: todoText(text), position} : [],
		),
		openKeys: [...digest.openKeys].map(([key, position]) => ({key, position})),
		plan: handed && {from: handed.from ?? '', title: handed.text.trim().split('\n', 1)[0] ?? ''},
		rewinds: digest.rewinds,
		takenBack: calls.takenBack(),
		amended: contributions.amended,
		hasOtherWritten: calls.commandAt > 0 ? undefined : othersWriting(place, id),
		instructions: digest.isScripted ? [] : instructionsIn(digest),
		standsIn: options.attributes ? attributionIn(digest) : undefined,
		words: keeper && constant(keeper.finish()),
		cleared: digest.gate.hasPrivate ? clearerOf(digest) : undefined,
	};
}
