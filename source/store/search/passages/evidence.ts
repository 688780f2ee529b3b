import {idsPerConversation} from '../../conversations/tables.js';
import {allOf, anyOf, anyPhrase, knownPhrases, longestIndexedPrefix} from '../expressions.js';
import {irregularForms, verbForms} from '../query/inflections.js';
import type {Keyword} from '../query/questions.js';
import {looseSpellings, type Phrase, type Term} from '../query/terms.js';
import {longestList, type Passages} from './passages.js';

/** One way to hold a keyword. */
type Way = {
	/** An FTS5 expression, and the passages that match it. */
	words: string;
	ids: number[];
	/** Its spellings as they stand in a text of words between single spaces: those that the passages have, and all. */
	known: string[];
	spellings: string[];
	/** Greater for a rarer word. */
	worth: number;
};

/** What a keyword says about passages and conversations. */
export type Evidence = {
	term: Term;
	/** Up to 1, whatever its rarity. */
	weight: number;
	/** As it was asked for, in the plural or as another form of the verb; and then by a relative or a longer word. */
	ways: [close: Way, far: Way];
	/** By key, how many passages of a conversation hold it. */
	uses: Map<number, number>;
	sessionWorth: number;
};

const farWeight = 0.6;
/** Each takes a query, and the commonest decide least. */
const mostListedBeside = 2;

/** BM25's inverse document frequency. */
const rarity = (holding: number, all: number) => Math.log(1 + Math.max(all - holding + 0.5, 0.5) / (holding + 0.5));

export const keyAt = (id: number): number => Math.floor(id / idsPerConversation);

const isCutShort = ({ids}: Way) => ids.length === longestList;

/** Of a list that was cut short, as far as its part tells. */
function countOf({lengths, size}: Passages, way: Way): number {
	if (!isCutShort(way)) return way.ids.length;
	let covered = 0;
	for (let key = keyAt(way.ids[0] as number); key < lengths.length; key++) covered += lengths[key] as number;
	return (longestList * size) / covered;
}

function wayOf(passages: Passages, phrases: Phrase[], isListed = true): Way {
	const spelled = ({words, isPrefix}: Phrase) =>
		` ${words.join(' ')}${isPrefix && (words.at(-1) as string).length > longestIndexedPrefix ? '' : ' '}`;
	const words = anyPhrase(passages.db, phrases);
	const distinct = (some: Phrase[]) => [...new Set(some.map(spelled))];
	return {
		words,
		ids: isListed ? passages.ids(words) : [],
		known: distinct(knownPhrases(passages.db, phrases)),
		spellings: distinct(phrases),
		worth: 0,
	};
}

function weigh(passages: Passages, {term, weight}: Keyword): Evidence {
	const last = term.words.at(-1) as string;
	const forms = looseSpellings({...term, alsoAs: [...verbForms(last), ...irregularForms(last)], isUnfinished: false});
	const isForm = new Set(forms.map(({words}) => words.join(' ')));
	const close = wayOf(passages, forms);
	const far = wayOf(
		passages,
		looseSpellings(term).filter(({words, isPrefix}) => isPrefix || !isForm.has(words.join(' '))),
		// The relatives of a word that is too common to list pick out no passage.
		!isCutShort(close),
	);
	const [closeCount, farCount] = [countOf(passages, close), countOf(passages, far)];
	const discount = closeCount > 0 ? farWeight : 1;
	close.worth = weight * rarity(closeCount || farCount, passages.size);
	far.worth = weight * discount * rarity(closeCount + farCount, passages.size);

	const uses = new Map<number, number>();
	const addUses = (way: Way, amount: number) => {
		if (!isCutShort(way)) for (const id of way.ids) uses.set(keyAt(id), (uses.get(keyAt(id)) ?? 0) + amount);
		return uses.size;
	};
	const holding = addUses(close, 1);
	const withFar = isCutShort(close) ? 0 : addUses(far, discount / 2);
	return {
		term,
		weight: Math.min(weight, 1),
		ways: [close, far],
		uses,
		sessionWorth: weight * rarity(holding || withFar, passages.keys.length),
	};
}

/**
 * A word that is too common to list says nothing about a conversation. It is listed where it can decide: beside one of the
 * rare words, or beside all the other common ones.
 */
export function evidenceOf(passages: Passages, keywords: Keyword[]): Evidence[] {
	const distinct = new Map(keywords.map(keyword => [keyword.term.words.join(' '), keyword]));
	const all = [...distinct.values()].map(keyword =>
		passages.remembered(['evidence', keyword], () => weigh(passages, keyword)),
	);
	const commonOf = ({ways: [close, far]}: Evidence) =>
		isCutShort(close) ? close : close.ids.length === 0 && isCutShort(far) ? far : undefined;
	const common = all.flatMap(evidence => commonOf(evidence) ?? []);
	if (common.length === 0) return all;
	const rare = all
		.filter(evidence => !commonOf(evidence))
		.flatMap(({ways}) => ways.filter(way => way.ids.length > 0 && !isCutShort(way)));
	const together = common.length > 1 ? passages.ids(allOf(common.map(({words}) => words)), longestList / 5) : [];
	const telling = common.toSorted((one, other) => other.worth - one.worth).slice(0, mostListedBeside);
	const listed = (way: Way): Way => {
		if (!common.includes(way)) return way;
		const beside =
			rare.length > 0 && telling.includes(way)
				? passages.ids(allOf([way.words, anyOf(rare.map(({words}) => words))]))
				: [];
		const latest = way.ids.slice(-longestList / 5);
		return {...way, ids: [...Float64Array.from(new Set([...beside, ...together, ...latest])).sort()]};
	};
	return all.map(evidence => ({...evidence, ways: [listed(evidence.ways[0]), listed(evidence.ways[1])]}));
}
