import {adopt} from '../../changes/absorb/adopt.js';
import {absorbHandEdits} from '../../changes/absorb/hand-edits.js';
import {type DerivedContent, parseDerived} from '../../formats/derived/parse.js';
import {unseal} from '../../formats/derived/seal.js';
import {layout} from '../../formats/layout.js';
import {encodeNewText} from '../../formats/markdown/encoding.js';
import {newStanding} from '../../formats/standing.js';
import {contentHash} from '../../model/hash.js';
import {counted} from '../../model/text.js';
import {absorbedPath, copyPath, type DerivedFile, type EditableFiles, replacedFolder} from './derived-files.js';
import type {Stage} from './stage.js';

const isForeign = ({text}: DerivedFile) =>
	text !== null && text.hash === null && text.lines.some(line => line.trim() !== '');

/** git leaves these at every merge of two stores, since the seals always differ. Nobody meant what they say. */
const isConflicted = (lines: string[]) =>
	[/^<{7}(?: |$)/, /^>{7}(?: |$)/].every(mark => lines.some(line => mark.test(line)));

/** What we had written under this hash, if our copy is there and whole. */
function originalOf(stage: Stage, hash: string | null): DerivedContent | null {
	const copy = hash === null ? null : unseal(stage.readableLines(copyPath(hash)) ?? []);
	return copy?.isIntact ? parseDerived(copy.lines) : null;
}

function absorbFile(stage: Stage, {name, text}: DerivedFile): void {
	const content = text && !text.isIntact && !isConflicted(text.lines) ? parseDerived(text.lines) : null;
	if (!text || !content?.hasTitle) return;
	// Saved together with the edits, so that they are taken once even if the derived file cannot be replaced.
	const record = absorbedPath(text.hash ?? contentHash(text.lines.join('\n')));
	const absorbed = new Set(stage.readableLines(record));
	const count = absorbHandEdits(stage, {content, original: originalOf(stage, text.hash), absorbed});
	if (absorbed.size > 0) stage.setBytes(record, encodeNewText([...absorbed]));
	if (count > 0) stage.notify(`Took in ${counted(count, 'edit')} made by hand in ${name}.`);
}

/** Stages what only the derived files say: all of it in a folder that is not yet ours, else the edits made by hand. */
export function absorb(stage: Stage, dir: string, {active, registry}: EditableFiles): void {
	const adopted = stage.exists(layout.standing) ? [] : [active, registry].filter(isForeign);
	if (adopted.length > 0) {
		const contentOf = (file: DerivedFile) =>
			adopted.includes(file) && file.text ? parseDerived(file.text.lines) : null;
		stage.notify(adopt(stage, contentOf(active), contentOf(registry)));
		stage.notify(
			`The old derived files are kept in ${replacedFolder(dir)}. Do not run the Python tool's \`maintain\` here: it deletes text.`,
		);
	}
	for (const file of [active, registry]) if (!adopted.includes(file)) absorbFile(stage, file);
}

/** Its being there says that the folder has been adopted. */
export function ensureStanding(stage: Stage): void {
	if (!stage.exists(layout.standing)) stage.write(layout.standing, newStanding(stage.journal.config.language));
}
