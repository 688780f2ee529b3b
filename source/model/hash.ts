// These hashes tell texts apart and guard no secret, and loading node:crypto would cost every command a fifth of its time.

function stir(value: number, factor: number): number {
	const product = Math.imul(value, factor);
	return product ^ (product >>> 15);
}

const hex = (word: number) => word.toString(16).padStart(8, '0');

/** Ids and the derived files' seals rest on it, so it must never change. */
function hashOf(content: string | Uint8Array): [high: number, low: number] {
	const bytes = typeof content === 'string' ? Buffer.from(content) : content;
	const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
	let low = bytes.length;
	let high = 0x27d4eb2f;
	// Whole words, the bytes that are left, and three rounds of its own state.
	for (let at = 0; at < bytes.length + 3; ) {
		const isWhole = at + 4 <= bytes.length;
		const word = isWhole ? words.getInt32(at, true) : at < bytes.length ? words.getUint8(at) : high;
		at += isWhole ? 4 : 1;
		low = stir(low ^ word, 0x9e3779b1);
		high = stir(high + low, 0x85ebca77);
	}
	return [high >>> 0, low >>> 0];
}

/** 64 bits, in hexadecimal. */
export const contentHash = (content: string | Uint8Array): string => hashOf(content).map(hex).join('');

/** Seven letters and digits: short enough to type, and a clash is unlikely in a store of any size. */
export function shortHash(text: string): string {
	const [high, low] = hashOf(text);
	return (high * 2 ** 16 + (low >>> 16)).toString(36).padStart(7, '0').slice(-7);
}
