/** Seeded choices, so that every run measures the same store. */
export function createRandom(seed) {
	// Park and Miller's generator; its products stay exact in a double.
	let state = (Math.abs(seed) * 7919 + 104_729) % 2_147_483_647;
	const fraction = () => {
		state = (state * 48_271) % 2_147_483_647;
		return state / 2_147_483_647;
	};
	const between = (least, most) => least + Math.floor(fraction() * (most - least + 1));
	/** Zipf's law, as in natural text: rank n turns up about 1/n times as often as the first. */
	const rank = count => Math.floor((count + 1) ** fraction()) - 1;
	return {
		between,
		rank,
		chance: probability => fraction() < probability,
		pick: list => list[between(0, list.length - 1)],
		pickCommon: list => list[rank(list.length)],
		times: (least, most, make) => Array.from({length: between(least, most)}, make),
	};
}
