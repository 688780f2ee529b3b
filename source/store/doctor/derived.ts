import fs from 'node:fs';
import {join} from 'node:path';
import {renderActiveContext, renderMemory} from '../../formats/derived/active-context.js';
import {renderRegistry} from '../../formats/derived/registry.js';
import {sameContent} from '../../formats/derived/seal.js';
import {layout} from '../../formats/layout.js';
import {hasConflictMarkers} from '../../formats/merge/conflict-markers.js';
import type {Journal} from '../../model/journal.js';
import {type DerivedFile, readDerivedFile} from '../write/derived-files.js';
import {type Finding, findingsOf} from './finding.js';

/** Every write ends by regenerating the derived files, so there is nothing more to do. */
const byAnyWrite = () => {};

function staleness({name, bytes, text}: DerivedFile, isCurrent: (lines: string[]) => boolean): string | null {
	if (!bytes) return 'is missing';
	if (!text || bytes.length === 0) return 'is empty or damaged';
	if (hasConflictMarkers(text.lines)) return 'has git conflict markers, and can be made anew';
	if (name !== layout.memory && !text.isIntact) return 'has edits that are not yet in the truth files';
	return isCurrent(text.sealed) ? null : 'is out of date';
}

export function* checkDerivedFiles(dir: string, journal: Journal, now: string): Generator<Finding> {
	const {language} = journal.config;
	const [active, registry, memory] = [layout.activeContext, layout.registry, layout.memory].map(name =>
		readDerivedFile(dir, name),
	) as [DerivedFile, DerivedFile, DerivedFile];
	if (!fs.existsSync(join(dir, layout.standing))) {
		const foreign = [active, registry].find(({text}) => text?.hash === null && text.lines.length > 0);
		if (foreign)
			yield findingsOf(foreign.name).note('not-adopted', 'was not written by ctx; the first write adopts it');
		if (foreign || journal.countSessions() === 0) return;
	}
	const projects = journal.projects();
	const copy = renderMemory(active.text?.sealed ?? [], language).join('\n');
	const checks: Array<[DerivedFile, (lines: string[]) => boolean]> = [
		[active, lines => sameContent(lines, renderActiveContext(journal, projects, now))],
		[registry, lines => sameContent(lines, renderRegistry(projects, now, language))],
		[memory, lines => lines.join('\n') === copy],
	];
	for (const [file, isCurrent] of checks) {
		const {fixable, problem} = findingsOf(file.name);
		// Without its settings, there is no telling what the store should show.
		const stale = file.fault || journal.configError ? null : staleness(file, isCurrent);
		if (stale) yield fixable('stale', stale, byAnyWrite);
		if (file.fault) yield problem('unreadable', `cannot be updated because ${file.fault}; mend or delete it`);
	}
}
