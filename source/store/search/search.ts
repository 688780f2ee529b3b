import {parseQuery, type Query} from '../../formats/search/query.js';
import {allSections} from '../../formats/search/sections.js';
import type {Term} from '../../formats/search/terms.js';
import type {SearchOptions, SearchResult} from '../../model/search.js';
import type {Section} from '../../model/session.js';
import type {Database} from '../disk/database.js';
import {type Bounds, boundsOf, wholeScope} from './bounds.js';
import {corrected} from './corrections.js';
import {allOf, inAnyForm, loosely, without} from './expressions.js';
import {Hits} from './hits.js';
import {anySection, countMatches, eachMatch} from './matches.js';
import {keywordSets, keywordsOf} from './partial.js';
import {literalTiers, type Tier, termTiers} from './tiers.js';

// Nothing is scored. Hits rank by how closely they match, then by section, then by time, and each such group is a query
// that yields its newest first. So the work ends with the last hit shown, and no old hit is lost among new ones.

const rankOf = (section: Section) =>
	section === 'decisions' || section === 'conventions' ? 0 : section === 'files_modified' ? 2 : 1;

function collect(db: Database, hits: Hits, bounds: Bounds, tiers: Iterable<Tier>, terms: Term[]): void {
	for (const tier of tiers) {
		if (hits.hasMore) return;
		if (tier.words && countMatches(db, tier.words, bounds, 1) === 0) continue;
		for (const rank of tier.isProse ? [0, 1] : [0, 1, 2]) {
			const sections = bounds.sections.filter(section => rankOf(section) === rank);
			if (!hits.hasMore) hits.offer(eachMatch(db, tier, {...bounds, sections}), terms);
		}
	}
}

const hasFilter = ({projects, sections, since}: Query, options: SearchOptions) =>
	[projects, sections].some(({wanted, unwanted}) => wanted.length + unwanted.length > 0) ||
	Boolean(since ?? options.since ?? options.section);

export function search(db: Database, today: string, typed: string, options: SearchOptions = {}): SearchResult {
	const query = parseQuery(typed, today);
	const {terms, excluded, literal} = query;
	const bounds = boundsOf(db, query, options);
	const hits = new Hits(db, today, options);
	const gather = (tiers: Iterable<Tier>, wanted: Term[]) => collect(db, hits, bounds, tiers, wanted);
	const holding = (words: string): Tier[] => [{words: without(words, excluded.map(inAnyForm))}];
	const result = (match: SearchResult['match'], wanted: Term[]): SearchResult => {
		const {hits: best, found} = hits.finish(wanted, match === 'exact' ? literal : '');
		const searched = match === 'exact' ? null : [...new Set(found.map(term => term.typed))].join(' ');
		return {query: typed, match, searched, hits: best, hasMore: hits.hasMore};
	};

	gather(literalTiers(literal), [...terms, ...excluded]);
	if (terms.length > 0) gather(termTiers(db, terms, excluded), terms);
	else if (hits.isEmpty && hasFilter(query, options) && (literal.length <= 1 || excluded.length > 0))
		gather(holding(anySection(allSections)), []);
	if (!hits.isEmpty || terms.length === 0) return result('exact', terms);

	// A word that the filters hide is no typo, so these two look at the whole scope.
	const scope = wholeScope(options.scope);
	const meant = corrected(db, terms, scope);
	if (meant.some((term, index) => term !== terms[index])) gather(termTiers(db, meant, excluded), meant);
	if (!hits.isEmpty) return result('corrected', meant);

	const keywords = keywordsOf(db, meant, scope);
	for (const set of keywordSets(db, keywords, bounds)) gather(holding(allOf(set.map(term => loosely(db, term)))), set);
	return hits.isEmpty ? result('exact', terms) : result('partial', keywords);
}
