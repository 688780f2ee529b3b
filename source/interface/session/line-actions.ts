import {addDecision, addStandingEntry, rewordEntry, withdrawEntry} from '../../changes/entries.js';
import type {Change} from '../../changes/workspace.js';
import {commitLabel, readCommit} from '../../model/commits.js';
import {entryKinds, entrySections} from '../../model/entry.js';
import {sameProject} from '../../model/project.js';
import type {SessionSummary} from '../../model/session.js';
import {quoted} from '../../model/text.js';
import type {App} from '../app.js';
import {type Opening, readConversation} from '../conversation/page.js';
import {choiceOf} from '../dialogs/palette.js';
import {pick} from '../dialogs/picker.js';
import {prompt, type Question} from '../dialogs/prompt.js';
import {type Action, bind, type Handler, type Hinted, hinted} from '../keys/actions.js';
import {addressesIn, bold, dim, line} from '../text/line.js';
import {openChangedFile, showCommit} from './checkout.js';

/** The line that the cursor is on. Its section says whether it is a decision, a changed file or a commit. */
export type Subject = {
	text: string;
	project: string | null;
	section?: string;
	struck?: boolean;
	/** The session that it stands in, or its id. */
	session?: SessionSummary | string | null;
	/** Where that one's conversation opens, if not where the text came from. */
	opening?: Opening;
};

function saidHandler(app: App, {text, section, session: named, opening}: Subject): Handler | Hinted {
	const session = typeof named === 'string' ? app.journal.sessions({id: named, limit: 1})[0] : named;
	if (!session) return 'This stands in no session, so there is no conversation behind it.';
	const trace = (section === 'tasks_completed' && readCommit(text)?.title) || text;
	const read = () => readConversation(app, session, opening ?? {trace});
	// Where it can only say why there is none, or another key does the same, the footer has better to offer.
	return session.transcript && !opening?.hit ? read : hinted(undefined, read);
}

function entryHandlers(app: App, {text, project, section, struck}: Subject) {
	const kind = entryKinds.find(own => entrySections[own] === section);
	if (!kind || struck) {
		const reason = kind
			? `This ${kind} is withdrawn already.`
			: 'Move to a decision, convention, blocker or note first.';
		return {withdraw: reason, reword: reason};
	}
	const entry = {kind, text, project};
	const target = {project, place: sameProject(project, app.projectHere) ? app.place : undefined};
	const ask = (question: Omit<Question, 'onAnswer'>, change: (answer: string) => Change<unknown>) => () =>
		prompt(app, {...question, onAnswer: answer => app.write(change(answer))});
	return {
		withdraw: () => void app.write(withdrawEntry(entry)),
		reword: ask({title: bold(`Reword the ${kind}`), text}, answer => rewordEntry(entry, answer)),
		replace:
			kind === 'decision' &&
			ask({title: bold(`In place of ${quoted(text)}`), placeholder: 'what holds now, because…'}, answer =>
				addDecision(answer, target, entry),
			),
		promote:
			kind === 'decision' &&
			ask({title: line(bold('New convention'), dim(project ? ` in ${project}` : ' for all projects')), text}, answer =>
				addStandingEntry('convention', answer, target),
			),
	};
}

/** What can be done with a line, wherever it shows. */
export function lineActions(app: App, subject: Subject): Action[] {
	const {text, project, section} = subject;
	const commit = section === 'tasks_completed' ? readCommit(text) : null;
	const references = [
		...new Set([...(commit?.hash ? [commit.hash] : []), ...addressesIn(text).map(({address}) => address)]),
	];
	const copyReference = () => {
		if (references.length === 1) return app.copy(references[0] as string);
		pick(app, {title: 'Copy which?', choices: references.map(label => ({label, run: () => app.copy(label)}))});
	};
	const entry = entryHandlers(app, subject);
	const actions = bind('line', {
		open:
			section === 'files_modified'
				? hinted('open[ the file]', () => openChangedFile(app, project, text))
				: commit?.kind === 'commit' && hinted('show[ the commit]', () => showCommit(app, project, commit)),
		said: saidHandler(app, subject),
		...entry,
		copy: text !== '' && (() => app.copy(commit ? commitLabel(commit) : text)),
		copyReference: references.length > 0 && hinted(commit?.hash ? 'copy hash' : 'copy link', copyReference),
	});
	const usable = actions.filter(({handler}) => typeof handler !== 'string');
	const menu = () =>
		pick(app, {
			title: quoted(commit ? commitLabel(commit) : text),
			choices: usable.map(action => choiceOf(app, action)),
		});
	// Where letters are text, the menu is the way to the others.
	const hint = typeof entry.withdraw !== 'string' ? 'change[ it]' : app.top.field ? 'more' : undefined;
	return [...actions, ...bind('line', {menu: text !== '' && usable.length > 0 && hinted(hint, menu)})];
}
