import type {SessionSummary} from '../../model/session.js';
import {DraftFile} from '../../store/drafts.js';
import type {App} from '../app.js';
import {pick} from '../dialogs/picker.js';
import {dim} from '../text/line.js';
import {Contents, type KeptForm, keptOf} from './contents.js';
import {Form, type FormSetting} from './form.js';
import {fromScratch, fromSession, type Start} from './origin.js';
import {likeliestStart, transcriptChoices} from './sources.js';

const newSessionDraft = ({store, place}: App) =>
	new DraftFile<KeptForm>(store.dir, `new ${place.checkout ?? place.folder}`);

export const hasDraft = (app: App): boolean => newSessionDraft(app).read() !== null;

/** Null if there is none, or none in a shape that this version knows. */
function restored(app: App, draftFile: DraftFile<KeptForm>): Contents | null {
	try {
		const kept = draftFile.read();
		const contents = kept && new Contents(kept, app.today);
		return contents?.isTouched ? contents : null;
	} catch {
		return null;
	}
}

const showSaved =
	(app: App, reopenKey: string): FormSetting['onClose'] =>
	(written, isKept) => {
		if (isKept) app.say(`Kept as a draft; ${reopenKey} opens it again.`);
		if (!written) return;
		const derived = written.regenerated.length > 0 ? `; updated ${written.regenerated.join(', ')}` : '';
		app.report({
			...written,
			summary: written.changed.length > 0 ? written.summary + derived : `${written.value.id} is unchanged`,
		});
		app.showSession(written.value);
	};

type Opening = Pick<FormSetting, 'draftFile' | 'onClose'> & {start(): Start; isNew: boolean};

function open(app: App, {start, isNew, ...setting}: Opening): Form {
	const chooseSource = (form: Form) => {
		const use = (next: Start, keepsAdditions = true) => {
			const contents = new Contents(keptOf(next), app.today);
			if (keepsAdditions) contents.keepAdditionsOf(form.contents);
			form.contents = contents;
			form.keepDraftSoon();
		};
		const none = {label: 'No transcript', note: dim('keeps what you typed'), run: () => use(fromScratch(app))};
		const discard = {label: 'Discard the draft', note: dim('and start again'), run: () => use(start(), false)};
		pick(app, {
			title: isNew ? 'Fill in from' : 'The draft',
			choices: [...(isNew ? [...transcriptChoices(app, use), none] : []), discard],
		});
	};
	const draft = restored(app, setting.draftFile);
	if (draft) app.say('This is your draft, as you left it; ctrl-o can discard it.');
	const form = new Form(app, draft ?? new Contents(keptOf(start()), app.today), {...setting, chooseSource});
	app.page = form;
	return form;
}

export const openNewSession = (app: App, onClose = showSaved(app, 'n')): Form =>
	open(app, {draftFile: newSessionDraft(app), start: () => likeliestStart(app), isNew: true, onClose});

export function openSessionInForm(app: App, session: SessionSummary): void {
	const draftFile = new DraftFile<KeptForm>(app.store.dir, `edit ${session.id} ${session.date} ${session.time}`);
	open(app, {draftFile, start: () => fromSession(app, session), isNew: false, onClose: showSaved(app, 'e')});
}
