import {resolve} from 'node:path';
import type {Target} from '../changes/target-project.js';
import type {Change} from '../changes/workspace.js';
import type {Place} from '../model/config.js';
import {isRefusal} from '../model/errors.js';
import type {Journal} from '../model/journal.js';
import {inScope, type Scope} from '../model/project.js';
import {projectHere} from '../model/project-at.js';
import type {SessionSummary} from '../model/session.js';
import {localDate} from '../model/time.js';
import type {DraftFile} from '../store/drafts.js';
import type {Store, Writer, Written} from '../store/store.js';
import type {Program} from '../system/programs.js';
import type {FormState} from './form/state.js';
import {type Message, messageLines} from './header-footer.js';
import type {Action} from './keys/actions.js';
import type {Dialog, Layer, Page, Screen, ScreenName} from './layer.js';
import {type AskOverview, OverviewFeed} from './now/feed.js';
import {editorAt, editorName} from './terminal/editor.js';
import type {Size} from './widgets/pane.js';

/** What the interface needs of the terminal and the process that it runs in. */
export type Host = {
	/** Lends the terminal to a program, and returns its exit code. */
	run(program: Program): number | null;
	suspend(): void;
	repaint(): void;
	copy(text: string): void;
	/** Shown at once, during work that keeps the screen from being drawn. */
	progress(label: string, done: number, total: number): void;
	quit(next?: 'demo'): void;
};

export type Setting = {
	store: Store;
	place: Place;
	host: Host;
	scope?: Scope;
	/** How the commands that a briefing suggests begin. */
	command?: string;
	isDemo?: boolean;
	/** Without it the timeline has no Now group, and knows no fates. */
	askOverview?: AskOverview;
};

const notFoundByShell = 127;

/** What all screens share: the journal, the chosen project, what is in sight, and the way to write. */
export class App {
	readonly store: Store;
	readonly place: Place;
	readonly host: Host;
	readonly command: string;
	readonly isDemo: boolean;
	/** `u` takes back only what this interface wrote. */
	readonly writer: Writer = {author: 'person', actor: `${process.pid}x${Math.random().toString(36).slice(2, 8)}`};
	readonly overview: OverviewFeed;
	readonly screens: Record<ScreenName, Screen>;
	/** Of the forms that have been opened, by what they are about. */
	readonly drafts = new Map<string, DraftFile<FormState>>();
	/** The questions that agents are answering, by the conversation that each is about. */
	readonly calls = new Map<string, AbortController>();
	/** The project that it opened on, which Esc does not leave. */
	readonly firstScope: Scope | undefined;
	journal: Journal;
	today: string;
	scope: Scope | undefined;
	screenName: ScreenName = 'timeline';
	/** Of the window. */
	size: Size = {width: 80, height: 24};
	page: Page | null = null;
	dialog: Dialog | null = null;
	/** Shown until the next key. */
	messages: Message[] = [];
	/** Grows with every change, for React. */
	version = 0;
	/** How often the terminal has been lent to another program or the shell. */
	handovers = 0;
	hasQuit = false;
	/** Something may have changed since the last `update`. */
	isStale = true;
	/** In milliseconds. */
	formSavedAt = 0;
	private readonly listeners = new Set<() => void>();

	constructor(
		{store, place, host, scope, command = 'ctx', isDemo = false, askOverview}: Setting,
		makeScreens: (app: App) => Record<ScreenName, Screen>,
	) {
		this.store = store;
		this.place = place;
		this.host = host;
		this.command = command;
		this.isDemo = isDemo;
		this.overview = new OverviewFeed(askOverview, failure =>
			this.attempt(() => failure && this.messages.length === 0 && this.say(failure, 'refused')),
		);
		this.journal = store.read();
		this.today = localDate(store.now());
		const project = this.projectHere;
		const hasSessions = project !== null && this.journal.sessions({scope: {project}, limit: 1}).length > 0;
		this.scope = scope ?? (hasSessions ? {project} : undefined);
		this.firstScope = this.scope;
		this.screens = makeScreens(this);
	}

	get projectHere(): string | null {
		return projectHere(this.journal, this.place);
	}

	/** Whose a new task or session is: the chosen project's, else the working folder's. */
	get target(): Target & {project: string | null} {
		return {project: this.scope ? this.scope.project : this.projectHere, place: this.place};
	}

	get screen(): Screen {
		return this.screens[this.screenName];
	}

	get top(): Layer {
		return this.dialog ?? this.page ?? this.screen;
	}

	readonly subscribe = (listener: () => void): (() => void) => {
		this.listeners.add(listener);
		return () => this.listeners.delete(listener);
	};

	readonly closeDialog = (): void => {
		this.dialog = null;
	};

	/** How the window's rows are shared, below the tabs and above the footer. */
	get areas(): {body: Size; dialog: Size; dialogTop: number} {
		const {width, height} = this.size;
		const tabs = this.page?.standsAlone ? 0 : 1;
		const room = height - tabs - Math.max(1, messageLines(this.messages, this.size).length);
		const wanted = this.dialog?.height({width, height: room}) ?? 0;
		// A sliver of the screen above a dialog would tell nothing.
		const dialog = this.dialog && room - wanted < 6 ? room : wanted;
		return {
			body: {width, height: room - dialog},
			dialog: {width, height: dialog},
			dialogTop: this.dialog ? tabs + room - dialog : 0,
		};
	}

	update(): void {
		const {body, dialog} = this.areas;
		if (body.height > 0) (this.page ?? this.screen).update?.(body);
		this.dialog?.update?.(dialog);
		this.isStale = false;
	}

	resize(size: Size): void {
		this.size = size;
		this.redraw();
	}

	redraw(): void {
		this.update();
		this.version++;
		for (const listener of this.listeners) listener();
	}

	/** Runs what a timer or the file watcher asks for, and draws the outcome. */
	attempt(action: () => void): void {
		this.catchRefusal(action);
		this.redraw();
	}

	/** A refusal becomes a message, and everything stays as it was. */
	catchRefusal(action: () => void): void {
		try {
			action();
		} catch (error) {
			if (!isRefusal(error)) throw error;
			this.say(error.message, 'refused');
		}
		this.isStale = true;
	}

	/** Runs an action, or says why it cannot be. */
	perform(action: Pick<Action, 'handler'> | undefined): void {
		if (typeof action?.handler === 'string') this.say(action.handler);
		else action?.handler();
	}

	say(text: string, tone: Message['tone'] = 'plain'): void {
		this.messages.push({text, tone});
	}

	refresh(): void {
		this.journal = this.store.read();
		this.today = localDate(this.store.now());
		const project = this.scope?.project;
		if (project && this.journal.projectNamed(project) === null) this.narrow(undefined);
	}

	write<T>(change: Change<T>): Written<T> {
		return this.report(this.store.write(change, this.writer));
	}

	/** Shows the store as a write left it, and says what was done. */
	report<T>(written: Written<T>, canUndo = written.changed.length > 0): Written<T> {
		this.refresh();
		for (const notice of written.notices) this.say(notice);
		this.messages.push({text: written.summary, tone: 'done', canUndo});
		return written;
	}

	show(name: ScreenName): void {
		this.page = null;
		this.screenName = name;
		this.screen.enter?.();
	}

	/** On the timeline, which is widened if need be. */
	showSession(session: SessionSummary): void {
		if (!inScope(session.project, this.scope)) this.scope = undefined;
		this.show('timeline');
		this.screen.select?.(session);
	}

	narrow(scope: Scope | undefined): void {
		this.scope = scope;
		this.screen.enter?.();
	}

	copy(text: string): void {
		this.host.copy(text);
		this.say(`Copied: ${text}`, 'done');
	}

	quit(next?: 'demo'): void {
		this.hasQuit = true;
		this.host.quit(next);
	}

	suspend(): void {
		this.handovers++;
		this.host.suspend();
	}

	/** Lends the terminal to a program. What that printed is out of sight afterwards, so a failure is told here. */
	run(program: Program, name = program.command): void {
		this.handovers++;
		const status = this.host.run(program);
		if (status === notFoundByShell) this.say(`${name} was not found.`, 'refused');
		else if (status) this.say(`${name} ended with exit code ${status}.`, 'refused');
		this.refresh();
		this.overview.expire();
	}

	/** A path starts at the store, unless it is absolute. The line is counted from 0. */
	openInEditor(path: string, line?: number): void {
		this.run(editorAt(resolve(this.store.dir, path), line), `The editor ${editorName()} (set by $VISUAL or $EDITOR)`);
	}
}
