/** Letters added, dropped, changed or swapped. Anything beyond `most` counts as `most + 1`. */
export function editDistance(one: string, other: string, most: number): number {
	// Tries each kind of slip at the first difference. For a small `most` that is far quicker than a table.
	function from(start: number, otherStart: number, allowed: number): number {
		let at = start;
		let otherAt = otherStart;
		for (; at < one.length && one[at] === other[otherAt]; at++) otherAt++;
		const gap = Math.abs(one.length - at - (other.length - otherAt));
		if (gap > allowed) return allowed + 1;
		if (at === one.length || otherAt === other.length) return gap;
		if (allowed === 0) return 1;
		const isSwap = one[at] === other[otherAt + 1] && one[at + 1] === other[otherAt];
		const rest = Math.min(
			from(at + 1, otherAt + 1, allowed - 1),
			from(at + 1, otherAt, allowed - 1),
			from(at, otherAt + 1, allowed - 1),
			isSwap ? from(at + 2, otherAt + 2, allowed - 1) : allowed,
		);
		return rest + 1;
	}
	return from(0, 0, most);
}

/** The known word that a typed one most likely stands for. */
export function closest(typed: string, known: readonly string[]): string | undefined {
	const word = typed.toLowerCase();
	const most = word.length < 5 ? 1 : 2;
	const [best] = known
		.map(name => ({name, distance: editDistance(word, name.toLowerCase(), most)}))
		.sort((one, other) => one.distance - other.distance);
	return best && best.distance <= most
		? best.name
		: known.find(name => word.length > 1 && name.toLowerCase().startsWith(word));
}

export function didYouMean(typed: string, known: readonly string[], prefix = ''): string | undefined {
	const name = closest(typed, known);
	return name && `did you mean \`${prefix}${name}\`?`;
}
