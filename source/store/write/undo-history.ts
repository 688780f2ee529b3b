import fs from 'node:fs';
import {join} from 'node:path';
import type {Author} from '../../changes/workspace.js';
import {localPath} from '../../formats/local-files.js';
import {limits} from '../../model/limits.js';
import {discard, isTemporary, namesIn, replaceFile} from '../../system/files.js';
import type {Edits, FileMove} from './stage.js';

// One file for each write that can be undone, and one for each undo that can be redone. Its name says whose it is.

export type Side = 'done' | 'undone';
export type Writer = {
	author: Author;
	/** Tells one open interface from another. Letters and digits. */
	actor?: string;
};
export type Step = Required<Writer> & {name: string; number: number; side: Side};
type StepContent = Edits & {summary: string};

const stepName = /^(\d+)\.(person|agent)\.(\w*)\.(done|undone)$/;
/** A store may come from anywhere, its history included. */
const leavesStore = (path: string) => path.split(/[/\\]/).includes('..');
const encode = (bytes: Buffer | null) => bytes?.toString('base64') ?? null;
const decode = (text: string | null) => (text === null ? null : Buffer.from(text, 'base64'));

export class History {
	private readonly folder: string;

	constructor(dir: string) {
		this.folder = join(dir, localPath('history'));
	}

	/** Oldest first. */
	steps(): Step[] {
		return namesIn(this.folder)
			.flatMap(name => {
				const [, number, author, actor = '', side] = stepName.exec(name) ?? [];
				return number ? {name, number: Number(number), author: author as Author, actor, side: side as Side} : [];
			})
			.sort((one, other) => one.number - other.number);
	}

	last(side: Side, {author, actor}: Partial<Writer>): Step | undefined {
		return this.steps().findLast(
			step => step.side === side && step.author === (author ?? step.author) && step.actor === (actor ?? step.actor),
		);
	}

	/** Null if the record is damaged. */
	read({name}: Step): StepContent | null {
		try {
			const {summary, moves, files} = JSON.parse(fs.readFileSync(join(this.folder, name), 'utf8'));
			const edits = (files as Array<[string, string | null, string | null]>).map(([path, before, after]) => ({
				path,
				before: decode(before),
				after: decode(after),
			}));
			const paths = [...edits.map(({path}) => path), ...(moves as FileMove[]).flatMap(({from, to}) => [from, to])];
			return paths.some(leavesStore) ? null : {summary, moves, files: edits};
		} catch {
			return null;
		}
	}

	add(side: Side, {author, actor = ''}: Writer, {summary, files, moves}: StepContent): void {
		this.discardLeftovers();
		const steps = this.steps();
		const content = {
			summary,
			moves,
			files: files.map(({path, before, after}) => [path, encode(before), encode(after)]),
		};
		const name = `${(steps.at(-1)?.number ?? 0) + 1}.${author}.${actor}.${side}`;
		replaceFile(join(this.folder, name), JSON.stringify(content), {durable: false});
		const own = steps.filter(step => step.author === author && step.side === side);
		for (const step of own.slice(0, 1 - limits.undoDepth)) this.remove(step);
	}

	/** A new write ends what its author could have redone. */
	forgetUndone(author: Author): void {
		for (const step of this.steps()) if (step.side === 'undone' && step.author === author) this.remove(step);
	}

	/** Half-written steps of a writer that was killed. */
	discardLeftovers(): void {
		for (const name of namesIn(this.folder).filter(isTemporary)) discard(join(this.folder, name));
	}

	remove({name}: Step): void {
		discard(join(this.folder, name));
	}
}
