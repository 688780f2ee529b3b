import {mergeDrafts} from '../../changes/merge-drafts.js';
import {saveSession} from '../../changes/open-session.js';
import {draftFromText} from '../../formats/draft-text.js';
import {sessionJson} from '../../formats/json.js';
import {wrongUsage} from '../../model/errors.js';
import {isEmptyContent, newDraft, type Session, type SessionDraft} from '../../model/session.js';
import type {Priority} from '../../model/task.js';
import type {Written} from '../../store/store.js';
import {type Command, type Flag, globalFlag} from '../frame/command.js';
import {readInput} from '../frame/input.js';
import type {Invocation} from '../frame/invocation.js';
import type {Output} from '../frame/output.js';
import {hasScreen, showInterface} from '../interface.js';

const repeated = (value: string, about: string): Flag => ({value, about, repeats: true});

const contentFlags = {
	topic: repeated('TEXT', 'What the session was about'),
	decision: repeated('TEXT', 'What was decided, and why'),
	done: repeated('TEXT', 'A finished task'),
	task: repeated('TEXT', 'A pending task'),
	'task-high': repeated('TEXT', 'A pending task of high priority'),
	'task-low': repeated('TEXT', 'A pending task of low priority'),
	file: repeated('PATH', 'A file that was changed'),
	finding: repeated('TEXT', 'Something learned'),
	error: repeated('TEXT', 'An error that was fixed'),
	question: repeated('TEXT', 'An open question'),
	debt: repeated('TEXT', 'Technical debt'),
};

function draftFromFlags(call: Invocation): SessionDraft {
	const tasks = (flag: string, priority: Priority | null) =>
		call.texts(flag).map(text => ({text, priority, state: 'open' as const}));
	return newDraft({
		topics: call.texts('topic'),
		decisions: call.texts('decision'),
		completed: call.texts('done'),
		pending: [...tasks('task-high', 'high'), ...tasks('task', null), ...tasks('task-low', 'low')],
		files: call.texts('file').map(path => ({path, action: 'edit'})),
		findings: call.texts('finding'),
		errors: call.texts('error'),
		questions: call.texts('question'),
		debt: call.texts('debt'),
		slug: call.text('slug') ?? null,
		durationMinutes: call.count('duration', 0) ?? null,
		model: call.text('model') ?? null,
		date: call.date('date') ?? null,
	});
}

export function printSaved(out: Output, {summary, value, regenerated}: Written<Session>): void {
	const derived = regenerated.length > 0 ? [out.paint(`Updated ${regenerated.join(', ')}`, 'dim')] : [];
	out.result(sessionJson(value), () => [
		`${summary}${value.project ? ` in ${value.project}` : ''}: ${value.path}`,
		...derived,
	]);
}

async function runForm(call: Invocation, details: SessionDraft): Promise<void> {
	if (!hasScreen() || call.has('as-agent')) {
		throw wrongUsage(
			'The form needs a terminal; without one, give the session with --topic, --decision and the like, or --from.',
		);
	}
	const project = call.has('global') ? null : call.text('project');
	const scope = project === undefined ? undefined : {project};
	const {saved, hasDraft} = await showInterface(call, {
		show: 'form',
		store: call.store(),
		place: call.place(),
		scope,
		details: {...details, project},
	});
	if (saved) printSaved(call.out, call.told(saved));
	else call.out.tell(hasDraft ? 'Kept as a draft; `ctx new` opens it again.' : 'Nothing was saved.');
}

export const newCommand: Command = {
	name: 'new',
	summary: 'Write a session: in the guided form, or from flags or a file',
	flags: {
		...contentFlags,
		slug: {value: 'TEXT', about: 'A short name'},
		duration: {value: 'MINUTES', about: 'How long it took'},
		model: {value: 'NAME', about: 'The model that did the work'},
		date: {value: 'DATE', about: 'Its day, if not today'},
		from: {value: 'FILE', about: 'Read it from Markdown or JSON; - is standard input'},
		...globalFlag,
	},
	examples: [
		'ctx new',
		'ctx new --topic "Webhook retries" --decision "Retry 5 times, then park" --task-high "Add the alert"',
		'ctx show last --json | ctx new --from -',
	],
	run(call) {
		const typed = draftFromFlags(call);
		const from = call.text('from');
		if (from === undefined && isEmptyContent(typed)) return runForm(call, typed);
		const draft =
			from === undefined
				? typed
				: mergeDrafts(draftFromText(readInput(from), from === '-' ? 'Standard input' : from), typed);
		const isAssigned = call.has('project') || call.has('global') || call.has('as-agent');
		printSaved(
			call.out,
			call.write(work => saveSession(isAssigned ? {...draft, project: null} : draft, call.target(work.journal))(work)),
		);
	},
};
