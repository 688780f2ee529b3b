import type {Language} from '../../model/config.js';
import type {BareItem} from '../../model/journal.js';
import type {SessionContent} from '../../model/session.js';
import {escapeText} from '../markdown/escape.js';

// What an agent says of where its work stands: a section of the session, which the next briefing leads with.

const titles: Record<Language, string> = {pt: 'Onde Parou', en: 'Where It Stopped'};

export const summarySection = (text: string, language: Language): SessionContent['other'][number] => ({
	heading: titles[language],
	text: `- ${escapeText(text)}`,
});

/** A heading in somebody's own words is an item too, so the summary is the item that follows ours. */
export function closingSummary<Own extends BareItem>(items: Own[]): Own | undefined {
	const inOrder = items.toSorted((one, other) => one.line - other.line);
	const heading = inOrder.findLastIndex(
		({section, text}) => section === 'other' && Object.values(titles).includes(text),
	);
	const next = heading === -1 ? undefined : inOrder[heading + 1];
	return next?.section === 'other' && !next.struck ? next : undefined;
}
