import fs from 'node:fs';
import {join} from 'node:path';
import {conversationPath} from '../../formats/conversation/path.js';
import {shown} from '../../formats/derived/shown.js';
import {fileName, isIndexed, layout, readSessionName} from '../../formats/layout.js';
import {localFiles, localPath, type Purge} from '../../formats/local-files.js';
import {decodeText} from '../../formats/markdown/encoding.js';
import {parseSession} from '../../formats/session/parse.js';
import {numberNamed} from '../../model/find-by-name.js';
import type {Session} from '../../model/session.js';
import {discard, fileRefusal, namesIn, replaceFile} from '../../system/files.js';
import {History} from './undo-history.js';

/** What is to leave no trace: texts, the truth files that held them, and the transcripts that they came from. */
export type Traces = {texts: string[]; paths: string[]; transcripts?: string[]};

/** Shorter texts turn up by chance. */
const tellingLength = {least: 8, most: 60};

export const tracesOf = ({items, path, agent, transcript}: Session): Traces => ({
	texts: items.map(({text}) => text),
	paths: agent && transcript ? [path, conversationPath(agent, transcript)] : [path],
	transcripts: transcript ? [transcript] : [],
});

/** Whether something holds one of the texts: as it is, as an agent is shown it, or inside JSON. */
export function holdsAny(texts: readonly string[]): (content: Buffer | string | null) => boolean {
	const starts = texts
		.flatMap(text => [text, shown(text), JSON.stringify(text).slice(1, -1)])
		.map(text => text.slice(0, tellingLength.most))
		.filter(text => text.length >= tellingLength.least);
	const distinct = [...new Set(starts)];
	return content => distinct.some(text => content?.includes(text));
}

function purgeHistory(dir: string, {texts, paths}: Traces): void {
	const tells = holdsAny(texts);
	const names = new Set(paths.map(fileName));
	const history = new History(dir);
	history.discardLeftovers();
	for (const step of history.steps()) {
		const content = history.read(step);
		const holdsIt = content?.files.some(
			({path, before, after}) => names.has(fileName(path)) || tells(before) || tells(after),
		);
		if (!content || holdsIt || tells(content.summary)) history.remove(step);
	}
}

function deleteFiles(path: string, tells: (content: Buffer) => boolean): void {
	const stats = fs.lstatSync(path, {throwIfNoEntry: false});
	if (stats?.isDirectory()) for (const name of namesIn(path)) deleteFiles(join(path, name), tells);
	else if (stats?.isFile() && tells(fs.readFileSync(path))) fs.rmSync(path, {force: true});
}

function dropLines(path: string, tells: (line: string) => boolean): void {
	const lines = fs.readFileSync(path, 'utf8').split('\n');
	if (lines.some(tells)) replaceFile(path, lines.filter(line => !tells(line)).join('\n'));
}

/** Takes the traces out of everything in `.local/`, by the table of what it holds. */
export function purgeLocal(dir: string, traces: Traces): void {
	const tells = holdsAny([
		...traces.texts,
		...(traces.transcripts ?? []),
		...traces.paths.map(path => readSessionName(path).id),
	]);
	for (const path of traces.paths) discard(join(dir, localPath('setAside'), fileName(path)));
	const ways: Record<Purge, (path: string) => void> = {
		keep() {},
		steps: () => purgeHistory(dir, traces),
		files: path => deleteFiles(path, tells),
		lines: path => dropLines(path, tells),
		delete: path => fs.rmSync(path, {force: true, recursive: true}),
	};
	const folder = join(dir, layout.local);
	for (const name of namesIn(folder)) {
		// SQLite's journals are named after their database.
		const kind = Object.values(localFiles).find(known => known.name === name.replace(/-(?:journal|wal|shm)$/, ''));
		try {
			ways[kind?.purge ?? 'files'](join(folder, name));
		} catch (error) {
			throw fileRefusal(error, `erase the traces in ${join(folder, name)}`);
		}
	}
}

/** The session of this id or number that was last removed, as the undo history still has it. */
export function forgottenSession(dir: string, typed: string): Session | undefined {
	const history = new History(dir);
	for (const step of history.steps().reverse()) {
		for (const {path, before, after} of history.read(step)?.files ?? []) {
			const {id, number} = readSessionName(path);
			const isNamed = id === typed || (number !== null && number === numberNamed(typed));
			const lines = isNamed && isIndexed(path) && !after && before && decodeText(before)?.lines;
			if (lines) return parseSession(path, lines).session;
		}
	}
	return undefined;
}
