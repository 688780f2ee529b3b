import type {HookedAgent, Identity} from '../agents/agent.js';
import {sourceWithId} from '../capture/find.js';
import {placeOfTranscript} from '../capture/place.js';
import type {Place} from '../model/config.js';
import {placeOf} from '../system/place.js';
import type {Payload} from './payload.js';

function beginningOf(
	agent: HookedAgent,
	{transcript, conversation, cause}: Payload,
	folder: string,
): Partial<Identity> {
	const named = transcript ? agent.identify?.(transcript, [folder]) : null;
	if (named?.folder) return named;
	if (cause !== 'compact') return {};
	const {folderVariable = ''} = agent.setup.servers;
	const found = conversation ? sourceWithId(agent, conversation, [folder]) : undefined;
	return {folder: found?.folder || process.env[folderVariable]};
}

/** A conversation belongs where it began, though its agent may since have gone into a submodule or next door. */
export function placeOfConversation(agent: HookedAgent, payload: Payload, folder: string): Place {
	const now = placeOf(folder);
	const {folder: first, branch} = beginningOf(agent, payload, folder);
	if (!first || (first === folder && !now.isGone)) return now;
	const began = placeOfTranscript(first, {branch});
	// The folder was moved, and the conversation resumed in it.
	if (began.isGone && !began.repository) return now;
	return began.repository === now.repository ? {...began, branch: now.branch} : began;
}
