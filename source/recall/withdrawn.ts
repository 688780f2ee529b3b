import type {Scope} from '../model/project.js';
import {type Found, termsIn} from '../store/search/hits.js';
import {keywordsIn} from '../store/search/query/questions.js';
import {wordsOf} from '../store/search/query/tokens.js';
import type {Snapshot} from '../store/search/snapshot.js';
import {termsOfText} from '../store/search/trace.js';

// Striking out a line leaves the talk that led to it, and the same thing said in other sessions. Those must not be recalled either.

/** The share of a withdrawn line's keywords that gives it away: in the session that it stands in, and in any other. */
const telling = {own: 0.34, other: 0.7};
const mostTraced = 4;

function shareIn(text: string, line: string): number {
	const terms = keywordsIn(termsOfText(line)).flatMap(({term, weight}) => (weight >= 0.5 ? term : []));
	return terms.length === 0 ? 0 : termsIn(text, terms).length / terms.length;
}

/** Tells whether a hit says what was withdrawn, or stands in a turn that did. */
export function withdrawalTest(snapshot: Snapshot, scope: Scope): (hit: Found) => boolean {
	const lines = snapshot.withdrawn(scope);
	return ({text, section, session, said}) => {
		// One that stands is true, though it may well name what it replaced.
		if (lines.length === 0 || section === 'decisions' || section === 'conventions') return false;
		const stems = new Set(wordsOf(text).map(word => word.slice(0, 4)));
		const isAkin = (line: string) =>
			wordsOf(line).filter(word => word.length > 3 && stems.has(word.slice(0, 4))).length * 12 > line.length / 3;
		return lines.some(line => {
			if (session === null || line.session !== session)
				return isAkin(line.text) && shareIn(text, line.text) >= telling.other;
			if (shareIn(text, line.text) >= telling.own) return true;
			const sources = said ? snapshot.journal.passages(line.text, [session], {limit: mostTraced}) : [];
			return sources.some(source => source.said?.turn === said?.turn && source.share >= telling.own);
		});
	};
}
