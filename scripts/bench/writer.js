import {english, syllables, technologies} from './words.js';

const rareWords = 60_000;
const capitalised = text => text[0].toUpperCase() + text.slice(1);

/** Real notes have a long tail of names and jargon, which is what makes an index grow. */
function rareWord(rank) {
	const digits = (rank + syllables.length ** 2).toString(syllables.length);
	return [...digits].map(digit => syllables[Number.parseInt(digit, syllables.length)]).join('');
}

/** Makes up the lines of one project, in one language. */
export function createWriter(random, language) {
	const noun = words => (random.chance(0.15) ? rareWord(random.rank(rareWords)) : random.pickCommon(words.n));
	const newFile = () =>
		`${random.pickCommon(['src', 'test', 'lib', 'docs'])}/${noun(english)}s/${noun(english)}-${noun(english)}.${random.pickCommon(['ts', 'tsx', 'py', 'sql', 'md'])}`;
	const files = Array.from({length: 1500}, newFile);
	const slots = {
		n: () => noun(language),
		v: () => random.pickCommon(language.v),
		a: () => random.pickCommon(language.a),
		t: () => random.pickCommon(technologies),
		i: () =>
			random.chance(0.7)
				? random.pickCommon(english.v) + capitalised(noun(english))
				: `${noun(english)}_${noun(english)}`.toUpperCase(),
		f: () => random.pickCommon(files),
		'#': () => random.between(2, 900),
	};
	return {
		file: slots.f,
		line: kind => capitalised(random.pick(language[kind]).replace(/\{(.)\}/g, (_, slot) => slots[slot]())),
	};
}
