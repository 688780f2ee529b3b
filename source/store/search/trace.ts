import type {ScoredHit, SearchOptions} from '../../model/search.js';
import {oneLine} from '../../model/text.js';
import type {Database} from '../../system/database.js';
import type {ConversationIndex} from '../conversations/index.js';
import {forgetIfChanged} from './cache.js';
import {highlighted} from './hits.js';
import type {Corpus} from './matches.js';
import {keywordsOf} from './partial.js';
import {Passages} from './passages/passages.js';
import type {Scored} from './passages/ranking.js';
import {first, PassageSearch} from './passages/search.js';
import {bare} from './query/query.js';
import type {Keyword} from './query/questions.js';
import {type Term, termOf} from './query/terms.js';

// Looking up a text that nobody wrote as a query, such as a note or a prompt: it has no filters, quotes or typos.

const longestText = 2000;
const mostTerms = 64;

export function termsOfText(text: string): Term[] {
	const words = new Set(oneLine(text.slice(0, longestText)).replace(/[‘’]/g, "'").split(/\s+/).map(bare));
	return [...words]
		.map(word => termOf(word))
		.filter(({words}) => words.length > 0)
		.slice(0, mostTerms);
}

export const keywordsOfText = (corpus: Corpus, terms: Term[]): Keyword[] => keywordsOf(corpus, terms, terms);

export const scoredHit = ({hit, score, share, rarity, held}: Scored): ScoredHit => ({
	...(highlighted([hit], held, '')[0] as ScoredHit),
	score,
	share,
	words: held.length,
	rarity,
});

export function passagesLike(
	db: Database,
	conversations: ConversationIndex | undefined,
	text: string,
	sessions: string[],
	{limit = 3, masked}: Pick<SearchOptions, 'limit' | 'masked'> = {},
): ScoredHit[] {
	forgetIfChanged(db);
	const find = () => {
		const passages = conversations && Passages.within(db, conversations, {sessions});
		if (!passages) return [];
		// A note is often the start of a sentence that was said.
		const literal = bare(oneLine(text.slice(0, longestText)).replace(/…$/, ''));
		const search = new PassageSearch(passages, {excluded: [], literal}, {masked});
		return first(
			search.partial(search.ranking(keywordsOfText(passages, termsOfText(text))), [], search.verbatim),
			limit,
		).map(scoredHit);
	};
	return conversations?.answer(find, hits => hits.map(({path}) => path)) ?? [];
}

/** A line that holds less of a passage was written by hand, or is a path. */
const likelyShare = 0.3;

export function trace(
	db: Database,
	conversations: ConversationIndex | undefined,
	text: string,
	session: string,
): ScoredHit | null {
	const [best] = passagesLike(db, conversations, text, [session], {limit: 1});
	return best && best.share >= likelyShare ? best : null;
}
