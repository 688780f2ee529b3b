/** Three versions of a thing. Theirs is the one that is already shared; the base is where the two parted. */
export type Sides<T> = {base: T | undefined; ours: T; theirs: T};

/** The value of the side that changed it. `settle` chooses where both did. */
export function changedSide<T>({base, ours, theirs}: Sides<T>, settle: () => T): T {
	if (ours === theirs || ours === base) return theirs;
	return theirs === base ? ours : settle();
}

export const mapSides = <T, U>({base, ours, theirs}: Sides<T>, map: (side: T) => U): Sides<U> => ({
	base: base === undefined ? undefined : map(base),
	ours: map(ours),
	theirs: map(theirs),
});
