import {errorMessage} from '../../model/errors.js';
import {DraftFile} from '../../store/drafts.js';
import {Contents, type KeptForm} from './contents.js';

/** Keeps a form that is not saved yet: on disk, or where the disk refuses, for as long as the program runs. */
export class Draft {
	/** What the disk refused, and why. */
	unwritten: {contents: Contents; reason: string} | null = null;
	private readonly file: DraftFile<KeptForm>;
	/** Until then, a file that turns up is another terminal's, and not ours to remove. */
	private hasUsedFile = false;

	constructor(dir: string, subject: string) {
		this.file = new DraftFile(dir, subject);
	}

	get isOnDisk(): boolean {
		return this.file.read() !== null;
	}

	/** Null if there is none, or none in a shape that this version knows. */
	restore(today: string): Contents | null {
		if (this.unwritten) return this.unwritten.contents;
		const kept = this.file.read();
		this.hasUsedFile = kept !== null;
		try {
			const contents = kept && new Contents(kept, today);
			return contents?.isTouched ? contents : null;
		} catch {
			return null;
		}
	}

	keep(contents: Contents): void {
		if (!contents.isTouched) return void this.discard();
		try {
			this.file.write(contents.kept);
			this.hasUsedFile = true;
			this.unwritten = null;
		} catch (error) {
			this.unwritten = {contents, reason: errorMessage(error)};
		}
	}

	discard(): void {
		if (this.hasUsedFile) this.file.remove();
		this.hasUsedFile = false;
		this.unwritten = null;
	}
}
