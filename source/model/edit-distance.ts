/** Letters added, dropped, changed or swapped. Anything beyond `most` counts as `most + 1`. */
export function editDistance(one: string, other: string, most: number): number {
	if (Math.abs(one.length - other.length) > most) return most + 1;
	let twoAbove: number[] = [];
	let above = Array.from({length: other.length + 1}, (_, column) => column);
	for (let line = 1; line <= one.length; line++) {
		const row = [line];
		for (let column = 1; column <= other.length; column++) {
			const isSwap = one[line - 1] === other[column - 2] && one[line - 2] === other[column - 1];
			row[column] = Math.min(
				(above[column] as number) + 1,
				(row[column - 1] as number) + 1,
				(above[column - 1] as number) + (one[line - 1] === other[column - 1] ? 0 : 1),
				isSwap ? (twoAbove[column - 2] as number) + 1 : Number.POSITIVE_INFINITY,
			);
		}
		if (Math.min(...row) > most) return most + 1;
		[twoAbove, above] = [above, row];
	}
	return Math.min(above[other.length] as number, most + 1);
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
