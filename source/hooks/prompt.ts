import {agentScope} from '../connect/briefing.js';
import {isIgnored} from '../model/project-at.js';
import {localDate, localStamp} from '../model/time.js';
import {addHeard, countPrompt, heardBy, oweBriefing, takeOwedBriefing} from '../recall/heard.js';
import {logRecall} from '../recall/log.js';
import {readPrompt} from '../recall/prompt-keywords.js';
import {recall} from '../recall/recall.js';
import {excerptOf, reminderText} from '../recall/reminders.js';
import {type Snapshot, withSnapshot} from '../store/search/snapshot.js';
import type {Hook} from './payload.js';
import {briefingFor} from './start.js';

/** What to hand the agent with this prompt, in the form that it takes; mostly null. */
export function promptHook(hook: Hook): string | null {
	const {agent, payload, location, place} = hook;
	const {conversation, transcript} = payload;
	const {dir} = location;
	const {dropsStartAfter, output} = agent.setup.hooks;
	const isOwed = dropsStartAfter && conversation && takeOwedBriefing(dir, conversation);
	const prompt = readPrompt(payload.prompt ?? '', conversation ? countPrompt(dir, conversation) : 1);
	if (!prompt && !isOwed) return null;
	const now = new Date();

	function reminding(snapshot: Snapshot): string {
		const {journal} = snapshot;
		// Without its config, projects cannot be told apart.
		if (!prompt || journal.configError || isIgnored(journal.config, place)) return '';
		const scope = agentScope(journal, place);
		const own = [...(conversation ? [conversation] : []), ...((transcript && agent.ancestors?.(transcript)) || [])];
		const reminders = recall(snapshot, prompt, {scope, place, own, heard: heardBy(dir, own)});
		if (reminders.length === 0) return '';
		if (conversation) addHeard(dir, conversation, reminders.map(excerptOf));
		logRecall(dir, {at: localStamp(now), agent: agent.name, project: scope.project}, reminders);
		return reminderText(reminders);
	}

	const texts = withSnapshot(dir, localDate(now), snapshot => [
		isOwed ? briefingFor(hook, snapshot.journal) : '',
		reminding(snapshot),
	]);
	if (isOwed && !texts) oweBriefing(dir, conversation);
	const text = texts?.filter(Boolean).join('\n');
	return text ? output(text, 'prompt') : null;
}
