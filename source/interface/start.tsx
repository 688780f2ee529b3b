import {overviewInBackground} from '../connect/overview.js';
import type {Place} from '../model/config.js';
import type {Scope} from '../model/project.js';
import type {Session, SessionDraft} from '../model/session.js';
import {printable} from '../model/text.js';
import type {Store, Written} from '../store/store.js';
import {keepHeapSmall} from '../system/heap.js';
import type {App} from './app.js';
import {createApp} from './create-app.js';
import {withDemoStore} from './demo/demo-store.js';
import {FormEditor} from './form/editor.js';
import {fileLines} from './form/file-preview.js';
import {newSessionDraft, openNewSession} from './form/open.js';
import type {AskOverview} from './now/feed.js';
import {runApp} from './terminal/run-app.js';

export type Request =
	| {show: 'demo'}
	| {show: 'screens'; store: Store; place: Place; scope?: Scope; command: string}
	| {show: 'form'; store: Store; place: Place; scope?: Scope; details: Partial<SessionDraft>};

export type Result = {exitCode: number; saved?: Written<Session> | null; hasDraft?: boolean};

/** So that what was typed is not lost with the program. */
function printUnwrittenDrafts({drafts, journal, today}: App): void {
	for (const {unwritten} of drafts.values()) {
		if (!unwritten) continue;
		const text = fileLines(journal, new FormEditor(unwritten.content, today)).map(printable).join('\n');
		process.stderr.write(`This draft could not be kept on disk; \`ctx new --from FILE\` reads it back.\n\n${text}\n\n`);
	}
}

/** The one way into the interface, which is a bundle of its own. */
export const startInterface = (request: Request): Promise<Result> =>
	show(request).finally(keepHeapSmall({mostlyWaits: true}));

async function show(request: Request): Promise<Result> {
	if (request.show === 'demo') return withDemoStore(demo => runApp(host => createApp({...demo, host, isDemo: true})));

	let app: App | undefined;
	let saved: Result['saved'];
	const {next, exitCode} = await runApp(host => {
		const askOverview: AskOverview = (question, signal) => overviewInBackground(request.store.dir, question, signal);
		app = createApp({...request, host, askOverview: request.show === 'screens' ? askOverview : undefined});
		if (request.show === 'screens') return app;
		const onClose = (written: Written<Session> | null) => {
			saved = written;
			app?.quit();
		};
		app.messages = [];
		openNewSession(app, onClose, request.details);
		return app;
	}).finally(() => app && printUnwrittenDrafts(app));
	return next ? show({show: next}) : {exitCode, saved, hasDraft: app && newSessionDraft(app).isOnDisk};
}
