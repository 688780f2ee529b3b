import {mergeConfig} from '../config.js';
import {isConsolidatedArchive, layout, readSessionName} from '../layout.js';
import {rewriteText} from '../markdown/encoding.js';
import {replaceField} from '../markdown/fields.js';
import {parseSession} from '../session/parse.js';
import {mergeMarkdown} from './merge-markdown.js';
import {followRenames, isCopyOfSession, isStillSession, twinPath} from './same-session.js';
import {
	changedSide,
	type File,
	type FileSides,
	type Files,
	isSession,
	isUnedited,
	linesOf,
	mapSides,
	type Sides,
	type Versions,
	versionsOf,
} from './versions.js';

export type MergedFiles = {
	files: Files;
	/** Our sessions whose name the other side had taken, by id. */
	renamed: Array<{from: string; to: string}>;
	notes: string[];
};

function sessionIn(file: File | undefined) {
	const lines = file && !isConsolidatedArchive(file.path) ? linesOf(file.bytes) : null;
	return file && lines && parseSession(file.path, lines).session;
}

/** Whether both sides wrote a file of this name, and not the same session in it. */
function areTwins({base, ours, theirs}: Sides<File>): boolean {
	if (!isSession(ours.path) || isUnedited(ours, theirs, base) || isUnedited(theirs, base)) return false;
	const [old, our, their] = [base, ours, theirs].map(sessionIn);
	if (!our || !their) return true;
	return !(old && isStillSession(old, our) && isStillSession(old, their)) && !isCopyOfSession(our, their);
}

/** Gives each of our twins a name of its own, and returns the versions with the twins apart. */
function partTwins(all: Versions[], ids: ReadonlySet<string>): Pick<MergedFiles, 'renamed'> & {parted: Versions[]} {
	const renamed: MergedFiles['renamed'] = [];
	const given = new Set<string>();
	const onlyOurs = new Map(
		all.flatMap(({base, ours, theirs}) => (ours && !base && !theirs ? [[ours.path, ours]] : [])),
	);
	const parted = all.flatMap(({base, ours, theirs}): Versions[] => {
		if (!ours || !theirs || !areTwins({base, ours, theirs})) return [{base, ours, theirs}];
		// A sync that was killed halfway may have written the twin already.
		const isOwnCopy = (path: string) => {
			const [copy, original] = [onlyOurs.get(path), ours].map(sessionIn);
			return Boolean(copy && original && isCopyOfSession(copy, original));
		};
		const path = twinPath(ours.path, (id, twin) => given.has(id) || (ids.has(id) && !isOwnCopy(twin)));
		const [from, to] = [ours.path, path].map(name => readSessionName(name).id) as [string, string];
		given.add(to);
		renamed.push({from, to});
		return [{theirs}, {ours: {...ours, path}}];
	});
	return {parted, renamed};
}

/** Our file, with what we wrote about a renamed session pointing to its new name. */
function withNewIds({base, ours, theirs}: Versions, newIds: ReadonlyMap<string, string>): File | undefined {
	if (!ours || newIds.size === 0 || isUnedited(ours, base, theirs)) return ours;
	const lines = ours.path === layout.config || isConsolidatedArchive(ours.path) ? null : linesOf(ours.bytes);
	const shared = new Set([base, theirs].flatMap(file => linesOf(file?.bytes) ?? []));
	const followed = lines?.map(line => (shared.has(line) ? line : followRenames(line, newIds)));
	const isAffected = followed?.some((line, index) => line !== lines?.[index]);
	return followed && isAffected ? {...ours, bytes: rewriteText(ours.bytes, followed)} : ours;
}

function mergeContent(path: string, sides: Sides<File>, notes: string[]): Buffer {
	if (isUnedited(sides.ours, sides.theirs, sides.base)) return sides.theirs.bytes;
	if (isUnedited(sides.theirs, sides.base)) return sides.ours.bytes;
	const {base, ours, theirs} = mapSides(sides, ({bytes}) => linesOf(bytes));
	const keepOurs = () => {
		notes.push(`The other side's ${path} cannot be read, so this one's is kept; git's history has the other.`);
		return sides.ours.bytes;
	};
	if (!ours || !theirs) return keepOurs();
	if (path !== layout.config) {
		const merged = mergeMarkdown(path, {base: base ?? undefined, ours, theirs});
		notes.push(...merged.notes);
		return rewriteText(sides.theirs.bytes, merged.lines);
	}
	try {
		// The shared side goes second, where it wins: joining a store must not change its language.
		return rewriteText(sides.theirs.bytes, mergeConfig(base ?? null, theirs, ours));
	} catch {
		return keepOurs();
	}
}

/** Renaming a project rewrites its sessions, which says nothing for keeping one that the other side forgot. */
function differsOnlyInProject(file: File, base: File): boolean {
	const [text, old] = [file, base].map(({path, bytes}) => {
		const lines = isSession(path) ? linesOf(bytes) : null;
		return lines
			?.map(line => replaceField(line, 'project', null).trim())
			.filter(Boolean)
			.join('\n');
	});
	return text !== undefined && text === old;
}

function mergeFile({base, ours, theirs}: Versions, notes: string[]): File | undefined {
	if (ours && theirs) {
		const paths = mapSides({base, ours, theirs}, ({path}) => path);
		const path = changedSide(paths, () => paths.theirs);
		return {path, bytes: mergeContent(path, {base, ours, theirs}, notes)};
	}
	const only = ours ?? theirs;
	if (!only || !base) return only;
	if (isUnedited(only, base) || differsOnlyInProject(only, base)) return undefined;
	notes.push(`One side removed ${only.path} and the other changed it, so it is kept.`);
	return only;
}

/** Both sides' changes to the files that differ. `ids` are the ids of all sessions, of these files or not. */
export function mergeFiles(sides: FileSides, ids: ReadonlySet<string>): MergedFiles {
	const {parted, renamed} = partTwins(versionsOf(sides), ids);
	const newIds = new Map(renamed.map(({from, to}) => [from, to]));
	const notes: string[] = [];
	const merged = parted.flatMap(versions => mergeFile({...versions, ours: withNewIds(versions, newIds)}, notes) ?? []);
	return {files: new Map(merged.map(({path, bytes}) => [path, bytes])), renamed, notes};
}
