import {homedir} from 'node:os';
import {sep} from 'node:path';
import {widthOf} from './width.js';

/** With `~` for the home folder. */
export const fromHome = (path: string): string =>
	`${path}${sep}`.startsWith(`${homedir()}${sep}`) ? `~${path.slice(homedir().length)}` : path;

/** Without as many of its first folders as it takes to fit, since the last ones tell paths apart. */
export function pathWithin(path: string, width: number): string {
	const parts = path.split(sep);
	const shorter = parts.map((_, dropped) => (dropped === 0 ? path : ['…', ...parts.slice(dropped)].join(sep)));
	return shorter.find(text => widthOf(text) <= width) ?? shorter.at(-1) ?? path;
}
