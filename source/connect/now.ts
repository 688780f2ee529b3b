import type {Source} from '../agents/agent.js';
import {sessionOf} from '../capture/changes/ledger.js';
import {listed, pendingAmong} from '../capture/find.js';
import {placeOfTranscript} from '../capture/place.js';
import {Survey} from '../formats/briefing/survey.js';
import {withFates} from '../git/session-fates.js';
import type {Place} from '../model/config.js';
import type {Journal} from '../model/journal.js';
import type {Offer} from '../model/offer.js';
import {inScope, type Scope} from '../model/project.js';
import {projectHere} from '../model/project-at.js';
import type {SessionSummary} from '../model/session.js';
import type {Task} from '../model/task.js';
import {longestPause} from '../model/time.js';
import {offersWith, tasksAmong} from './gather-offers.js';
import {looksDone, looksDoneIn} from './looks-done.js';

/** A conversation that was written to lately, and has not been saved to its end. */
export type Live = {source: Source; project: string | null; branch: string | null; session: SessionSummary | null};

/** What can be taken up or settled at this moment. */
export type Now = {
	live: Live[];
	/** Those with a live conversation are left to that. */
	unmerged: Array<{branch: string; session: SessionSummary; stoppedAt: string | null}>;
	offers: Offer[];
	/** The tasks among those. */
	looksDone: Task[];
	/** Open tasks that are due today or before. */
	due: number;
};

export const openOffers = (journal: Journal, place: Place, scope?: Scope): Offer[] =>
	offersWith(journal, looksDone(journal, place, scope), scope);

/** Null when there is nothing. */
export function now(journal: Journal, place: Place, scope?: Scope): Now | null {
	const listings = listed({since: Date.now() - longestPause});
	const sources = listings.length > 0 ? pendingAmong(listings, journal.dir, journal, {}) : [];
	const live = sources
		.map((source): Live => {
			const session = sessionOf(journal, source.id) ?? null;
			const at = source.folder === null ? null : placeOfTranscript(source.folder);
			const project = session?.project ?? (at && projectHere(journal, at, 'agent'));
			return {source, project, branch: at?.branch ?? session?.branch ?? null, session};
		})
		.filter(({project}) => (project === null ? !scope : inScope(project, scope)));
	return withFates(journal, place, fates => {
		const survey = new Survey(journal, scope, fates);
		const unmerged = survey
			.unmerged()
			.filter(({branch, session}) => !live.some(one => one.branch === branch && one.project === session.project))
			.map(({branch, session}) => ({branch, session, stoppedAt: session.stoppedAt ?? null}));
		const offers = offersWith(journal, looksDoneIn(survey), scope);
		const found = {
			live,
			unmerged,
			offers,
			looksDone: tasksAmong(journal, offers),
			due: journal.countOpenTasks(scope).due,
		};
		return live.length + unmerged.length + offers.length + found.due > 0 ? found : null;
	});
}
