// Bundled into the packages that measure text (see patches.js). Nearly all that is drawn is Latin letters, arrows and
// borders, which need neither ICU's segmenter (13 ms to create) nor Unicode's emoji tables (45 ms).

const plainLetters = String.raw` -~\u00a0-\u00ac\u00ae-\u02ff\u2010-\u2027\u2039\u203a\u2190-\u21ff\u2500-\u25fc\u2713\u2717\u276f`;
const plain = new RegExp(`^[${plainLetters}]*$`);
const plainWithEscapes = new RegExp(`^[\\n\\x1b${plainLetters}]*$`);

/** Each code unit is a grapheme of its own, one column wide. */
export const isPlain = text => plain.test(text);

const style = /\x1b\[[\d;]*m/g;
const styledPlain = new RegExp(`^(?:[\\n${plainLetters}]|${style.source})*$`);

/** Plain lines, with no escape sequences but colours and the like. */
export const isStyledPlain = text => styledPlain.test(text);

export const withoutStyles = text => text.replace(style, '');

/** Every emoji holds one of these. */
export const mayBeEmoji = text => /\ufe0f|[\u231a-\u2b55\ud83c-\ud83e]/.test(text) && !isPlain(text);

let realSegmenter;

/** As much of `Intl.Segmenter` as those packages use. */
export const segmenter = {
	segment(text) {
		if (!plainWithEscapes.test(text)) {
			realSegmenter ??= new Intl.Segmenter();
			return realSegmenter.segment(text);
		}
		const segments = text.split('').map((segment, index) => ({segment, index}));
		return Object.assign(segments, {containing: index => segments[index]});
	},
};

/** A pattern that is built when it is first used. */
export function lazyPattern(build) {
	let pattern;
	const built = () => (pattern ??= build());
	return {
		test: text => built().test(text),
		[Symbol.search]: text => text.search(built()),
		[Symbol.match]: text => text.match(built()),
	};
}
