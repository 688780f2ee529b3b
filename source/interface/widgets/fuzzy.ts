import Fuse from 'fuse.js';
import {unaccented} from '../../model/text.js';

/** Fuse takes no longer pattern in one piece, and a longer word is no typo. */
const longestFuzzyWord = 32;
const searchedLength = 400;

/** Narrows a list by typed words, in its own order. A word that no row holds as typed is matched loosely. */
export function fuzzyFilter<Row>(rows: readonly Row[], textOf: (row: Row) => string): (query: string) => Row[] {
	const texts = rows.map(row => unaccented(textOf(row).slice(0, searchedLength)));
	return query => {
		let found = texts.map((_, index) => index);
		for (const word of new Set(unaccented(query).split(/\s+/).filter(Boolean))) {
			const exact = found.filter(index => texts[index]?.includes(word));
			if (exact.length > 0 || word.length < 3 || word.length > longestFuzzyWord) found = exact;
			else {
				const fuse = new Fuse(
					found.map(index => texts[index] ?? ''),
					{threshold: 0.4, ignoreLocation: true, ignoreFieldNorm: true, includeScore: true},
				);
				const loose = fuse.search(word);
				const best = new Set(loose.filter(({score}) => score === loose[0]?.score).map(({refIndex}) => refIndex));
				found = found.filter((_, position) => best.has(position));
			}
		}
		return found.map(index => rows[index] as Row);
	};
}
