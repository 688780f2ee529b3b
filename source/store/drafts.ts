import fs from 'node:fs';
import {join} from 'node:path';
import {localPath} from '../formats/local-files.js';
import {errorMessage} from '../model/errors.js';
import {shortHash} from '../model/hash.js';
import {attempt, discard, replaceFile} from '../system/files.js';

/** In milliseconds. After this, the process that a file names is more likely another one. */
const longestHold = 12 * 3_600_000;

const heldByThisProcess = new Set<string>();

function isHeld(path: string, modifiedAt: number): boolean {
	const pid = Number(/\.pid(\d+)\.json$/.exec(path)?.[1]);
	if (pid === process.pid) return heldByThisProcess.has(path);
	return pid > 0 && Date.now() - modifiedAt < longestHold && attempt(() => process.kill(pid, 0));
}

/**
 * Keeps a form that is not saved yet: a folder's new session, or an edited one. While the form is open, its file's name
 * holds the process's id, so that another terminal starts a draft of its own.
 */
export class DraftFile<Content> {
	/** What the disk refused, and why. It is kept for as long as the program runs. */
	unwritten: {content: Content; reason: string} | null = null;
	private readonly folder: string;
	private readonly prefix: string;
	private readonly held: string;
	private readonly closed: string;

	constructor(dir: string, subject: string) {
		this.folder = join(dir, localPath('drafts'));
		this.prefix = `${shortHash(subject)}.`;
		const stem = join(this.folder, this.prefix + Math.random().toString(36).slice(2));
		[this.held, this.closed] = [`${stem}.pid${process.pid}.json`, `${stem}.json`];
	}

	get isOnDisk(): boolean {
		return fs.existsSync(this.held) || this.waiting().length > 0;
	}

	/** Takes the draft that was left here, or else the latest that no terminal has open. */
	open(): Content | null {
		heldByThisProcess.add(this.held);
		if (this.unwritten) return this.unwritten.content;
		try {
			[this.closed, ...this.waiting()].some(path => attempt(() => fs.renameSync(path, this.held)));
			fs.utimesSync(this.held, new Date(), new Date());
			return JSON.parse(fs.readFileSync(this.held, 'utf8'));
		} catch {
			return null;
		}
	}

	write(content: Content): void {
		try {
			replaceFile(this.held, JSON.stringify(content), {durable: false});
			this.unwritten = null;
		} catch (error) {
			this.unwritten = {content, reason: errorMessage(error)};
		}
	}

	remove(): void {
		discard(this.held);
		this.unwritten = null;
	}

	/** Leaves it for any terminal. */
	close(): void {
		attempt(() => fs.renameSync(this.held, this.closed));
		heldByThisProcess.delete(this.held);
	}

	/** The latest first. */
	private waiting(): string[] {
		const found: Array<{path: string; modifiedAt: number}> = [];
		attempt(() => {
			for (const name of fs.readdirSync(this.folder).filter(own => own.startsWith(this.prefix))) {
				const path = join(this.folder, name);
				const modifiedAt = fs.statSync(path, {throwIfNoEntry: false})?.mtimeMs;
				if (modifiedAt && !isHeld(path, modifiedAt)) found.push({path, modifiedAt});
			}
		});
		return found.sort((one, other) => other.modifiedAt - one.modifiedAt).map(({path}) => path);
	}
}
