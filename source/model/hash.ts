import {createHash} from 'node:crypto';

export const contentHash = (content: string | Uint8Array): string =>
	createHash('sha1').update(content).digest('hex').slice(0, 16);

/** Seven letters and digits: short enough to type, and a clash is unlikely in a store of any size. */
export const shortHash = (text: string): string =>
	Number.parseInt(contentHash(text).slice(0, 12), 16).toString(36).padStart(7, '0').slice(-7);
