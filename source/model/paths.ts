// Paths are compared as text, with either kind of slash, because they may come from another machine.

export const forwardSlashes = (path: string): string => path.replace(/\\+/g, '/').replace(/(?<=[^/]|^\/)\/+$/, '');

export const pathParts = (path: string): string[] => forwardSlashes(path).split('/').filter(Boolean);

/** True for the folder itself too. */
export function isWithin(path: string, folder: string): boolean {
	const [inner, outer] = [forwardSlashes(path), forwardSlashes(folder)];
	return inner === outer || inner.startsWith(outer.endsWith('/') ? outer : `${outer}/`);
}

/** The path from a folder, if it lies below it; otherwise as it is. */
export const relativeTo = (path: string, folder: string): string =>
	isWithin(path, folder) ? pathParts(path).slice(pathParts(folder).length).join('/') || '.' : path;
