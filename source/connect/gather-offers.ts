import {join} from 'node:path';
import {sideFile} from '../agents/files.js';
import {sessionOf} from '../capture/changes/ledger.js';
import {isOpenOffer} from '../changes/offers.js';
import {taskNamed} from '../changes/tasks.js';
import {localPath} from '../formats/local-files.js';
import {readOffers} from '../formats/offers.js';
import type {Journal} from '../model/journal.js';
import {type Offer, offerId, offerKinds} from '../model/offer.js';
import {inScope, type Scope} from '../model/project.js';
import type {Task} from '../model/task.js';

const linesOf = ({dir}: Journal, kind: 'offers' | 'settled') => sideFile(join(dir, localPath(kind))).split(/\r?\n/);

/** They follow their session: to another project or number, and away when it is forgotten. */
const keptOffers = (journal: Journal): Offer[] =>
	readOffers(linesOf(journal, 'offers')).flatMap(({transcript, ...offer}) => {
		const session = sessionOf(journal, transcript);
		return session ? {...offer, session: session.id, project: session.project} : [];
	});

export const tasksAmong = (journal: Journal, offers: Offer[]): Task[] =>
	offers.flatMap(offer => (offer.kind === 'done' && taskNamed(journal, offer)) || []);

/** All that waits for the person's yes or no. `leftovers` are the todos that look done by what git knows. */
export function offersWith(journal: Journal, leftovers: Task[], scope?: Scope): Offer[] {
	const all = [
		...leftovers.map(
			({text, project, sessions}): Offer => ({
				kind: 'done',
				text,
				project,
				session: sessions.at(-1) ?? null,
				turn: null,
			}),
		),
		...keptOffers(journal).filter(offer => inScope(offer.project, scope) && isOpenOffer(journal, offer)),
	];
	const seen = new Set(all.length > 0 ? linesOf(journal, 'settled') : []);
	const distinct = all.filter(offer => seen.size < seen.add(offerId(offer)).size);
	return offerKinds.flatMap(kind => distinct.filter(offer => offer.kind === kind));
}
