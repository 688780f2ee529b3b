import type {Place} from '../model/config.js';
import type {Scope} from '../model/project.js';
import type {Session, SessionDraft} from '../model/session.js';
import type {Store, Written} from '../store/store.js';
import {createApp} from './create-app.js';
import {withDemoStore} from './demo/demo-store.js';
import {openNewSession} from './form/open.js';
import {runApp} from './terminal/run-app.js';

export type Request =
	| {show: 'demo'}
	| {show: 'screens'; store: Store; place: Place; scope?: Scope; command: string}
	| {show: 'form'; store: Store; place: Place; scope?: Scope; details: Partial<SessionDraft>};

export type Result = {exitCode: number; saved?: Written<Session> | null; hasDraft?: boolean};

/** The one way into the interface, which is a bundle of its own. */
export async function startInterface(request: Request): Promise<Result> {
	if (request.show === 'demo') return withDemoStore(demo => runApp(host => createApp({...demo, host, isDemo: true})));

	const result: Omit<Result, 'exitCode'> = {};
	const {next, exitCode} = await runApp(host => {
		const app = createApp({...request, host});
		if (request.show === 'form') {
			app.messages = [];
			const form = openNewSession(app, (saved, hasDraft) => {
				Object.assign(result, {saved, hasDraft});
				host.quit();
			});
			form.contents.details.fill(request.details);
		}
		return app;
	});
	return next ? startInterface({show: next}) : {...result, exitCode};
}
