import fs from 'node:fs';
import {join} from 'node:path';
import type {Author, Change, Outcome} from '../changes/workspace.js';
import {layout} from '../formats/layout.js';
import {Refusal} from '../model/errors.js';
import {Gate} from '../model/gate.js';
import type {Journal} from '../model/journal.js';
import {quoted} from '../model/text.js';
import {localDate, localStamp} from '../model/time.js';
import {readableBytes, sameBytes} from '../system/files.js';
import {eraseConversations, sizeOfConversations} from './conversations/folder.js';
import {ConversationIndex} from './conversations/index.js';
import type {Progress} from './index/catch-up.js';
import {Index, isIndexFault} from './index/index.js';
import {readOverlay} from './index/overlay.js';
import {changedPaths, type Listing, listTruthFiles} from './listing.js';
import {takeLock} from './lock.js';
import {type JournalSource, journalOver} from './queries/journal.js';
import {overlayOf} from './write/absorb.js';
import {
	dropOutdatedRedos,
	isDueForIndex,
	prepareFolder,
	removeForgotten,
	setAsideForgotten,
	withoutWords,
} from './write/conversations.js';
import {purgeLocal, type Traces} from './write/purge.js';
import {markPurged, purgedElsewhere} from './write/purged-elsewhere.js';
import {type FileEdit, isEmpty, Stage} from './write/stage.js';
import {type Transaction, transact, type Written} from './write/transaction.js';
import {stageUndo} from './write/undo.js';
import {History, type Side, type Writer} from './write/undo-history.js';

export type {Writer, Written};

type StoreOptions = {
	/** Called while files are parsed for the index. It may be set later. */
	onProgress?: Progress;
	/** How long a write waits for the lock, in milliseconds. */
	lockTimeout?: number;
	clock?: () => Date;
	/** Called when a purge that was made on another machine has been carried out here. It may be set later. */
	onPurge?: () => void;
};

/** What a journal was read from. */
type Reading = {listing: Listing; smallFiles: Array<Buffer | null>; today: string; journal: Journal};

/** A folder of notes. All its calls are synchronous, and none but a write changes any Markdown. */
export class Store {
	private readonly index: Index;
	private readonly conversations: ConversationIndex;
	private readonly history: History;
	private reading: Reading | undefined;
	private view: Stage | undefined;
	private holdsLock = false;

	constructor(
		readonly dir: string,
		readonly options: StoreOptions = {},
	) {
		this.index = new Index(dir);
		this.conversations = new ConversationIndex(dir, options);
		this.history = new History(dir);
	}

	now(): Date {
		return this.options.clock?.() ?? new Date();
	}

	/** The journal as the files have it now, hand edits included. It is the same object as long as they are unchanged. */
	read(): Journal {
		this.conversations.expire();
		const listing = listTruthFiles(this.dir);
		const smallFiles = [layout.activeContext, layout.registry, layout.config].map(name =>
			readableBytes(join(this.dir, name)),
		);
		const today = localDate(this.now());
		const last = this.reading;
		const isUnchanged =
			last?.today === today &&
			last.listing.unsettled.length === 0 &&
			changedPaths(last.listing, listing).length === 0 &&
			smallFiles.every((bytes, position) => sameBytes(bytes, last.smallFiles[position] ?? null));
		if (last && isUnchanged) return last.journal;

		this.view = undefined;
		this.ask(() => undefined, listing);
		this.reading = {
			listing,
			smallFiles,
			today,
			journal: journalOver(question => this.ask(question), this.conversations),
		};
		return this.reading.journal;
	}

	/**
	 * Saves a change, or throws a Refusal and saves nothing. The change may be run more than once.
	 * A large one may name a `trial`: a small part of it, which is refused if the whole would be.
	 */
	write<T>(
		change: Change<T>,
		{trial = change, ...writer}: Writer & {gate?: Gate; trial?: Change<unknown>} = {author: 'person'},
	): Written<T> {
		// Tried first, so that a refusal leaves nothing behind in a folder that we have never written to.
		if (!fs.existsSync(join(this.dir, layout.local))) this.preview(trial, writer.author, writer.gate);
		return this.transact({
			change(stage) {
				stage.author = writer.author;
				if (writer.gate) stage.gate = writer.gate;
				return change(stage);
			},
			record: (edits, {summary}) => {
				this.history.forgetUndone(writer.author);
				this.history.add('done', writer, {...edits, summary});
			},
		});
	}

	/** A write that is nobody's to undo, such as what a sync brings in. It sees the files' bytes. */
	receive<T>(change: (stage: Stage) => Outcome<T>): Written<T> {
		return this.transact({change});
	}

	/** What a change would come to. Nothing is saved. */
	preview<T>(change: Change<T>, author: Author = 'person', gate = new Gate()): Outcome<T> {
		this.forgetReading();
		try {
			return this.ask(stage => change(Object.assign(stage, {author, gate})));
		} finally {
			this.forgetReading();
		}
	}

	/** Takes back this writer's last write. With `skip`, that write stays and only leaves the history. */
	undo(writer: Writer = {author: 'person'}, {skip = false} = {}): Written<string> {
		return this.reverse('done', writer, skip);
	}

	/** Without a writer, it is the last undo of anyone's write. */
	redo(writer: Partial<Writer> = {}): Written<string> {
		return this.reverse('undone', writer, false);
	}

	/** Keeps other writers out while something else works on the files. Writes may be made inside. */
	withLock<T>(work: () => T): T {
		if (this.holdsLock) return work();
		const release = takeLock(this.dir, this.options.lockTimeout ?? 60_000);
		this.holdsLock = true;
		try {
			return work();
		} finally {
			this.holdsLock = false;
			release();
		}
	}

	/** Erases, from the index and from `.local/`, what has left the truth files. */
	purge(traces: Traces): void {
		this.withLock(() => {
			this.deleteIndex();
			eraseConversations(this.dir, traces.paths);
			purgeLocal(this.dir, traces);
			markPurged(this.dir, traces.transcripts ?? []);
		});
		this.indexConversations();
	}

	/** Every write that touches a conversation ends with this, so that no search or status has to catch up. It never fails. */
	indexConversations(): void {
		this.conversations.refreshAll();
		sizeOfConversations(this.dir);
	}

	/** The next read or write builds context.db anew, and the next search the conversations' index. */
	deleteIndex(): void {
		this.forgetReading();
		this.index.delete();
		this.conversations.delete();
	}

	close(): void {
		this.forgetReading();
		this.index.close();
		this.conversations.close();
	}

	private forgetReading(): void {
		this.reading = undefined;
		this.view = undefined;
	}

	private openView(listing: Listing): Stage {
		this.index.close();
		const now = localStamp(this.now());
		const newStage = () => new Stage(this.dir, this.index, now, true);
		const overlay = overlayOf(this.dir, now.slice(0, 10), newStage);
		this.index.refresh(listing, {overlay, onProgress: this.options.onProgress});
		const view = newStage();
		if (overlay) view.restore(readOverlay(this.index.db));
		return view;
	}

	private ask<Answer>(question: (source: Stage & JournalSource) => Answer, listing?: Listing): Answer {
		for (let tries = 1; ; tries++) {
			try {
				this.view ??= this.openView(listing ?? listTruthFiles(this.dir));
				return question(this.view);
			} catch (error) {
				if (!isIndexFault(error) || tries === 3) throw error;
				this.view = undefined;
				this.index.giveUp(error);
			}
		}
	}

	private transact<T>(
		{change, record}: Pick<Transaction<T>, 'change'> & Partial<Transaction<T>>,
		isReversal = false,
	): Written<T> {
		let conversations: FileEdit[] = [];
		let purged = null as Traces | null;
		const written = this.withLock(() => {
			this.close();
			try {
				return transact({
					dir: this.dir,
					index: this.index,
					now: this.now(),
					onProgress: this.options.onProgress,
					change: stage => {
						// What a pull or a cloud folder has brought is no part of this write's undo.
						const forgotten = setAsideForgotten(stage, this.dir);
						stage.checkpoint();
						const outcome = change(stage);
						forgotten.push(...(record ? removeForgotten : setAsideForgotten)(stage, this.dir));
						purged = purgedElsewhere(stage, this.dir);
						conversations = prepareFolder(stage, this.dir, path => isReversal || forgotten.includes(path));
						return outcome;
					},
					record: (edits, outcome) => {
						if (!isReversal) dropOutdatedRedos(this.history, conversations);
						const undoable = withoutWords(edits);
						if (!isEmpty(undoable)) record?.(undoable, outcome);
					},
				});
			} finally {
				this.forgetReading();
			}
		});
		if (purged) {
			this.purge(purged);
			this.options.onPurge?.();
		} else if (conversations.some(isDueForIndex)) this.indexConversations();
		return written;
	}

	private reverse(side: Side, writer: Partial<Writer>, skip: boolean): Written<string> {
		const verb = side === 'done' ? 'undo' : 'redo';
		const lastStep = () => {
			const step = this.history.last(side, writer);
			if (!step) throw new Refusal(`There is nothing${writer.author === 'agent' ? " of an agent's" : ''} to ${verb}.`);
			return step;
		};
		lastStep();
		return this.withLock(() => {
			const step = lastStep();
			const content = this.history.read(step);
			if (!content) {
				this.history.remove(step);
				throw new Refusal(
					`The record of the last write is damaged and was dropped; ${verb} again for the one before it.`,
				);
			}
			const {summary} = content;
			const written = this.transact(
				{
					change(stage) {
						const conflict = skip ? null : stageUndo(stage, content);
						const wayOut =
							side === 'done'
								? 'edit it by hand, or pass over this step with `ctx undo --skip`'
								: 'make the change again';
						if (conflict)
							throw new Refusal(`To ${verb} ${quoted(summary)} would destroy a later edit to ${conflict}; ${wayOut}.`);
						return {
							summary: `${skip ? 'Left as it is' : side === 'done' ? 'Undid' : 'Redid'}: ${summary}`,
							value: summary,
						};
					},
					record: edits => this.history.add(side === 'done' ? 'undone' : 'done', step, {...edits, summary}),
				},
				true,
			);
			this.history.remove(step);
			return written;
		});
	}
}
