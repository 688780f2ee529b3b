import {adopt} from '../../changes/absorb/adopt.js';
import {absorbHandEdits} from '../../changes/absorb/hand-edits.js';
import {parseDerived} from '../../formats/derived/parse.js';
import {unseal} from '../../formats/derived/seal.js';
import {layout} from '../../formats/layout.js';
import {newStanding} from '../../formats/standing.js';
import {counted} from '../../model/text.js';
import {attempt, readBytes, replaceFile} from '../disk/files.js';
import {absorbedPath, copyPath, type DerivedFile, type EditableFiles, replacedFolder} from './derived-files.js';
import type {Stage} from './stage.js';

function localLines(path: string): string[] | null {
	try {
		return readBytes(path)?.toString().split('\n') ?? null;
	} catch {
		return null;
	}
}

const isForeign = ({text}: DerivedFile) =>
	text !== null && text.hash === null && text.lines.some(line => line.trim() !== '');

/** Returns what to call once the edits are on disk. */
function absorbFile(stage: Stage, dir: string, {name, text}: DerivedFile): (() => void) | undefined {
	const content = text && !text.isIntact ? parseDerived(text.lines) : null;
	if (!text || !content?.hasTitle) return;
	const {hash} = text;
	const copy = hash ? unseal(localLines(copyPath(dir, hash)) ?? []) : null;
	const absorbed = new Set(hash ? localLines(absorbedPath(dir, hash)) : null);
	const count = absorbHandEdits(stage, {content, original: copy?.isIntact ? parseDerived(copy.lines) : null, absorbed});
	if (count > 0) stage.notify(`Took in ${counted(count, 'edit')} made by hand in ${name}.`);
	return () => hash && attempt(() => replaceFile(absorbedPath(dir, hash), [...absorbed].join('\n'), {durable: false}));
}

/**
 * Stages what only the derived files say: all of it in a folder that is not yet ours, else the edits made by hand.
 * Returns what to call once that is on disk.
 */
export function absorb(stage: Stage, dir: string, {active, registry}: EditableFiles): () => void {
	const adopted = stage.exists(layout.standing) ? [] : [active, registry].filter(isForeign);
	if (adopted.length > 0) {
		const contentOf = (file: DerivedFile) =>
			adopted.includes(file) && file.text ? parseDerived(file.text.lines) : null;
		stage.notify(adopt(stage, contentOf(active), contentOf(registry)));
		stage.notify(
			`The old derived files are kept in ${replacedFolder(dir)}. Do not run the Python tool's \`maintain\` here: it deletes text.`,
		);
	}
	const steps = [active, registry].filter(file => !adopted.includes(file)).map(file => absorbFile(stage, dir, file));
	return () => {
		for (const step of steps) step?.();
	};
}

/** Its being there says that the folder has been adopted. */
export function ensureStanding(stage: Stage): void {
	if (!stage.exists(layout.standing)) stage.write(layout.standing, newStanding(stage.journal.config.language));
}
