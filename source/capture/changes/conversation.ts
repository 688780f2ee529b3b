import type {Workspace} from '../../changes/workspace.js';
import {conversationPath} from '../../formats/conversation/path.js';
import {newConversation, type Revision, reviseConversation} from '../../formats/conversation/revise.js';
import {fileName} from '../../formats/layout.js';
import {localPath} from '../../formats/local-files.js';
import {isRefusal} from '../../model/errors.js';
import {forwardSlashes, isWithin, relativeTo} from '../../model/paths.js';
import type {SessionDraft} from '../../model/session.js';
import {localStamp} from '../../model/time.js';
import {isAfter, readPosition} from '../../transcripts/clock.js';
import type {Words} from '../../transcripts/keep/keeper.js';
import type {Capture} from './capture.js';

const cutMark = '[… cut: it names an ignored folder]';

/** Whether a line names an ignored folder: by its whole path, from the home folder, or from where the agent worked. */
function namesIgnored(ignored: string[], {place}: Capture): (line: string) => boolean {
	const spellings = ignored
		.map(forwardSlashes)
		.flatMap(folder => [
			folder,
			folder.replace(/^(?:\/(?:home|Users)\/[^/]+|\/root)(?=\/)/, '~'),
			...[place.folder, place.checkout].flatMap(root =>
				root && isWithin(folder, root) ? `${relativeTo(folder, root)}/` : [],
			),
		]);
	const pattern = spellings.map(
		text => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&') + (text.endsWith('/') ? '' : '(?![\\w-])'),
	);
	const named = new RegExp(`(?<![\\w-])(?:${pattern.join('|')})`);
	return line => named.test(line.replace(/\\+/g, '/'));
}

function withoutIgnored(turns: Words['turns'], isNamed: (line: string) => boolean): Words['turns'] {
	return turns.map(turn => ({
		...turn,
		parts: turn.parts.flatMap(({kind, text}) => {
			if (!isNamed(text)) return {kind, text};
			return kind === 'command' ? [] : {kind, text: text.replace(/.+/g, line => (isNamed(line) ? cutMark : line))};
		}),
	}));
}

function revisionOf({rewoundAt, echoes}: Words, {draft}: Capture, saved: Pick<SessionDraft, 'readTo'>): Revision {
	const [savedTo, readTo] = [readPosition(saved.readTo), readPosition(draft.readTo)];
	const isNews = savedTo !== null && rewoundAt !== null && rewoundAt >= savedTo[0];
	return {
		// A rewind can make a transcript end earlier than it did.
		isStale: savedTo !== null && readTo !== null && isAfter(savedTo, readTo) && !isNews,
		isRewound: rewoundAt !== null,
		rewoundSince: isNews ? localStamp(new Date(savedTo[0])).slice(0, 16) : undefined,
		echoes,
	};
}

/**
 * Writes what was said, and tells whether it is kept. `saved` is its session before this save, if it had one.
 * A file that is at fault never stops the notes.
 */
export function keepConversation(work: Workspace, capture: Capture, saved?: Pick<SessionDraft, 'readTo'>): boolean {
	if (!capture.words || work.machine.conversations === 'off') return false;
	const {agent, id: transcript} = capture;
	const path = conversationPath(agent, transcript);
	const {ignoredPaths} = work.journal.config;
	try {
		const lines = work.lines(path);
		const isEmpty = !lines?.some(line => line.trim() !== '');
		const isDeleted = isEmpty && saved && work.bytes(localPath('kept'))?.includes(`${fileName(path)}\n`);
		if (isDeleted) return false;
		const words = capture.words();
		const turns =
			ignoredPaths.length > 0 ? withoutIgnored(words.turns, namesIgnored(ignoredPaths, capture)) : words.turns;
		const revision = revisionOf(words, capture, saved ?? {readTo: null});
		const conversation = {agent, transcript, turns};
		if (lines) work.write(path, reviseConversation(lines, conversation, revision));
		else work.setBytes(path, newConversation(conversation));
		return true;
	} catch (error) {
		if (!isRefusal(error)) throw error;
		work.notify(`The conversation was not kept: ${error.message}`);
		return false;
	}
}
