import type {Language} from '../../model/config.js';
import type {Item, Session, SessionContent} from '../../model/session.js';
import {escapeText} from '../markdown/escape.js';

// What an agent says of where its work stands: a section of the session, which the next briefing leads with.

const titles: Record<Language, string> = {pt: 'Onde Parou', en: 'Where It Stopped'};

export const summarySection = (text: string, language: Language): SessionContent['other'][number] => ({
	heading: titles[language],
	text: `- ${escapeText(text)}`,
});

export const closingSummary = ({items}: Session): Item | undefined =>
	items.findLast(({heading, isCode, struck}) => Object.values(titles).includes(heading) && !isCode && !struck);
