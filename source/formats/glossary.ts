import type {Language} from '../model/config.js';
import {unaccented} from '../model/text.js';

/** How we write a term in each language, then other spellings that we read. */
type Spellings = readonly [pt: string, en: string, others?: string];

type Glossary<Term> = {
	write(term: Term, language: Language): string;
	/** The term that a label means, however it is dressed. */
	read(label: string): Term | null;
};

const longestLabel = 80;
const mostRemembered = 1000;
/** Every session has a title of its own, and none is worth looking up. */
const endsWithDate = /-\d\d-\d\d$/;
const closingRemark = /(?<=\S\s?)\([^()]*\)[\s:*]*$/;
const filler =
	/^(?:key|main|important|technical|recent|current|new|session|principais|nov[oa]s) | (?:principais|importantes|tecnic[oa]s|recentes|atuais|(?:da|desta|nesta) sessao|(?:in |of )?this session|(?:de )?hoje|today)$/g;

/** A label without case, accents, emoji, numbering, emphasis or a colon. */
const keyOf = (label: string): string =>
	unaccented(label)
		.replace(/[^a-z0-9\u0400-\u04ff\u3040-\u9fff]+/g, ' ')
		.replace(/^ ?(?:\d+ ){1,3}(?=[a-z])/, '')
		.trim();

/** What is left where a wrong encoding has spoilt the accented letters: `Decis?es`. */
const spoiltKeyOf = (label: string): string => keyOf(label.replace(/[^ -~]|\?/g, ''));

function indexOf<Term extends string>(terms: Record<Term, Spellings>): Map<string, Term> {
	const entries = Object.entries(terms) as Array<[Term, Spellings]>;
	return new Map(
		entries.flatMap(([term, [pt, en, others]]) =>
			[keyOf(pt), spoiltKeyOf(pt), keyOf(en), ...(others?.split(', ') ?? [])].map(key => [key, term] as const),
		),
	);
}

function lookUp<Term>(index: Map<string, Term>, label: string): Term | null {
	const key = keyOf(label.replace(closingRemark, ''));
	const term = index.get(keyOf(label)) ?? index.get(key) ?? index.get(key.replace(filler, ''));
	if (term) return term;
	// One heading in two languages: `Decisões / Decisions`.
	const [first, second, ...more] = label.split('/').map(half => index.get(keyOf(half)));
	if (first && first === second && more.length === 0) return first;
	return /[a-z][^ ->@-~]+[a-z]/i.test(label) ? (index.get(spoiltKeyOf(label)) ?? null) : null;
}

export function glossary<Term extends string>(terms: Record<Term, Spellings>): Glossary<Term> {
	let index: Map<string, Term> | undefined;
	const seen = new Map<string, Term | null>();
	return {
		write: (term, language) => terms[term][language === 'pt' ? 0 : 1],
		read(label) {
			if (label.length > longestLabel || endsWithDate.test(label)) return null;
			let term = seen.get(label);
			if (term === undefined) {
				index ??= indexOf(terms);
				term = lookUp(index, label);
				if (seen.size < mostRemembered) seen.set(label, term);
			}
			return term;
		},
	};
}
