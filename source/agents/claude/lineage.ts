import type {Loose} from '../../transcripts/loose-json.js';

/** `takenBackBy` is the prompt that abandoned it. */
type Turn = {number: number; takenBackBy?: unknown};

/** A broken resume also starts a second root, so a longer conversation is not given up for one. */
const mostTurnsToRoot = 3;

/** What a person's own acts write. Results, retries and hooks can come late, and name a parent long past. */
const isBetweenTurns = ({type, subtype, sourceToolAssistantUUID, toolUseResult}: Loose) =>
	type === 'user'
		? !sourceToolAssistantUUID && !toolUseResult
		: type === 'attachment' || subtype === 'away_summary' || subtype === 'local_command';

/** The live branch of a transcript. A rewind leaves the abandoned records in the file, and goes on from an earlier one. */
export class Lineage {
	/** A prompt that seemed a rewind, until the turns that it left went on: two terminals had the conversation open. */
	split: unknown;
	private readonly turnOf = new Map<unknown, Turn>();
	private readonly turns: Turn[] = [{number: 0}];
	private isLinked = false;
	private hasCompacted = false;
	private isCompacting = false;
	private hasSplit = false;

	/** From the prompt `knownSplit` on, nothing is a rewind. */
	constructor(private readonly knownSplit?: unknown) {}

	private get tip(): Turn {
		return this.turns.at(-1) as Turn;
	}

	has(uuid: unknown): boolean {
		return this.turnOf.has(uuid);
	}

	/** Opens a turn, and returns how many its prompt takes back. */
	open(prompt: Loose): number {
		const {uuid} = prompt;
		const from = this.startOf(prompt);
		this.split ??= from.takenBackBy;
		this.hasSplit ||= this.split !== undefined || (uuid !== undefined && uuid === this.knownSplit);
		const abandoned = this.hasSplit ? [] : this.turns.splice(from.number + 1);
		for (const turn of abandoned) turn.takenBackBy = uuid;
		this.turns.push({number: this.turns.length});
		if (uuid) this.turnOf.set(uuid, this.tip);
		return abandoned.length;
	}

	/** Any record of the main thread, once it is read. */
	add(record: Loose): void {
		const {uuid, parentUuid, type, subtype} = record;
		if (subtype === 'compact_boundary') this.isCompacting = this.hasCompacted = true;
		if (type === 'assistant') this.isCompacting = false;
		if (!uuid || this.turnOf.has(uuid)) return;
		this.isLinked ||= this.turnOf.has(parentUuid);
		const inherited = !this.isCompacting && isBetweenTurns(record) && this.turnOf.get(parentUuid);
		this.turnOf.set(uuid, inherited || this.tip);
	}

	private startOf({uuid, parentUuid}: Loose): Turn {
		if (this.isCompacting || this.turnOf.has(uuid)) return this.tip;
		const isNewRoot = parentUuid === null && this.isLinked && !this.hasCompacted && this.tip.number <= mostTurnsToRoot;
		return (isNewRoot ? this.turns[0] : this.turnOf.get(parentUuid)) ?? this.tip;
	}
}
