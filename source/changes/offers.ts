import {localPath} from '../formats/local-files.js';
import {type KeptOffer, readOffers, writeOffer} from '../formats/offers.js';
import type {Journal} from '../model/journal.js';
import {type Offer, offerId} from '../model/offer.js';
import {isClosed} from '../model/task.js';
import {counted} from '../model/text.js';
import {addStandingEntry, withdrawEntry} from './entries.js';
import {setTaskState, taskNamed} from './tasks.js';
import type {Change, Workspace} from './workspace.js';

const offersPath = localPath('offers');
const settledPath = localPath('settled');

/** Whether accepting it would still change something. A convention that was withdrawn is not offered again. */
export function isOpenOffer(journal: Journal, {kind, text, project, turn}: Offer): boolean {
	if (kind === 'done') {
		const task = taskNamed(journal, {text, project});
		// A leftover todo ceases to look done when somebody speaks for it.
		const isLeftOver = task?.captured === 'todo' || task?.state === 'unconfirmed';
		return task !== undefined && !isClosed(task.state) && (turn !== null || isLeftOver);
	}
	if (kind === 'replaced') return journal.entries('decision', {text, scope: {project}}).length > 0;
	return journal.entries('convention', {text, scope: {project, withShared: true}, withStruck: true}).length === 0;
}

function reviseOffers(work: Workspace, stays: (offer: KeptOffer) => boolean, added: KeptOffer[] = []): void {
	const before = readOffers(work.lines(offersPath) ?? []);
	const kept = before.filter(stays);
	if (kept.length < before.length || added.length > 0) work.write(offersPath, [...kept, ...added].map(writeOffer));
}

/** In place of those that a model made of the same conversation before. Returns the ones that are worth offering. */
export function keepOffers(work: Workspace, transcript: string, offers: Offer[]): Offer[] {
	const settled = new Set(work.lines(settledPath));
	const open = offers.filter(offer => !settled.has(offerId(offer)) && isOpenOffer(work.journal, offer));
	reviseOffers(
		work,
		offer => offer.transcript !== transcript || offer.turn === null,
		open.map(offer => ({...offer, transcript})),
	);
	return open;
}

export const addOffer = (work: Workspace, transcript: string, offer: Offer): void =>
	reviseOffers(work, () => true, [{...offer, transcript}]);

/** A convention is offered once. Later work may yet finish a task or replace a decision. */
function settle(work: Workspace, offers: readonly Offer[]): void {
	const ids = new Set(offers.map(offerId));
	reviseOffers(work, offer => !ids.has(offerId(offer)));
	const conventions = offers.filter(({kind}) => kind === 'convention').map(offerId);
	if (conventions.length > 0) work.write(settledPath, [...(work.lines(settledPath) ?? []), ...conventions]);
}

const entryChange = ({kind, text, project}: Offer) =>
	kind === 'convention' ? addStandingEntry(kind, text, {project}) : withdrawEntry({kind: 'decision', text, project});

/** But for any that somebody has dealt with since they were shown. */
export const acceptOffers =
	(shown: readonly Offer[]): Change<Offer[]> =>
	work => {
		const offers = shown.filter(offer => isOpenOffer(work.journal, offer));
		const tasks = offers.filter(({kind}) => kind === 'done');
		const changes = [
			...(tasks.length > 0 ? [setTaskState(tasks, 'done')] : []),
			...offers.filter(({kind}) => kind !== 'done').map(entryChange),
		];
		const [summary, ...more] = changes.map(change => change(work).summary);
		settle(work, shown);
		return {
			summary: more.length > 0 ? `Accepted ${counted(offers.length, 'offer')}` : (summary ?? 'Nothing was on offer'),
			value: offers,
		};
	};

/** To dismiss "looks done" is to say that the task is still open. */
export const dismissOffers =
	(offers: readonly Offer[]): Change<Offer[]> =>
	work => {
		const tasks = offers.filter(offer => offer.kind === 'done' && isOpenOffer(work.journal, offer));
		if (tasks.length > 0) setTaskState(tasks, 'open')(work);
		settle(work, offers);
		const [only, second] = offers;
		const summary = only && !second ? `Dismissed: ${only.text}` : `Dismissed ${counted(offers.length, 'offer')}`;
		return {summary, value: [...offers]};
	};
