import {join} from 'node:path';
import {adopt} from '../../changes/absorb/adopt.js';
import {absorbHandEdits} from '../../changes/absorb/hand-edits.js';
import {parseDerived} from '../../formats/derived/parse.js';
import {type Unsealed, unseal} from '../../formats/derived/seal.js';
import type {DerivedContent} from '../../formats/derived/statement.js';
import {leftoverNotes} from '../../formats/derived/stray-notes.js';
import {layout} from '../../formats/layout.js';
import {encodeNewText} from '../../formats/markdown/encoding.js';
import {newStanding} from '../../formats/standing/edit.js';
import {isRefusal} from '../../model/errors.js';
import {contentHash} from '../../model/hash.js';
import {limits} from '../../model/limits.js';
import {counted, shorten} from '../../model/text.js';
import {readableBytes} from '../../system/files.js';
import type {Overlay} from '../index/overlay.js';
import {
	absorbedPath,
	copyPath,
	type DerivedFile,
	type EditableFiles,
	readEditableFiles,
	replacedFolder,
} from './derived-files.js';
import type {Stage} from './stage.js';

const hasText = (lines: string[]) => lines.some(line => line.trim() !== '');
const isForeign = ({text}: DerivedFile) => text !== null && text.hash === null && hasText(text.lines);

/** git leaves these at every merge of two stores, since the seals always differ. Nobody meant what they say. */
const isConflicted = (lines: string[]) =>
	[/^<{7}(?: |$)/, /^>{7}(?: |$)/].every(mark => lines.some(line => mark.test(line)));

/** What we had written under this hash, if our copy is there and whole. */
function originalOf(stage: Stage, hash: string | null): string[] | null {
	const copy = hash === null ? null : unseal(stage.readableLines(copyPath(hash)) ?? []);
	return copy?.isIntact ? copy.lines : null;
}

const isEdited = ({text}: DerivedFile) => text !== null && !text.isIntact;

/** Stands for the store as the last write left it. An editor's stale buffer does not bring it back; `git checkout` does. */
const basisOf = (stage: Stage) =>
	contentHash(JSON.stringify([layout.standing, layout.memory].map(path => stage.readableLines(path))));

const isOverlong = (line: string) => line.length > limits.editedLineCharacters;

/** All that a file says, but for the rest of a line that is far too long for an item. */
function contentOf(whole: string[], original: string[] | null): DerivedContent {
	const lines = whole.map(line => (isOverlong(line) ? shorten(line, limits.itemCharacters) : line));
	const content = parseDerived(lines);
	return {...content, statements: [...content.statements, ...leftoverNotes(lines, content, original)]};
}

function warnOfCuts(stage: Stage, dir: string, {name, text}: DerivedFile): void {
	if (!text?.lines.some(isOverlong)) return;
	stage.notify(
		`${name} has a line of over 200,000 characters, of which only the first 10,000 count; all of it is kept in ${replacedFolder(dir)}.`,
	);
}

const recordPath = ({hash, lines}: Unsealed) => absorbedPath(hash ?? contentHash(lines.join('\n')));

function absorbFile(stage: Stage, dir: string, {name, text}: DerivedFile, basis: string): void {
	if (!text) return;
	const original = originalOf(stage, text.hash);
	const content = contentOf(text.lines, original);
	const fault = isConflicted(text.lines) ? 'has conflict markers' : content.hasTitle ? null : 'has no title';
	if (fault) {
		if (hasText(text.lines))
			stage.notify(`${name} ${fault}, so nothing was taken from it; it is kept in ${replacedFolder(dir)}.`);
		return;
	}
	// Saved together with the edits, so that they are taken once even if the derived file cannot be replaced. Each line is
	// an edit and the basis on which it was taken: back on that basis, the truth files have lost it again.
	const record = recordPath(text);
	const earlier = (stage.readableLines(record) ?? []).filter(line => line !== '' && !line.endsWith(` ${basis}`));
	const taken = new Set(earlier.map(line => line.split(' ')[0] as string));
	const absorbed = new Set(taken);
	const count = absorbHandEdits(stage, {content, original: original && parseDerived(original), absorbed});
	const added = [...absorbed].filter(edit => !taken.has(edit)).map(edit => `${edit} ${basis}`);
	if (added.length > 0) stage.setBytes(record, encodeNewText([...earlier, ...added]));
	if (count > 0) stage.notify(`Took in ${counted(count, 'edit')} made by hand in ${name}.`);
}

/** Stages what only the derived files say: all of it in a folder that is not yet ours, else the edits made by hand. */
export function absorb(stage: Stage, dir: string, {active, registry}: EditableFiles): void {
	const adopted = stage.exists(layout.standing) ? [] : [active, registry].filter(isForeign);
	if (adopted.length > 0) {
		const toAdopt = (file: DerivedFile) =>
			adopted.includes(file) && file.text ? contentOf(file.text.lines, null) : null;
		stage.notify(adopt(stage, toAdopt(active), toAdopt(registry)));
		stage.notify(`The old derived files are kept in ${replacedFolder(dir)}.`);
		stage.notify("Do not run the Python tool's `maintain` here: it deletes text.");
	}
	const edited = [active, registry].filter(file => isEdited(file) && !adopted.includes(file));
	const basis = edited.length > 0 ? basisOf(stage) : '';
	for (const file of edited) absorbFile(stage, dir, file, basis);
	for (const file of [...adopted, ...edited]) warnOfCuts(stage, dir, file);
}

/** The truth files as absorbing would leave them, for a read to show. Undefined if there is nothing to absorb. */
export function overlayOf(dir: string, today: string, newStage: () => Stage): Overlay | undefined {
	const files = readEditableFiles(dir);
	const edited = Object.values(files).filter(isEdited);
	if (edited.length === 0) return undefined;
	const records = edited.flatMap(({text}) =>
		text ? [recordPath(text), ...(text.hash ? [copyPath(text.hash)] : [])] : [],
	);
	const inputs = [
		...Object.values(files).map(({bytes}) => bytes),
		...[layout.config, layout.memory, ...records].map(path => readableBytes(join(dir, path))),
	];
	const make = () => {
		const stage = newStage();
		try {
			absorb(stage, dir, files);
		} catch (error) {
			// Hand edits that cannot be taken in must not stop a read. The next write says why.
			if (!isRefusal(error)) throw error;
		}
		return stage.asOverlay();
	};
	return {key: [today, ...inputs.map(bytes => bytes && contentHash(bytes))].join(), make};
}

/** Its being there says that the folder has been adopted. */
export function ensureStanding(stage: Stage): void {
	if (!stage.exists(layout.standing)) stage.write(layout.standing, newStanding(stage.journal.config.language));
}
