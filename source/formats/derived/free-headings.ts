import {unaccented} from '../../model/text.js';
import {type HeadingKind, headings} from '../vocabulary.js';

// An agent that writes ACTIVE_CONTEXT.md with no format in hand words its own headings: `Immediate Next Steps`.

const longestHeading = 60;
const patterns: Array<[HeadingKind, RegExp]> = [
	['tasks_pending', /^(?:\w+ )?next (?:\w+ )?(?:steps?|actions?|tasks?)$|^(?:up next|next up|what s next|backlog)$/],
	['tasks_pending', /^(?:pending|remaining|outstanding|open) (?:work|items|tasks)$|^to ?do list$/],
	['tasks_pending', /^proxim[oa]s? (?:passos?|acao|acoes|tarefas?|etapas?)(?: \w+)?$/],
	['decisions', /^(?:active|locked|confirmed|product|project) decisions$/],
	['blockers', /^(?:known|open) blockers$/],
	['conventions', /^\w+ conventions$|^convencoes d[eo] \w+$/],
];

export function readFreeHeading(heading: string): HeadingKind | null {
	const known = headings.read(heading);
	if ((known && known !== 'next_actions') || heading.length > longestHeading) return known;
	const words = unaccented(heading.replace(/\([^()]*\)/g, '')).match(/[a-z]+/g) ?? [];
	return patterns.find(([, pattern]) => pattern.test(words.join(' ')))?.[0] ?? known;
}
