import {isConsolidatedArchive} from '../formats/layout.js';
import {type Entry, type EntryKind, entrySections} from '../model/entry.js';
import {Refusal} from '../model/errors.js';
import {quoted} from '../model/text.js';
import {acceptText} from './accept-text.js';
import {type Recorder, recordInOpenSession} from './open-session.js';
import {addStandingItems, editItems} from './standing.js';
import {projectOf, requireOwn, type Target} from './target-project.js';
import type {Change, Workspace} from './workspace.js';

type EntryRef = Pick<Entry, 'kind' | 'text' | 'project'>;

const occurrencesOf = (work: Workspace, {kind, text, project}: EntryRef): Entry[] =>
	work.journal.entries(kind, {text, scope: {project}});

function requireOccurrences(work: Workspace, ref: EntryRef): Entry[] {
	const occurrences = occurrencesOf(work, ref);
	if (occurrences.length === 0) throw new Refusal(`The ${ref.kind} ${quoted(ref.text)} is no longer in the store.`);
	return occurrences;
}

/** Strikes entries through. One that stands in a file which we never write is struck by a line in STANDING.md. */
export function strike(work: Workspace, occurrences: readonly Entry[]): void {
	const isFixed = ({path}: Entry) => isConsolidatedArchive(path);
	editItems(
		work,
		occurrences.filter(entry => !isFixed(entry)).map(({path, line}) => ({path, line, change: {struck: true}})),
	);
	addStandingItems(
		work,
		occurrences
			.filter(isFixed)
			.map(({text, project, session}) => ({section: 'decisions', text, project, since: session, struck: true})),
	);
}

export const addStandingEntry =
	(kind: Exclude<EntryKind, 'decision'>, typed: string, target: Target): Change<Entry> =>
	work => {
		const ref = {kind, text: acceptText(work, typed, kind), project: projectOf(work, target)};
		const isNew = occurrencesOf(work, ref).length === 0;
		if (isNew) addStandingItems(work, [{section: entrySections[kind], text: ref.text, project: ref.project}]);
		return {
			summary: `${isNew ? 'Added' : 'Already a'} ${kind}: ${ref.text}`,
			value: requireOccurrences(work, ref)[0] as Entry,
		};
	};

export const addDecision =
	(typed: string, recorder: Recorder, replaces?: EntryRef): Change<Entry> =>
	work => {
		const text = acceptText(work, typed, 'decision');
		if (replaces) strike(work, requireOccurrences(work, replaces));
		const {value: session} = recordInOpenSession({decisions: [text]}, recorder)(work);
		const [entry] = requireOccurrences(work, {kind: 'decision', text, project: session.project});
		const replaced = replaces ? `, replacing ${quoted(replaces.text)}` : '';
		return {summary: `Added decision to ${session.id}${replaced}: ${text}`, value: entry as Entry};
	};

export const withdrawEntry =
	(ref: EntryRef): Change<Entry> =>
	work => {
		requireOwn(work, ref);
		const occurrences = requireOccurrences(work, ref);
		strike(work, occurrences);
		return {summary: `Withdrew ${ref.kind}: ${ref.text}`, value: {...(occurrences[0] as Entry), struck: true}};
	};

export const rewordEntry =
	(ref: EntryRef, typed: string): Change<Entry> =>
	work => {
		const text = acceptText(work, typed, ref.kind);
		const occurrences = requireOccurrences(work, ref);
		const fixed = occurrences.find(({path}) => isConsolidatedArchive(path));
		if (fixed)
			throw new Refusal(`The ${ref.kind} stands in ${fixed.path}, which ctx never writes; reword it there by hand.`);
		editItems(
			work,
			occurrences.map(({path, line}) => ({path, line, change: {text}})),
		);
		return {summary: `Reworded ${ref.kind}: ${text}`, value: {...(occurrences[0] as Entry), text}};
	};
