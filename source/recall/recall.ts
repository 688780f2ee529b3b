import {withFates} from '../git/session-fates.js';
import type {Place} from '../model/config.js';
import {forAgent} from '../model/gate.js';
import type {Scope} from '../model/project.js';
import type {SearchSection} from '../model/search.js';
import type {Found} from '../store/search/hits.js';
import type {Likeness, Snapshot} from '../store/search/snapshot.js';
import type {Prompt} from './prompt-keywords.js';
import {excerptOf, fitted, mostReminders, type Reminder} from './reminders.js';
import {shareAmong, shinglesOf} from './shingles.js';
import {bearingOn, type Candidate, candidatesOf} from './thresholds.js';
import {withdrawalTest} from './withdrawn.js';

export type Occasion = {
	scope: Scope;
	place: Place;
	/** The ids of the conversations whose words the agent has before it: the present one, and those that it was forked from. */
	own: string[];
	/** The shingles of what ctx has told it. */
	heard: Iterable<number>;
};

/** These name a thing and say nothing of it. */
const bareSections: SearchSection[] = ['topics', 'files_modified'];

const tells = ({section, state, said, text}: Found) =>
	!text.startsWith('<!--') &&
	!bareSections.includes(section) &&
	said?.kind !== 'command' &&
	(section !== 'tasks_pending' || state === 'open');

/** Of a prompt, to tell what it has said already. */
const longestCompared = 20_000;

/** In milliseconds. */
const gitTimeout = 300;

function reverted({journal}: Snapshot, place: Place, chosen: Candidate[]): Set<string | null> {
	const ids = new Set(chosen.flatMap(({hit}) => hit.session ?? []));
	const sessions = [...ids].flatMap(id => journal.sessions({id, limit: 1}));
	const fates = withFates(journal, place, known => known.of(sessions), {timeout: gitTimeout, waits: false});
	return new Set(sessions.filter((_, index) => fates[index]?.state === 'reverted').map(({id}) => id));
}

/** What earlier work says that clearly bears on a prompt. Mostly that is nothing. */
export function recall(snapshot: Snapshot, prompt: Prompt, {scope, place, own, heard}: Occasion): Reminder[] {
	const likeness = snapshot.like(prompt.terms, prompt.text, scope, own);
	const judged = (hits: Likeness['hits']) => bearingOn(prompt, candidatesOf(prompt, {...likeness, hits}));
	const raw = judged(likeness.hits.filter(tells));
	const masked = raw.map(({hit, fit, share, isRecent}) => ({
		...hit,
		text: forAgent(hit.text),
		score: fit - share,
		isRecent,
	}));
	// One that was found by a secret would tell what the secret is.
	const bearing = masked.some(({text}, index) => text !== raw[index]?.hit.text) ? judged(masked) : raw;
	if (bearing.length === 0) return [];

	const isWithdrawn = withdrawalTest(snapshot, scope);
	const known = new Set([...heard, ...shinglesOf(prompt.whole.slice(0, longestCompared))]);
	const chosen: Candidate[] = [];
	for (const candidate of bearing) {
		if (candidate.isAside && candidate.hit.session !== chosen[0]?.hit.session) break;
		const core = excerptOf({hit: candidate.hit, span: candidate.core});
		// An order that was copied out of this very text.
		if (prompt.kind === 'order' && shareAmong(new Set(shinglesOf(core)), prompt.text.slice(0, 60)) >= 0.8) continue;
		if (shareAmong(known, core) >= 0.5 || !snapshot.isCurrent(candidate.hit) || isWithdrawn(candidate.hit)) continue;
		for (const shingle of shinglesOf(core)) known.add(shingle);
		if (chosen.push(candidate) === mostReminders) break;
	}
	const undone = reverted(snapshot, place, chosen);
	return fitted(chosen.map(({hit, core}) => ({hit, span: core, isReverted: undone.has(hit.session)})));
}
