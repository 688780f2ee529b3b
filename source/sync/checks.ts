import {parseConfig} from '../formats/config.js';
import {layout} from '../formats/layout.js';
import {hasConflictMarkers} from '../formats/merge/conflict-markers.js';
import {type FileSides, isUnedited, linesOf, versionsOf} from '../formats/merge/versions.js';
import {parseStanding} from '../formats/standing/parse.js';
import {Refusal} from '../model/errors.js';
import {secretIn} from '../model/secrets/mask.js';
import {counted} from '../model/text.js';
import {isFurniture} from './repository.js';
import type {Tree} from './tree.js';

// What stops a sync before it has changed anything.

const shownPlaces = 10;
/** Fewer removals than this are never taken for an accident. */
const manyRemovals = 10;

export type Allowances = {allowSecrets?: boolean; allowRemovals?: boolean};

type Outgoing = {path: string; lines: string[]; shared(): Set<string>};

/** Our files that say something which the remote has not seen. */
const outgoingFiles = (sides: FileSides): Outgoing[] =>
	versionsOf(sides).flatMap(({base, ours, theirs}) => {
		if (!ours || isUnedited(ours, base, theirs)) return [];
		return {
			path: ours.path,
			lines: linesOf(ours.bytes) ?? ours.bytes.toString('latin1').split('\n'),
			shared: () => new Set([base, theirs].flatMap(file => linesOf(file?.bytes) ?? [])),
		};
	});

/** False for a store that has only just been made, as when it joins another. */
export const hasNotesToSend = (sides: FileSides): boolean =>
	outgoingFiles(sides).some(({path, lines}) => {
		if (path === layout.config) return parseConfig(lines).config.projects.length > 0;
		if (path !== layout.standing) return true;
		const {items, areas} = parseStanding(lines);
		return items.length > 0 || areas.some(({project}) => project !== null);
	});

function requireSound({path, lines}: Outgoing): void {
	if (hasConflictMarkers(lines))
		throw new Refusal(`${path} holds git's conflict markers, so nothing was synced; run \`ctx doctor --fix\` first.`);
	const error = path === layout.config ? parseConfig(lines).error : null;
	if (error) throw new Refusal(`Nothing was synced because of ${path}: ${error}; mend it by hand.`);
}

function placesOfSecrets({path, lines, shared}: Outgoing): string[] {
	if (!secretIn(lines.join('\n'))) return [];
	const known = shared();
	return lines.flatMap((line, index) => {
		const kind = known.has(line) ? null : secretIn(line);
		return kind ? `${path}:${index + 1}: ${kind}` : [];
	});
}

function requireNoSecrets(files: Outgoing[]): void {
	const places = files.flatMap(placesOfSecrets);
	if (places.length === 0) return;
	const rest = places.length - shownPlaces;
	throw new Refusal(
		`Nothing was committed, because ${counted(places.length, 'line seems', 'lines seem')} to hold a secret; take it out, or if it is none, add --allow-secrets.`,
		[...places.slice(0, shownPlaces), ...(rest > 0 ? [`and ${rest} more`] : [])],
	);
}

/** A folder that was deleted, or is not mounted, must not empty every other machine. */
function requireFewRemovals(sides: FileSides, base: Tree): void {
	const removed = versionsOf(sides).filter(({base, ours, theirs}) => base && theirs && !ours).length;
	if (removed < manyRemovals || removed * 2 < base.truth.size) return;
	throw new Refusal(
		`${removed} of the ${base.truth.size} synced files are missing here, so nothing was synced; add --allow-removals to remove them everywhere, or bring them back with git (\`git status\` in the store lists them).`,
	);
}

export function checkOutgoing(sides: FileSides, base: Tree, {allowSecrets, allowRemovals}: Allowances): void {
	const files = outgoingFiles(sides);
	for (const file of files) requireSound(file);
	if (!allowSecrets) requireNoSecrets(files);
	if (!allowRemovals) requireFewRemovals(sides, base);
}

/** The URL of a project's own repository is an easy slip, and would publish every project's notes in it. */
export function requireStore({truth, other}: Tree, remote: string): void {
	const stranger = [...other.keys()].find(path => !isFurniture(path));
	if (stranger && ![...truth.keys()].some(path => path !== layout.config))
		throw new Refusal(`${remote} holds other work (${stranger}) and no notes; give the store a repository of its own.`);
}
