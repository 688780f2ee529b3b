import type {SearchHit} from '../../model/search.js';
import type {Phrase} from './terms.js';
import {type Token, tokensOf} from './tokens.js';

export type Stretches = SearchHit['highlights'];

function stretchesOf(tokens: Token[], {words, isPrefix}: Phrase): Stretches {
	const found: Stretches = [];
	const last = words.length - 1;
	for (let at = 0; at + last < tokens.length; at++) {
		const fits = words.every((word, index) => {
			const token = tokens[at + index] as Token;
			return isPrefix && index === last ? token.word.startsWith(word) : token.word === word;
		});
		if (fits) found.push([(tokens[at] as Token).start, (tokens[at + last] as Token).end]);
	}
	return found;
}

/** Where each term stands in a text, given the ways in which each may be written. */
export function locateTerms(text: string, terms: Phrase[][]): Stretches[] {
	const [words, parts] = tokensOf(text);
	return terms.map(phrases =>
		phrases.flatMap(phrase => [...stretchesOf(words, phrase), ...stretchesOf(parts, phrase)]),
	);
}

/** Where a text holds these very characters, in either case. */
export function locateLiteral(text: string, literal: string): Stretches {
	const pattern = new RegExp(literal.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'gi');
	return Array.from(text.matchAll(pattern), ({0: found, index}) => [index, index + found.length]);
}

/** In order, with those that touch joined. */
export function joinStretches(stretches: Stretches): Stretches {
	const joined: Stretches = [];
	for (const [start, end] of stretches.toSorted((one, other) => one[0] - other[0])) {
		const before = joined.at(-1);
		if (before && start <= before[1]) before[1] = Math.max(before[1], end);
		else joined.push([start, end]);
	}
	return joined;
}
