import {type Answer, checkAnswer} from '../../distill/answer.js';
import {applyAnswer} from '../../distill/apply-answer.js';
import {askModel} from '../../distill/call.js';
import {type Chosen, modelFor} from '../../distill/choose-model.js';
import {savedSubject} from '../../distill/distill.js';
import {requestFor} from '../../distill/request.js';
import type {Subject} from '../../distill/subject.js';
import {offerCounts} from '../../formats/offers.js';
import {Refusal} from '../../model/errors.js';
import type {SessionHeader, SessionSummary} from '../../model/session.js';
import type {App} from '../app.js';
import {pick} from '../dialogs/picker.js';
import {type Hinted, hinted} from '../keys/actions.js';

/** Takes up the outcome of work that ran while keys were being served. */
function whenDone<Value>(app: App, work: Promise<Value>, use: (value: Value) => void): void {
	const resume = (action: () => void) => app.hasQuit || app.attempt(action);
	work.then(
		value => resume(() => use(value)),
		error =>
			resume(() => {
				throw error;
			}),
	);
}

function ask(app: App, subject: Subject, model: Chosen, use: (answer: Answer) => void): void {
	const transcript = subject.session.transcript ?? '';
	if (app.calls.has(transcript)) return;
	const stop = new AbortController();
	app.calls.set(transcript, stop);
	app.say(`${model.title} is writing the notes; you can go on meanwhile.`);
	const call = askModel(model, requestFor(subject), {signal: stop.signal}).finally(() => app.calls.delete(transcript));
	whenDone(app, call, text => use(checkAnswer(text, subject)));
}

function begin(app: App, subject: Subject, use: (answer: Answer) => void): void {
	whenDone(app, modelFor(app.journal, subject.session), model => {
		const go = () => ask(app, subject, model, use);
		if (!model.newcomer) return go();
		app.say(model.newcomer);
		const choices = [
			{label: 'No', run() {}},
			{label: 'Yes, send the conversation', run: go},
		];
		pick(app, {title: 'Ask another provider?', choices});
	});
}

/** The key that starts a call also stops it. */
export function distilling(
	app: App,
	{transcript}: SessionHeader,
	subject: () => Subject,
	use: (answer: Answer) => void,
): Hinted | string {
	if (app.isDemo) return 'The demo asks no agent.';
	if (!transcript) return 'This session was not captured from an agent, so there is no conversation to distill.';
	const running = app.calls.get(transcript);
	if (running) return {hint: 'stop[ distilling]', rank: 'first', handler: () => running.abort()};
	return hinted('distill', () => begin(app, subject(), use));
}

export function saveAnswer(app: App, asked: SessionHeader, answer: Answer): void {
	const [session] = app.store.read().sessions({transcript: asked.transcript ?? '', limit: 1});
	if (!session) throw new Refusal('The notes have come, but their session is not in the store, so they were dropped.');
	const {offers} = app.write(applyAnswer({...session, readTo: asked.readTo}, answer)).value;
	if (offers.length > 0) app.say(`${offerCounts(offers).join(' · ')}: see Now, at the top of the timeline.`);
}

export const distillingSaved = (app: App, session: SessionSummary) =>
	distilling(
		app,
		session,
		() => savedSubject(app.journal, session),
		answer => saveAnswer(app, session, answer),
	);
