import {homedir} from 'node:os';
import {sep} from 'node:path';

/** With `~` for the home folder. */
export const fromHome = (path: string): string =>
	`${path}${sep}`.startsWith(`${homedir()}${sep}`) ? `~${path.slice(homedir().length)}` : path;
