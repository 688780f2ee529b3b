export type TypedLine = {
	/** The finished words, without their quotes. */
	words: string[];
	/** The word at the cursor, as far as it goes. */
	current: string;
	/** The quote that is still open, if any. */
	quote: string;
	/** How much of `current` bash leaves in place: it replaces only what follows an open quote, a `=` or a `:`. */
	kept: number;
};

/** Splits a command line as a shell would, but expands nothing. */
export function readLine(line: string): TypedLine {
	const words: string[] = [];
	let [current, quote, isStarted, afterBreak, atQuote] = ['', '', false, 0, 0];
	for (let index = 0; index < line.length; index++) {
		const letter = line[index] as string;
		if (quote === '' && /\s/.test(letter)) {
			if (isStarted) words.push(current);
			[current, isStarted, afterBreak] = ['', false, 0];
			continue;
		}
		isStarted = true;
		if (letter === quote) quote = '';
		else if (quote === '' && /["']/.test(letter)) [quote, atQuote] = [letter, current.length];
		else if (letter === '\\' && (quote === '' || (quote === '"' && /["\\$`]/.test(line[index + 1] ?? ''))))
			current += line[++index] ?? '';
		else {
			current += letter;
			if (quote === '' && /[=:]/.test(letter)) afterBreak = current.length;
		}
	}
	return {words, current, quote, kept: quote === '' ? afterBreak : atQuote};
}

/** bash puts a completion on the line as it is, so it has to be quoted here. */
export function quotedForBash(word: string, {quote, kept}: TypedLine): string {
	const rest = word.slice(kept);
	if (quote === '') return rest.replace(/[^\w./,+%\u00a0-\uffff-]/g, '\\$&');
	const inner =
		quote === "'" ? rest.replaceAll("'", "'\\''") : rest.replace(/["\\$`]/g, '\\$&').replaceAll('!', '"\\!"');
	// bash closes the quote itself, unless the completion seems to.
	return inner.endsWith(quote) ? inner + quote : inner;
}
