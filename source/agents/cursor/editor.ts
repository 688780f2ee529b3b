import fs from 'node:fs';
import {homedir} from 'node:os';
import {join} from 'node:path';
import {Refusal} from '../../model/errors.js';
import type {Sql} from '../../system/database.js';
import {attempt} from '../../system/files.js';
import {count, fields, type Loose, list, parsed, text} from '../../transcripts/loose-json.js';
import type {Sink} from '../../transcripts/sink.js';
import {addUsage, noUsage} from '../../transcripts/usage.js';
import type {ListFilter, Listing} from '../agent.js';
import {Calls, type Result} from '../calls.js';
import {databaseListings, readDatabase, rowIn, rowLocator} from '../database.js';
import {folderInVariable} from '../files.js';
import {deletesInPlace, LiveBranch} from '../live-branch.js';
import {cursorTools} from './tools.js';

// The editor's own database, in which a conversation is a composer and its messages are bubbles.

/** Of those that were last written, for someone who is waiting: a composer can be megabytes. */
const mostIfUrgent = 10;

function settingsFolder(): string {
	if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
	if (process.platform === 'win32') return folderInVariable('APPDATA') ?? join(homedir(), 'AppData', 'Roaming');
	return folderInVariable('XDG_CONFIG_HOME') ?? join(homedir(), '.config');
}

const database = () => join(settingsFolder(), 'Cursor', 'User', 'globalStorage', 'state.vscdb');

const recordAt = (db: Sql, key: string): Loose =>
	parsed(db.value('SELECT CAST(value AS TEXT) FROM cursorDiskKV WHERE key = ?', key));

const composerOf = (db: Sql, id: string) => recordAt(db, `composerData:${id}`);

/** Early versions hold the bubbles themselves. */
const headersOf = (composer: Loose) => list(composer.fullConversationHeadersOnly ?? composer.conversation);

const folderOf = ({workspaceIdentifier}: Loose) => text(fields(fields(workspaceIdentifier).uri).fsPath);

export function editorListings(filter: ListFilter, hasTranscript: (id: string) => boolean): Listing[] {
	const {since = 0, id: wanted, skips, isUrgent} = filter;
	const path = database();
	if (!fs.existsSync(path)) return [];
	const latest = `SELECT substr(key, 14) FROM cursorDiskKV WHERE key > 'composerData:' AND key < 'composerData;'
		ORDER BY +rowid DESC LIMIT ?`;
	return databaseListings(path, filter, db =>
		(wanted ? [wanted] : db.column<string>(latest, isUrgent ? mostIfUrgent : -1)).flatMap(id => {
			const locator = rowLocator(path, id);
			const composer = skips?.(locator) || hasTranscript(id) ? {} : composerOf(db, id);
			const headers = headersOf(composer);
			const modifiedAt = count(composer.lastUpdatedAt) || count(composer.createdAt);
			if (headers.length === 0 || modifiedAt < since) return [];
			const version = [modifiedAt, text(headers.at(-1)?.bubbleId), text(composer.status)].join(' ');
			const identity = composer.subagentInfo ? null : {id, folder: folderOf(composer) || null};
			return {locator, version, modifiedAt, identify: () => identity};
		}),
	);
}

function tellFacts(composer: Loose, sink: Sink): void {
	const model = text(fields(composer.modelConfig).modelName);
	sink.tell({type: 'folder', path: folderOf(composer)});
	sink.tell({type: 'fact', fact: 'title', text: text(composer.name)});
	sink.tell({type: 'fact', fact: 'model', text: model === 'default' ? '' : model});
}

/** What the editor knows of a conversation that has a transcript, and the transcript does not say. */
export function tellEditorFacts(id: string, sink: Sink): void {
	if (fs.existsSync(database()))
		attempt(() =>
			tellFacts(
				readDatabase(database(), db => composerOf(db, id)),
				sink,
			),
		);
}

function resultOf({status, userDecision, result}: Loose): Result | null {
	if (status === 'loading') return null;
	const {output, rejected, exitCode, exitCodeV2 = exitCode} = parsed(result);
	const hasFailed = status !== 'completed' || userDecision === 'rejected' || rejected === true || Boolean(exitCodeV2);
	return {outcome: hasFailed ? 'failed' : 'succeeded', output: text(output) || text(result)};
}

function readBubbles(db: Sql, id: string, composer: Loose, sink: Sink): void {
	const calls = new Calls(sink, cursorTools());
	const branch = new LiveBranch(sink);
	let usage = noUsage;
	calls.folder = folderOf(composer);
	for (const header of headersOf(composer)) {
		const bubble = {...header, ...recordAt(db, `bubbleId:${id}:${text(header.bubbleId)}`)};
		const call = fields(bubble.toolFormerData);
		const {inputTokens, outputTokens} = fields(bubble.tokenCount);
		usage = addUsage(usage, {inputTokens: count(inputTokens), outputTokens: count(outputTokens), cacheTokens: 0});
		branch.enter(bubble.createdAt ?? composer.createdAt);
		if (bubble.type === 1) branch.markGap();
		if (!bubble.isThought) sink.tell({type: bubble.type === 1 ? 'prompt' : 'reply', text: text(bubble.text)});
		const input = {...parsed(call.params), ...parsed(call.rawArgs)};
		if (call.name) calls.whole({name: text(call.name), input}, resultOf(call));
	}
	sink.tell({type: 'usage', usage, toolCalls: calls.count});
}

export function readComposer(locator: string, sink: Sink): void {
	const {path, id} = rowIn(locator);
	readDatabase(path, db => {
		const composer = composerOf(db, id);
		if (headersOf(composer).length === 0) throw new Refusal(`Cursor no longer has the conversation ${id}.`);
		sink.restart();
		sink.tell(deletesInPlace);
		sink.tell({type: 'identity', id, isSubagent: Boolean(composer.subagentInfo)});
		tellFacts(composer, sink);
		readBubbles(db, id, composer, sink);
	});
}
