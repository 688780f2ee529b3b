import {sessionJson} from '../../formats/json.js';
import {wrongUsage} from '../../model/errors.js';
import type {Session} from '../../model/session.js';
import {counted, oneLine, quoted} from '../../model/text.js';
import {wrapped} from '../../terminal/rows.js';
import {clipped} from '../../terminal/width.js';
import type {Command} from '../frame/command.js';
import type {Output} from '../frame/output.js';
import {sessionsChanging} from './changed-paths.js';

const newestSessions = 20;
const shownPaths = 3;

type Answer = {session: Session; paths: string[]};

function answerLines(out: Output, {session, paths}: Answer): string[] {
	const {id, date, project, title, items} = session;
	const facts = [out.paint(id, 'bold'), out.paint(date ?? 'undated', 'dim'), out.paint(project ?? '', 'cyan')];
	const more = paths.length > shownPaths ? ` and ${paths.length - shownPaths} more` : '';
	const decisions = items
		.filter(({section, noise}) => section === 'decisions' && !noise)
		.flatMap(({text, struck}) =>
			wrapped(oneLine(struck ? `${text} (withdrawn)` : text), out.columns - 5).map(
				(row, index) =>
					`  ${index === 0 ? out.paint('•', 'magenta') : ' '} ${struck ? out.paint(row, 'dim') : out.paint(row)}`,
			),
		);
	return [
		[...facts, out.paint(clipped(title, out.columns >> 1))].filter(Boolean).join('  '),
		`  ${out.paint(paths.slice(0, shownPaths).join(', ') + more, 'dim')}`,
		...decisions,
	];
}

export const whyCommand: Command = {
	name: 'why',
	args: 'PATH',
	summary: 'The sessions that changed a file or folder, with their decisions',
	flags: {limit: {value: 'N', about: `How many sessions (default ${newestSessions})`}, all: {about: 'All of them'}},
	examples: ['ctx why src/webhooks/sender.ts', 'ctx why src/billing --all'],
	run(call) {
		const {out} = call;
		const [typed = ''] = call.args;
		if (typed.trim() === '') throw wrongUsage('The path is empty; give a file or a folder, or `.` for this one.');
		if (call.has('all') && call.has('limit')) throw wrongUsage('--all and --limit contradict each other; give one.');
		const limit = call.has('all') ? undefined : (call.count('limit') ?? newestSessions);
		const journal = call.journal();
		const {touches, isByName} = sessionsChanging(journal, typed, call.place(), call.scope(journal));
		const answers = touches
			.slice(0, limit)
			.map(({session, paths}): Answer => call.masked({session: journal.session(session), paths}));
		if (isByName && answers.length > 0) out.tell(`There is no ${quoted(typed)} here; showing paths of that name.`);
		out.list(answers, {
			json: () => answers.map(({session, paths}) => ({...sessionJson(session), matchedFiles: paths})),
			row: ({session: {id, date, project, decisions}, paths}) => [
				id,
				date,
				project,
				paths.join(', '),
				decisions.join('; '),
			],
			lines: () => answers.flatMap(answer => ['', ...answerLines(out, answer)]).slice(1),
			empty: `No session changed ${quoted(typed)}; \`ctx search\` finds where it is mentioned.`,
		});
		if (touches.length > answers.length)
			out.tell(`And ${counted(touches.length - answers.length, 'older session')}; --all shows them.`);
	},
};
