import {leftovers} from '../capture/catch-up.js';
import {agentBriefing} from '../connect/briefing.js';
import {logHookFailure} from '../connect/failures.js';
import {commandPrefix} from '../connect/hook-command.js';
import {refreshMemory} from '../connect/memory.js';
import {layout} from '../formats/layout.js';
import {Refusal} from '../model/errors.js';
import type {Journal} from '../model/journal.js';
import {addHeard, oweBriefing} from '../recall/heard.js';
import {claimTelling, keepingNotice} from '../store/conversations/notice.js';
import {Store} from '../store/store.js';
import {inBackground, millisecondsLeft} from './background.js';
import type {Hook} from './payload.js';

/** In milliseconds since the process began, of the ten seconds that `connect` asks for. */
const deadlines = {leftovers: 3000, index: 7000};

/** It counts as heard, so that no prompt recalls the same. */
export function briefingFor({agent, payload, location, place}: Hook, journal: Journal): string {
	const {text} = agentBriefing(journal, place, commandPrefix(location), agent.name);
	if (text && payload.conversation) addHeard(location.dir, payload.conversation, [text]);
	return text;
}

/** Hands the briefing to `deliver`, in the form that the agent takes, unless there is nothing to say. */
export async function startHook(hook: Hook, deliver: (output: string) => void): Promise<void> {
	const {name, agent, payload, location, place} = hook;
	const {dir} = location;
	const catchUp = (deadline: number) =>
		inBackground(dir, {hook: name, folder: place.folder}, deadline).catch(error => logHookFailure(dir, name, error));
	const store = new Store(dir, {
		onProgress(done, total) {
			if (done === total || millisecondsLeft(deadlines.index) > 0) return;
			void catchUp(0);
			throw new Refusal('The index took too long to build, so there was no briefing; the next start will have one.');
		},
	});

	let journal = store.read();
	const unsaved = leftovers(dir, journal, place);
	if (unsaved.some(({locator, id}) => locator !== payload.transcript && id !== payload.conversation)) {
		store.close();
		await catchUp(deadlines.leftovers);
		journal = store.read();
	}
	const {dropsStartAfter, output, notice} = agent.setup.hooks;
	const isDropped = dropsStartAfter?.includes(payload.cause ?? '');
	if (payload.conversation && isDropped) oweBriefing(dir, payload.conversation);
	// Also then, in case the agent has come to take it.
	const text = briefingFor(hook, journal);
	const news = text && notice && !isDropped && claimTelling(dir) && keepingNotice(dir);
	if (news) deliver(JSON.stringify({...JSON.parse(output(text, 'start')), ...JSON.parse(notice(news))}));
	else if (text) deliver(output(text, 'start'));
	if (journal.configError)
		throw new Refusal(
			`No project’s notes were handed over, since ${layout.config} tells projects apart and ${journal.configError}; mend it.`,
		);
	refreshMemory(dir, journal, place);
}
