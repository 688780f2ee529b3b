/** Hears how much of some work is done, from 0 to 1. */
export type OnShare = (share: number) => void;

/** For the part of the work that lies between two of its shares. */
export const between = (from: number, to: number, onShare?: OnShare): OnShare | undefined =>
	onShare && (share => onShare(from + share * (to - from)));
