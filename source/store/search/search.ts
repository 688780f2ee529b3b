import type {SearchOptions, SearchResult} from '../../model/search.js';
import type {Database} from '../../system/database.js';
import type {ConversationIndex} from '../conversations/index.js';
import {type Bounds, boundsOf, wholeScope} from './bounds.js';
import {forgetIfChanged} from './cache.js';
import {type Found, Hits, highlighted, termsIn} from './hits.js';
import {type Corpus, Items, type Pattern} from './matches.js';
import {keywordSets, keywordsOf, keywordTiers} from './partial.js';
import {Passages} from './passages/passages.js';
import {bestFirst, includes, type Scored} from './passages/ranking.js';
import {first, PassageSearch} from './passages/search.js';
import {parseQuery, type Query} from './query/query.js';
import {isQuestion, type Keyword, keywordsIn} from './query/questions.js';
import type {Term} from './query/terms.js';
import {everything, excluding, literalTiers, termTiers} from './ranking.js';
import {corrected, isKnown, joined} from './typos.js';

// Notes are not scored. Each degree of matching is one query, which yields its matches in their final order. So the work
// ends with the last hit shown, and an old exact match is never lost among newer loose ones. Passages are scored, and follow
// the notes that hold every word.

export type SearchSource = {db: Database; today: string; conversations?: ConversationIndex | undefined};

const defaultLimit = 20;
/** If no hit holds this share of a query, none is likely its answer. */
const tellingShare = 0.6;
/** So many notes that lack a word compete with the passages, whatever the limit. */
const competingNotes = 8;
/** So many of the best passages may lack a word although some passage holds them all. */
const mostRivals = 20;

/** There is a filter, and nothing else to look for. One mark alone is only the start of `.env` or `-word`. */
function isFiltersAlone({projects, sections, since, literal, excluded}: Query, options: SearchOptions): boolean {
	const lists = [projects, sections].flatMap(({wanted, unwanted}) => [...wanted, ...unwanted]);
	const hasFilter = lists.length > 0 || Boolean(since ?? options.since ?? options.section);
	return hasFilter && (literal.length <= 1 || excluded.length > 0);
}

type Weighed = Pick<Scored, 'hit' | 'held' | 'share'>;

/** Where there are no passages to tell rare words by, a note's share is that of the keywords' weights. */
function weighed(hit: Found, keywords: Keyword[]): Weighed {
	const held = termsIn(
		hit.text,
		keywords.map(({term}) => term),
	);
	const weightOf = (some: Keyword[]) => some.reduce((sum, {weight}) => sum + weight, 0);
	return {hit, held, share: weightOf(keywords.filter(({term}) => held.includes(term))) / weightOf(keywords)};
}

/** A topic that only quotes a prompt says nothing that the prompt does not. */
const isEcho = (note: Found, {session, text}: Found) =>
	note.section === 'topics' &&
	note.session === session &&
	text.toLowerCase().includes(note.text.slice(0, 60).toLowerCase());

class Search {
	private readonly query: Query;
	private readonly limit: number;
	private readonly bounds: Bounds;
	private readonly items: Items;
	private readonly notes: Hits;
	private said: PassageSearch | undefined;

	constructor(
		private readonly source: SearchSource,
		private readonly typed: string,
		private readonly options: SearchOptions,
	) {
		const {db, today} = source;
		this.query = parseQuery(typed, today);
		this.limit = options.limit ?? defaultLimit;
		this.bounds = boundsOf(db, this.query, options);
		this.items = new Items(db, this.bounds);
		this.notes = new Hits(db, today, {...options, limit: this.limit});
	}

	run(): SearchResult {
		const {query, notes, options} = this;
		const {db} = this.source;
		const {terms, excluded, literal} = query;
		const listsAll = terms.length === 0 && isFiltersAlone(query, options);
		if (listsAll) this.gather(everything(), []);
		else this.gather(literalTiers(literal), [...terms, ...excluded], []);
		if (terms.length > 0) this.gather(termTiers(db, terms), terms);
		// An item that asks the same question must not hide the answer.
		const subject = !notes.isEmpty && isQuestion(terms) ? keywordsIn(terms).map(({term}) => term) : terms;
		if (subject !== terms && subject.length > 0) this.gather(termTiers(db, subject), subject);
		if (notes.hasMore || options.isQuick) return this.result('exact', terms, notes.taken);

		const passages = this.bounds.hasPassages ? this.passagesWithin(this.bounds) : undefined;
		this.said = passages && new PassageSearch(passages, query, options);
		if (listsAll) {
			const isAsked = [...query.sections.wanted, options.section].flat().includes('conversation');
			return this.result('exact', terms, [
				...notes.taken,
				...first(isAsked ? this.said?.everything() : [], this.limit + 1),
			]);
		}
		if (terms.length === 0 || !notes.isEmpty) return this.result('exact', terms, this.holdingAll(subject));
		return this.amongPassages('exact', terms) ?? this.guess();
	}

	/**
	 * For when only passages hold every word. A long one may do so by chance, or ask the same question, while the answer lacks a
	 * word. So those that hold nearly as much compete with them.
	 */
	private amongPassages(match: 'exact' | 'corrected', terms: Term[]): SearchResult | undefined {
		const {said} = this;
		const whole = said?.holding(terms) ?? [];
		if (!said || whole.length === 0) return undefined;
		const isWhole = ({id = 0}: Scored) => includes(whole, id);
		const isAsking = isQuestion(terms) || (terms.length > 2 && this.typed.trimEnd().endsWith('?'));
		const hasRivals = isAsking || (terms.length > 2 && said.verbatim.length === 0);
		const keywords = hasRivals ? keywordsOf(said.passages, terms, terms) : [];
		const best = hasRivals ? first(said.partial(said.ranking(keywords), terms), mostRivals) : [];
		const kept = best.filter(scored => isAsking || isWhole(scored) || scored.share >= tellingShare);
		if (kept.every(isWhole)) {
			const hits = this.holdingAll(terms);
			return hits.length > 0 ? this.result(match, terms, hits) : undefined;
		}
		const shown = new Set(kept.map(({id}) => id));
		const rest = whole.some(id => !shown.has(id)) ? first(said.exact(terms), this.limit + 1) : [];
		return this.partial(keywords, [...kept, ...rest.filter(({id}) => !shown.has(id))]);
	}

	private passagesWithin(bounds: Bounds): Passages | undefined {
		const {db, conversations} = this.source;
		return conversations && Passages.within(db, conversations, bounds);
	}

	private gather(tiers: Iterable<Pattern>, wanted: Term[], unwanted = this.query.excluded): void {
		if (this.notes.hasMore) return;
		for (const tier of tiers) {
			this.notes.offer(this.items.each(excluding(this.source.db, tier, unwanted)), wanted, tier.prefers);
			if (this.notes.hasMore) return;
		}
	}

	/** The notes that were gathered, and then the passages that hold these terms. */
	private holdingAll(terms: Term[]): Found[] {
		const {taken} = this.notes;
		return [...taken, ...first(this.said?.exact(terms), this.limit + 1 - taken.length).map(({hit}) => hit)];
	}

	private guess(): SearchResult {
		const {said, notes} = this;
		const {db} = this.source;
		const {terms} = this.query;
		// A word that only the filters hide is no typo.
		const scope = wholeScope(this.options.scope);
		const allNotes = new Items(db, scope);
		const allSaid = said && this.passagesWithin(scope);
		const layers: Corpus[] = allSaid ? [allNotes, allSaid] : [allNotes];
		const unknown = terms.filter(term => !layers.some(layer => isKnown(layer, term)));
		const meant: Term[][] = [];
		for (const layer of layers) {
			meant.push(corrected(layer, terms, unknown));
			for (const guess of [joined(layer.db, terms), meant.at(-1) as Term[]]) {
				if (guess.every((term, index) => term === terms[index])) continue;
				this.gather(literalTiers(guess.map(term => term.typed).join(' ')), guess);
				this.gather(termTiers(db, guess), guess);
				const result = notes.isEmpty
					? this.amongPassages('corrected', guess)
					: this.result('corrected', guess, this.holdingAll(guess));
				if (result) return result;
			}
		}

		const inNotes = keywordsOf(allNotes, terms, meant[0] as Term[]);
		if (said && allSaid) return this.mixed(said, keywordsOf(allSaid, terms, meant[1] as Term[]), inNotes);
		return this.partial(
			inNotes,
			this.notesHolding(inNotes).map(hit => weighed(hit, inNotes)),
		);
	}

	private notesHolding(keywords: Keyword[]): Found[] {
		const {items, notes} = this;
		for (const set of keywordSets(items, keywords)) this.gather(keywordTiers(items, set, notes.isEmpty), set);
		return notes.taken;
	}

	/** Notes and passages that lack a word, by one score. Further notes come only when the passages run out. */
	private mixed(said: PassageSearch, keywords: Keyword[], inNotes: Keyword[]): SearchResult {
		const ranking = said.ranking(keywords);
		const passages = first(said.partial(ranking, this.query.terms), this.limit + 1);
		this.notes.limit = Math.max(this.limit - passages.length, 0) + competingNotes;
		const notes = this.notesHolding(inNotes).map(hit => ranking.scoreNote(hit));
		const rivals = notes.splice(0, competingNotes).sort(bestFirst);
		const echoes = rivals.filter(note =>
			passages.slice(0, competingNotes).some(passage => isEcho(note.hit, passage.hit)),
		);
		const waiting = rivals.filter(note => !echoes.includes(note));
		const all: Scored[] = [];
		for (const passage of passages) {
			while (waiting[0] && waiting[0].score >= passage.score) all.push(waiting.shift() as Scored);
			all.push(passage);
		}
		return this.partial(keywords, [...all, ...waiting, ...echoes, ...notes]);
	}

	private partial(keywords: Keyword[], all: Weighed[]): SearchResult {
		if (all.length === 0) return this.result('exact', [], []);
		const held = new Set(all.slice(0, this.limit).flatMap(({held}) => held));
		const terms = keywords.map(({term}) => term).filter(term => held.has(term));
		const weak = all.slice(0, 5).every(({share}) => share < tellingShare);
		return {
			...this.result(
				'partial',
				terms,
				all.map(({hit}) => hit),
			),
			weak,
		};
	}

	private result(match: SearchResult['match'], terms: Term[], found: Found[]): SearchResult {
		const hits = highlighted(found.slice(0, this.limit), terms, match === 'exact' ? this.query.literal : '');
		const searched = match === 'exact' ? null : [...new Set(terms.map(term => term.typed))].join(' ');
		return {query: this.typed, match, searched, weak: false, hits, hasMore: found.length > this.limit};
	}
}

export function search(source: SearchSource, typed: string, options: SearchOptions = {}): SearchResult {
	forgetIfChanged(source.db);
	const run = () => new Search(source, typed, options).run();
	const evidence = ({hits, weak}: SearchResult) => (weak ? [] : hits.map(({path}) => path));
	return source.conversations && !options.isQuick ? source.conversations.answer(run, evidence) : run();
}
