import fs from 'node:fs';
import {join} from 'node:path';
import type {Outcome} from '../../changes/workspace.js';
import {layout} from '../../formats/layout.js';
import {isLocal} from '../../formats/local-files.js';
import {Refusal} from '../../model/errors.js';
import {localStamp} from '../../model/time.js';
import {attempt, causeOf, discard, replaceFile} from '../../system/files.js';
import type {Progress} from '../index/catch-up.js';
import {type Index, isIndexFault} from '../index/index.js';
import {listTruthFiles} from '../listing.js';
import {absorb, ensureStanding} from './absorb.js';
import {commit} from './commit.js';
import {readEditableFiles, regenerate} from './derived-files.js';
import {purgeLocal} from './purge.js';
import {type Edits, isEmpty, Stage, WriteConflict} from './stage.js';

export type Written<T> = Outcome<T> & {
	/** What the user should hear besides the summary: an adoption, hand edits, a secret, a derived file left behind. */
	notices: string[];
	/** The truth files that the change itself wrote, moved or removed. */
	changed: string[];
	/** The derived files that were rewritten. */
	regenerated: string[];
};

export type Transaction<T> = {
	dir: string;
	index: Index;
	now: Date;
	onProgress?: Progress;
	change(stage: Stage): Outcome<T>;
	/** Called once the edits are on disk, unless there are none. */
	record(edits: Edits, outcome: Outcome<T>): void;
};

const mostTries = 5;

function ensureGitignore(dir: string): void {
	const path = join(dir, '.gitignore');
	if (!fs.existsSync(path)) attempt(() => replaceFile(path, `${layout.local}/\n${layout.index}*\n`, {durable: false}));
}

function stageAndCommit<T>({dir, index, now, onProgress, change}: Transaction<T>) {
	const listing = listTruthFiles(dir);
	for (const path of listing.leftovers) discard(join(dir, path));
	index.refresh(listing, {forWriting: true, onProgress});
	const derived = readEditableFiles(dir);
	const stage = new Stage(dir, index, localStamp(now), false);
	absorb(stage, dir, derived);
	ensureStanding(stage);
	stage.checkpoint();
	const outcome = change(stage);
	stage.unsettle();
	commit(dir, stage.allEdits());
	return {stage, derived, outcome};
}

function commitWithRetries<T>(transaction: Transaction<T>) {
	for (let tries = 1; ; tries++) {
		try {
			return stageAndCommit(transaction);
		} catch (error) {
			transaction.index.rollBack();
			if (error instanceof WriteConflict) {
				if (tries === mostTries)
					throw new Refusal(`${error.message} keeps changing, so nothing was written; try again.`);
			} else if (isIndexFault(error) && tries < mostTries) transaction.index.giveUp(error);
			else throw error;
		}
	}
}

/** The one way to the disk, under the lock: read, absorb hand edits, change, replace, record for undo, regenerate. */
export function transact<T>(transaction: Transaction<T>): Written<T> {
	const {dir, index} = transaction;
	const {stage, derived, outcome} = commitWithRetries(transaction);
	const edits = stage.undoableEdits();
	try {
		if (!isEmpty(edits)) transaction.record(edits, outcome);
	} catch (error) {
		stage.notify(`This is saved, but cannot be undone: ${causeOf(error)}.`);
	}
	ensureGitignore(dir);

	const update = () => regenerate(dir, stage.journal, stage.now, derived, message => stage.notify(message));
	let regenerated: string[];
	try {
		regenerated = update();
	} catch (error) {
		if (!isIndexFault(error)) throw error;
		index.giveUp(error);
		index.refresh(listTruthFiles(dir), {forWriting: true});
		regenerated = update();
	} finally {
		index.commit();
	}
	if (stage.erased.length > 0) {
		index.delete();
		purgeLocal(dir, {texts: stage.erased, paths: []});
	}
	const changed = [...edits.files.map(({path}) => path), ...edits.moves.map(({to}) => to)].filter(
		path => !isLocal(path),
	);
	return {...outcome, notices: stage.notices, changed, regenerated};
}
