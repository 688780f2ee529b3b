import fs from 'node:fs';
import {basename, parse, sep} from 'node:path';
import {attempt} from '../../system/files.js';
import {fields, list, text} from '../../transcripts/loose-json.js';
import {pathsIn} from '../files.js';
import {eachRecord} from '../records.js';

// A transcript does not name its folder. It is filed under a slug of it, which several folders may share.

export const slugOf = (folder: string): string =>
	folder
		.replace(/[^a-zA-Z0-9]+/g, '-')
		.replace(/^-|-$/g, '')
		.toLowerCase();

const mostRecords = 200;

/** The path itself or the folder above it that has this slug. The path may be another system's. */
function startWithSlug(path: string, slug: string): string | undefined {
	const ends = [...path.slice(0, 4096).matchAll(/[/\\]|$/g)];
	return ends.map(({index}) => path.slice(0, index)).find(start => slugOf(start) === slug);
}

function folderInCalls(transcript: string, slug: string): string | undefined {
	let found: string | undefined;
	let records = 0;
	attempt(() =>
		eachRecord(transcript, ({message}) => {
			for (const {input} of list(fields(message).content))
				for (const value of Object.values(fields(input)).map(text))
					if (/^(?:\/|\w:[/\\]).*$/.test(value)) found ??= startWithSlug(value, slug);
			return !found && ++records < mostRecords;
		}),
	);
	return found;
}

function foldersOnDisk(above: string, slug: string): string[] {
	return pathsIn(above).flatMap(found => {
		const path = found.replace(sep + sep, sep);
		const own = slugOf(path);
		if (own === slugOf(above) || !`${slug}-`.startsWith(`${own}-`)) return [];
		if (own !== slug) return foldersOnDisk(path, slug);
		return fs.existsSync(`${path}${sep}.`) ? path : [];
	});
}

/** Null rather than a guess between two. */
export function folderOf(transcript: string, likelyFolders: string[]): string | null {
	const project = /^(.*)[/\\]agent-transcripts[/\\]/.exec(transcript)?.[1];
	const slug = slugOf(basename(project ?? ''));
	if (slug === '') return null;
	const named = folderInCalls(transcript, slug);
	if (named) return named;
	const onDisk = foldersOnDisk(process.platform === 'win32' ? `${slug[0]}:\\` : parse(transcript).root, slug);
	const likely = likelyFolders.flatMap(folder => startWithSlug(folder, slug) ?? []);
	const [only, other] = new Set(onDisk.length > 0 ? onDisk : likely);
	return only && !other ? only : null;
}
