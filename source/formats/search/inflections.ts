// Forms are guessed from endings, without accents. A wrong guess is hardly ever a word, so it matches nothing.

/** What the word must end in before the ending, the singular's ending, and the plural's. */
type Rule = readonly [stem: RegExp, singular: string, plural: string];

const anyStem = /^.{2}/;
const longStem = /^.{3}/;

const pluralRules: Rule[] = [
	[/^(?!new$).+[^s]$/, '', 's'],
	[/..(?:[sxzor]|ch|sh)$/, '', 'es'],
	[/.[^aeiou]$/, 'y', 'ies'],
	[/.(?:l|ea)$/, 'f', 'ves'],
	[/ys|es|as/, 'is', 'es'],
	[longStem, 'ex', 'ices'],
	[longStem, 'ix', 'ices'],
	[/^child$/, '', 'ren'],
	[/^pe$/, 'rson', 'ople'],
	[/^criteri$/, 'on', 'a'],
	[/^schem$/, 'a', 'ata'],
	// Portuguese: ação, pão, canal, perfil, útil, item.
	[anyStem, 'ao', 'oes'],
	[/./, 'ao', 'aes'],
	[/..[aeou]$/, 'l', 'is'],
	[anyStem, 'il', 'is'],
	[anyStem, 'il', 'eis'],
	[/.[aeiou]$/, 'm', 'ns'],
];

/** The word, with its plural or its singular, in English and Portuguese. */
export function numberForms(word: string): string[] {
	const forms = new Set([word]);
	for (const [stem, singular, plural] of pluralRules) {
		for (const [from, to] of [
			[singular, plural],
			[plural, singular],
		] as const) {
			const start = word.slice(0, word.length - from.length);
			if (word.endsWith(from) && stem.test(start)) forms.add(start + to);
		}
	}
	return [...forms];
}

/** `cache` for `caching`, `retried` for `retry`: too loose for a word search, and right for a question. */
export function verbForms(word: string): string[] {
	const stem = word.replace(/(?:ie[sd]|ing|e[sd]?|(?<!s)s|y)$/, '').replace(/([^ls])\1$/, '$1');
	if (!/^[a-z]{3,}$/.test(stem)) return [];
	const doubled = stem + stem.at(-1);
	const endings = ['', 'e', 's', 'es', 'ed', 'ing', 'y', 'ies', 'ied', 'ying'];
	return [...endings.map(ending => stem + ending), `${doubled}ed`, `${doubled}ing`];
}
