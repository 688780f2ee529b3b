import fs from 'node:fs';
import {refuseIgnored} from '../../changes/config.js';
import type {Recorder} from '../../changes/open-session.js';
import type {Change} from '../../changes/workspace.js';
import type {Place} from '../../model/config.js';
import {Refusal, wrongUsage} from '../../model/errors.js';
import {findProject, type TaskQuery} from '../../model/find-by-name.js';
import {forAgent, Gate, mapTexts} from '../../model/gate.js';
import type {Journal} from '../../model/journal.js';
import {type Scope, sameProject} from '../../model/project.js';
import {projectHere} from '../../model/project-at.js';
import {quoted} from '../../model/text.js';
import {localDate, requireDate} from '../../model/time.js';
import {type Location, locateStore} from '../../store/locate.js';
import {Store, type Writer, type Written} from '../../store/store.js';
import {placeOf} from '../../system/place.js';
import {isTerminal, Output} from './output.js';
import {progressBar} from './progress.js';

export type Parsed = {args: string[]; flags: Record<string, string | string[] | boolean | undefined>};

type Warnings = ReturnType<Journal['warnings']>;

const shownWarnings = 5;

function once<T>(make: () => T): () => T {
	let made: {value: T} | undefined;
	return () => {
		made ??= {value: make()};
		return made.value;
	};
}

export function workingFolder(): string {
	try {
		return process.cwd();
	} catch {
		throw new Refusal('The working folder no longer exists; change to one that does.');
	}
}

/** One run of a command: its arguments, its store and its output. Nothing is opened until it is asked for. */
export class Invocation {
	readonly args: string[];
	readonly out: Output;
	/** For a command that has more to say about a failure than one sentence. */
	exitCode = 0;
	private readonly flags: Parsed['flags'];
	private hasWarned = false;
	/** Given with `--as-agent`, since the everyday commands do not load the readers of transcripts. */
	callerAt?: (place: Place) => {openKey: string | undefined; teach(gate: Gate): void};

	constructor({args, flags}: Parsed) {
		this.args = args;
		this.flags = flags;
		this.out = new Output(flags.json === true);
		for (const name of ['dir', 'project'])
			if (this.text(name)?.trim() === '') throw wrongUsage(`--${name} is empty; give it a value, or leave it out.`);
		if (this.has('global') && this.has('project'))
			throw wrongUsage('--global and --project contradict each other; give one.');
	}

	has(flag: string): boolean {
		const value = this.flags[flag];
		return Array.isArray(value) ? value.length > 0 : value !== undefined && value !== false;
	}

	text(flag: string): string | undefined {
		return this.texts(flag)[0];
	}

	texts(flag: string): string[] {
		return [this.flags[flag]].flat().filter(value => typeof value === 'string');
	}

	count(flag: string, least = 1): number | undefined {
		const text = this.text(flag);
		if (text === undefined) return undefined;
		if (!/^\d{1,9}$/.test(text) || Number(text) < least)
			throw wrongUsage(`--${flag} takes a whole number from ${least} up, not ${quoted(text)}.`);
		return Number(text);
	}

	date(flag: string): string | undefined {
		const text = this.text(flag);
		return text === undefined ? undefined : requireDate(text, this.today());
	}

	readonly today = once(() => localDate(new Date()));

	readonly place: () => Place = once(() => placeOf(workingFolder()));

	private readonly caller = once(() => this.callerAt?.(this.place()));

	readonly location: () => Location = once(() => {
		const location = locateStore(this.text('dir'), workingFolder());
		if (location.passedOver)
			this.out.tell(
				`${location.passedOver} came with the repository and is not used; run \`ctx init --local\` beside it to use it.`,
			);
		return location;
	});

	readonly store: () => Store = once(
		() => new Store(this.location().dir, {onProgress: progressBar('Indexing sessions')}),
	);

	/** Also warns of the files that it could not read. */
	readonly journal: () => Journal = once(() => {
		const journal = this.store().read();
		if (this.location().from === 'flag' && isTerminal(2) && !fs.existsSync(this.location().dir))
			this.out.tell(`There is no store at ${this.location().dir} yet; the first write makes it.`);
		this.warn(journal.warnings());
		return journal;
	});

	get writer(): Writer {
		return {author: this.has('as-agent') ? 'agent' : 'person'};
	}

	/** What an agent is shown has passed the gate. */
	readonly masked = <T>(data: T): T => (this.has('as-agent') ? mapTexts(data, forAgent) : data);

	/** The working folder's project. */
	projectHere(journal: Journal): string | null {
		return projectHere(journal, this.place(), this.writer.author);
	}

	/** What a list or a lookup covers: all projects, unless `--project` or `--as-agent` narrows it. */
	scope(journal: Journal): Scope | undefined {
		const named = this.text('project');
		if (this.has('as-agent')) return {project: this.agentsProject(journal), withShared: true};
		if (this.has('global')) return {project: null};
		return named === undefined ? undefined : {project: findProject(journal, named)};
	}

	/** Where to look for the task or entry that a write names. What has no project is in every project's reach. */
	reach(journal: Journal): Pick<TaskQuery, 'scope' | 'nearby'> {
		const scope = this.scope(journal);
		return scope?.project
			? {scope: {...scope, withShared: true}, nearby: scope.project}
			: {scope, nearby: this.projectHere(journal)};
	}

	/** Whose a write is. */
	target(journal: Journal): Recorder {
		if (this.has('as-agent')) this.agentsProject(journal);
		const project = this.has('global') ? null : this.text('project');
		return {project, place: this.place(), openKey: this.caller()?.openKey};
	}

	/** Saves a change, and passes on what the store has to say. */
	write<T>(change: Change<T>): Written<T> {
		let warnings: Warnings = [];
		const gate = new Gate();
		if (this.callerAt) {
			this.caller()?.teach(gate);
			mapTexts([this.args, this.flags], text => gate.learn(text));
		}
		const written = this.store().write(
			work => {
				if (work.author === 'agent') refuseIgnored(work, this.place());
				warnings = work.journal.warnings();
				return change(work);
			},
			{...this.writer, gate},
		);
		this.warn(warnings);
		return this.told(written);
	}

	told<T>(written: Written<T>): Written<T> {
		for (const notice of written.notices) this.out.tell(notice);
		return written;
	}

	/** Saves a change, and prints its summary or its value as JSON. */
	save<T>(change: Change<T>, json: (value: T) => unknown): void {
		const {summary, value} = this.write(change);
		this.out.result(this.masked(json(value)), () => [this.out.paint(this.masked(summary))]);
	}

	private warn(warnings: Warnings): void {
		// They name files, and quote lines, of every project.
		if (this.hasWarned || this.has('as-agent')) return;
		this.hasWarned = true;
		for (const {path, line, message} of warnings.slice(0, shownWarnings))
			this.out.tell(`Warning: ${path}${line ? `:${line}` : ''}: ${message}.`);
		if (warnings.length > shownWarnings) this.out.tell(`\`ctx doctor\` lists ${warnings.length - shownWarnings} more.`);
	}

	private agentsProject(journal: Journal): string | null {
		// Without config.json a name is all there is to go by, and two clients' repositories may share one.
		if (journal.configError)
			throw new Refusal(
				`This folder's project is unknown, because config.json cannot be used; ask the user to mend it.`,
			);
		const own = this.projectHere(journal);
		const named = this.text('project');
		if (this.has('global') || (named !== undefined && !sameProject(named, own))) {
			throw wrongUsage(
				`With --as-agent only this folder's project (${own}) is in reach; leave out --project and --global.`,
			);
		}
		return own;
	}
}
