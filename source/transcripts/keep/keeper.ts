import {withoutBriefing} from '../../formats/briefing/pasted.js';
import type {Part, PartKind, Turn} from '../../model/conversation.js';
import {Gate} from '../../model/gate.js';
import {limits} from '../../model/limits.js';
import {splitPrivate} from '../../model/private.js';
import {secretMask} from '../../model/secrets/mask.js';
import {localStamp} from '../../model/time.js';
import {type GitAction, refIn} from '../shell.js';
import type {CommandResult, Event, Listener, Moment} from '../sink.js';
import {readScript, type Script} from './commands.js';
import {cutCodeBlocks, cutLine, cutMiddle, type Ends, headOf, roughCut} from './cut.js';
import {errorLines} from './errors.js';

/** The words of a conversation, fit to keep. */
export type Words = {
	turns: Turn[];
	/** If turns were taken back: how late a moment, in milliseconds, the transcript knew of when that last happened. */
	rewoundAt: number | null;
	/** Only where something was private. */
	echoes?: (text: string) => boolean;
};

/** A place in a turn, which a command's result fills anew. */
type Slot = {parts: Part[]; runId: unknown};
type OpenTurn = {number: number; time: number; slots: Slot[]; bytes: number; isPrivate: boolean};
type Run = {turn: OpenTurn; slot: Slot; script: Script};

const typed: Ends = {head: 2500, tail: 1000};
/** More than a model writes at once. */
const written: Ends = {head: 150_000, tail: 50_000};
const longestCommand = 200;
const mostScripts = 5000;
const longestError = 240;
/** The rest of a file's limit is for headings, quote marks and the person's own notes. */
const mostBytes = limits.fileBytes * 0.7;
/** Room is made in large steps, so that it is seldom done. */
const bytesAfterCut = mostBytes * 0.9;
const cutMark: Part = {kind: 'note', text: '[… all before this is cut: one file may hold no more]'};

/** A plan, which is told by itself, and reasoning that a model writes into its reply. */
const notReply = /^\s?<(proposed_plan|thinking|think)>[\s\S]*?(?:<\/\1>|(?![\s\S]))/gm;
const trailer = /^(?:[\w-]+-by: .*|\W*Generated with \[?\w.*)$/gim;

/** A slice would keep the whole of a huge text in memory. */
const copied = (text: string) => Buffer.from(text).toString();

/** In the file, where each line has a quote mark and each part a label. */
function bytesOf(parts: Part[]): number {
	let bytes = 0;
	for (const {text} of parts) {
		bytes += Buffer.byteLength(text) + 20;
		for (let end = text.indexOf('\n'); end !== -1; end = text.indexOf('\n', end + 1)) bytes += 2;
	}
	return bytes;
}

/** Without what is empty or said twice, and with replies that follow each other as one. */
function tidied(parts: Part[]): Part[] {
	const tidy: Part[] = [];
	for (const [index, {kind, text}] of parts.entries()) {
		if (text.trim() === '' || (text === parts[index - 1]?.text && kind === parts[index - 1]?.kind)) continue;
		const last = tidy.at(-1);
		if (kind === 'reply' && last?.kind === kind) last.text += `\n\n${text}`;
		else tidy.push({kind, text});
	}
	return tidy;
}

/** The listener that keeps what was said. */
export class Keeper implements Listener {
	private readonly gate = new Gate();
	private turns: OpenTurn[] = [];
	private bytes = 0;
	private isCut = false;
	private hasSecrets = false;
	private rewoundAt: number | null = null;
	private readonly runs = new Map<unknown, Run>();
	/** The same few commands are run again and again. */
	private readonly scripts = new Map<string, Script>();
	private lastPlan: {text: string; turn: OpenTurn; slot: Slot} | undefined;

	on(event: Event, moment: Moment): void {
		if (event.type === 'rewind') this.rewind(moment, event.until);
		else if (event.type === 'prompt') this.prompt(event.text, moment, event.isAside);
		else if (event.type === 'answer') this.learnTyped(event.answer);
		else if (event.type === 'inherited') this.learnTyped(event.text);
		if (moment.turn === 0 || this.turnAt(moment).isPrivate) return;

		const turn = this.turnAt(moment);
		switch (event.type) {
			case 'reply':
				this.add(turn, 'reply', this.fit(event.text.replace(notReply, ''), written));
				break;
			case 'answer': {
				const choice = this.fit([event.answer, event.description].filter(Boolean).join(': '), typed);
				if (choice)
					this.add(turn, 'answer', `${this.fit(event.question, typed)}\n→ ${choice.replace(/\s*\n\s*/g, ' ')}`);
				break;
			}
			case 'plan':
				this.plan(turn, event.text.trim(), event.isApproved);
				break;
			case 'recap':
				this.add(turn, 'recap', this.fit(event.text, written));
				break;
			case 'review': {
				const findings = event.findings.map(({title, path, text}) => `- ${title}${path && ` (${path})`}\n  ${text}`);
				this.add(turn, 'review', this.fit([event.text, ...findings].join('\n\n'), written));
				break;
			}
			case 'command':
				this.begin(turn, event.id, event.script);
				break;
			case 'result':
				this.end(turn, event);
				break;
		}
		if (this.bytes > mostBytes) this.cutOldest();
	}

	/** What was learnt late is cleared from the earlier turns too. */
	finish(): Words {
		const {gate} = this;
		const cleared = ({kind, text}: Part): Part[] => {
			if (!gate.hasPrivate && !this.hasSecrets) return [{kind, text}];
			// The first line of these must not give way to the second.
			const isTitled = kind === 'command' || kind === 'commit' || kind === 'pull request';
			return isTitled && gate.echoes(text.split('\n', 1)[0] as string) ? [] : [{kind, text: gate.pass(text)}];
		};
		const turns = this.turns.map(({number, time, slots}) => ({
			number,
			time: time > 0 ? localStamp(new Date(time)).slice(0, 16) : null,
			parts: tidied(slots.flatMap(slot => slot.parts.flatMap(cleared))),
		}));
		if (this.isCut) turns.find(({parts}) => parts.length > 0)?.parts.unshift(cutMark);
		return {turns, rewoundAt: this.rewoundAt, echoes: gate.hasPrivate ? text => gate.echoes(text) : undefined};
	}

	private turnAt({turn: number, position: [time]}: Moment): OpenTurn {
		if (this.turns.at(-1)?.number !== number) this.turns.push({number, time, slots: [], bytes: 0, isPrivate: false});
		return this.turns.at(-1) as OpenTurn;
	}

	/** The newest words matter most. A turn that has lost all stays, empty, so that it leaves the file too. */
	private cutOldest(): void {
		this.isCut = true;
		this.lastPlan = undefined;
		for (const turn of this.turns) {
			let count = 0;
			for (const slot of turn.slots) {
				if (this.bytes <= bytesAfterCut) break;
				this.fill(turn, slot, []);
				this.runs.delete(slot.runId);
				count++;
			}
			if (count > 0) turn.slots = turn.slots.slice(count);
		}
	}

	private rewind({turn, position: [time]}: Moment, until = 0): void {
		this.turns = this.turns.filter(({number}) => number <= turn);
		this.bytes = this.turns.reduce((sum, {bytes}) => sum + bytes, 0);
		this.rewoundAt = Math.max(this.rewoundAt ?? 0, time, until);
		this.lastPlan = undefined;
	}

	private pass(text: string): string {
		const safe = this.gate.pass(text);
		this.hasSecrets ||= safe.includes(secretMask);
		return safe;
	}

	private fit(text: string, ends: Ends): string {
		const {open, spans} = splitPrivate(text);
		if (spans.length > 0) this.gate.learn(text);
		const own = withoutBriefing(open);
		const rough = roughCut(own, ends);
		const kept = cutMiddle(cutCodeBlocks(this.pass(rough)), ends, own.length - rough.length).trim();
		return kept.length < text.trim().length ? copied(kept) : kept;
	}

	/** Returns whether all of it is private. */
	private learnTyped(text: string): boolean {
		const {open, spans} = splitPrivate(text);
		if (spans.length > 0) this.gate.learn(text, {isPrompt: true});
		else if (!this.isCut) this.gate.learn(copied(headOf(text, typed.head)), {isPrompt: true});
		return open.trim() === '';
	}

	private prompt(text: string, moment: Moment, isAside = false): void {
		const isPrivate = this.learnTyped(text);
		const turn = this.turnAt(moment);
		if (!isAside) turn.isPrivate = isPrivate;
		this.add(turn, 'prompt', this.fit(text, typed));
	}

	private fill(turn: OpenTurn, slot: Slot, parts: Part[]): void {
		const growth = bytesOf(parts) - bytesOf(slot.parts);
		slot.parts = parts;
		turn.bytes += growth;
		this.bytes += growth;
	}

	private add(turn: OpenTurn, kind: PartKind, text: string, runId?: unknown): Slot {
		const slot: Slot = {parts: [], runId};
		turn.slots.push(slot);
		this.fill(turn, slot, [{kind, text}]);
		return slot;
	}

	/** A plan is told again when it is approved, perhaps edited, and then takes the place of the proposal. */
	private plan(turn: OpenTurn, text: string, isApproved: boolean): void {
		const last = this.lastPlan;
		if (last?.text === text) return;
		if (isApproved && last?.turn === turn) this.fill(turn, last.slot, []);
		this.lastPlan = {text, turn, slot: this.add(turn, 'plan', this.fit(text, written))};
	}

	private lineOf(text: string, length: number): string {
		return copied(cutLine(this.gate.echoes(text) ? '' : this.pass(text).replace(/\s+/g, ' ').trim(), length));
	}

	private scriptOf(text: string): Script {
		const known = this.scripts.get(text);
		if (known) return known;
		const {open, spans} = splitPrivate(text);
		if (spans.length > 0) this.gate.learn(text);
		const read = readScript(open);
		const line = read.line && this.lineOf(read.line, longestCommand);
		const script = {...read, line, rest: read.actions.length > 0 ? this.lineOf(read.rest, longestCommand) : line};
		if (text.length <= longestCommand && this.scripts.size < mostScripts) this.scripts.set(text, script);
		return script;
	}

	private begin(turn: OpenTurn, id: unknown, text: string): Run | undefined {
		const script = this.scriptOf(text);
		if (script.line === '' && script.actions.length === 0) return undefined;
		const run = {turn, slot: this.add(turn, 'command', script.line, id), script};
		this.runs.set(id, run);
		return run;
	}

	private end(now: OpenTurn, result: CommandResult): void {
		const run = this.runs.get(result.id) ?? this.begin(now, result.id, result.script);
		if (!run) return;
		const {script} = run;
		const made = result.outcome === 'succeeded' ? script.actions.flatMap(action => this.made(action, result)) : [];
		const errors = errorLines(result, script.printsFiles).map(line => this.lineOf(line, longestError));
		if (made.length + errors.length === 0 && run.slot.parts[0]?.text === script.line) return;
		const line = made.length > 0 ? script.rest : script.line;
		const command: Part[] = line ? [{kind: 'command', text: [line, ...errors].filter(Boolean).join('\n')}] : [];
		this.fill(run.turn, run.slot, [...made, ...command]);
	}

	private made(action: GitAction, {output, refs}: CommandResult): Part[] {
		const {kind, title, body = ''} = action;
		const ref = refs?.[kind] || refIn(action, output);
		if (ref === null || title === '') return [];
		const heading = this.lineOf(ref ? `${title} (${kind === 'commit' ? ref.slice(0, 7) : ref})` : title, 400);
		return heading ? [{kind, text: `${heading}\n\n${this.fit(body.replace(trailer, ''), written)}`.trim()}] : [];
	}
}
