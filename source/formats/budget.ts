/** A section that competes for room. Its candidates come most important first. */
type Contender = {costs: Cost[]; floor: number};
type Cost = {lines: number; size: number};

/**
 * How many candidates of each section fit. First all take turns until each has its floor, so that no section can push
 * out another; what is left goes to them in the order given.
 */
export function fit(sections: readonly Contender[], budget: Cost): number[] {
	const taken = sections.map(() => 0);
	const left = {...budget};
	const take = (index: number): boolean => {
		const cost = sections[index]?.costs[taken[index] ?? 0];
		if (!cost || cost.lines > left.lines || cost.size > left.size) return false;
		left.lines -= cost.lines;
		left.size -= cost.size;
		taken[index] = (taken[index] ?? 0) + 1;
		return true;
	};
	const rounds = Math.max(0, ...sections.map(({floor}) => floor));
	for (let round = 0; round < rounds; round++) {
		for (const [index, {floor}] of sections.entries()) if (round < floor) take(index);
	}
	for (const index of sections.keys()) while (take(index));
	return taken;
}
