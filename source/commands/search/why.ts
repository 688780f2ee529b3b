import {sessionJson} from '../../formats/json.js';
import {fatesOf} from '../../git/session-fates.js';
import {commitLabel} from '../../model/commits.js';
import {wrongUsage} from '../../model/errors.js';
import {type Fate, fateLabel} from '../../model/fate.js';
import type {SearchHit} from '../../model/search.js';
import type {Session} from '../../model/session.js';
import {counted, oneLine, quoted} from '../../model/text.js';
import {wrapped} from '../../terminal/rows.js';
import {clipped} from '../../terminal/width.js';
import type {Command} from '../frame/command.js';
import type {Output} from '../frame/output.js';
import {passageOf} from './hit-lines.js';
import type {Origin} from './why-sessions.js';

const newestSessions = 20;
const shownPaths = 3;
const shownCommits = 3;
const shownPassages = 3;
/** Only the first sessions come with passages. */
const explainedSessions = 3;

type Answer = Origin & {session: Session; fate: Fate; passages: SearchHit[]};

/** A commit without a body only repeats its subject. */
const saysMore = ({said, text}: SearchHit) => said?.kind !== 'commit' || text.trim().includes('\n');

function answerLines(out: Output, {session, paths, commits, fate, passages}: Answer): string[] {
	const {id, date, project, title, items} = session;
	const facts = [out.paint(id, 'bold'), out.paint(date ?? 'undated', 'dim'), out.paint(project ?? '', 'cyan')];
	const more = paths.length > shownPaths ? ` and ${paths.length - shownPaths} more` : '';
	const matched = [paths.slice(0, shownPaths).join(', ') + more, ...commits.slice(0, shownCommits).map(commitLabel)];
	const decisions = items
		.filter(({section, noise}) => section === 'decisions' && !noise)
		.flatMap(({text, struck}) =>
			wrapped(oneLine(struck ? `${text} (withdrawn)` : text), out.columns - 5).map(
				(row, index) =>
					`  ${index === 0 ? out.paint('•', 'magenta') : ' '} ${struck ? out.paint(row, 'dim') : out.paint(row)}`,
			),
		);
	return [
		[...facts, out.paint(clipped(title, out.columns >> 1)), out.paint(fateLabel(fate), 'yellow')]
			.filter(Boolean)
			.join('  '),
		...matched.filter(Boolean).flatMap(text => out.hanging('  ', text, 'dim')),
		...decisions,
		...passages.flatMap(hit => passageOf(out, hit)),
	];
}

export const whyCommand: Command = {
	name: 'why',
	args: 'WHAT',
	summary: 'The sessions behind a path, FILE:LINE, commit or pull request, with their reasons',
	flags: {limit: {value: 'N', about: `How many sessions (default ${newestSessions})`}, all: {about: 'All of them'}},
	examples: ['ctx why src/webhooks/sender.ts:42', 'ctx why src/billing --all', 'ctx why 1a2b3c4', "ctx why '#94'"],
	async run(call) {
		const {out} = call;
		const [typed = ''] = call.args;
		if (typed.trim() === '') throw wrongUsage('The path is empty; give a file or a folder, or `.` for this one.');
		if (call.has('all') && call.has('limit')) throw wrongUsage('--all and --limit contradict each other; give one.');
		const limit = call.has('all') ? undefined : (call.count('limit') ?? newestSessions);
		const {originsOf} = await import('./why-sessions.js');
		const journal = call.journal();
		const {origins, commit, about, isPath, isByName} = originsOf(journal, call.place(), typed, call.scope(journal));
		const shown = origins.slice(0, limit);
		const fates = fatesOf(
			journal,
			call.place(),
			shown.map(({session}) => session),
		);
		const answers = shown.map((origin, index): Answer => {
			const {session, commits, made} = origin;
			const titles = commits.length > 0 ? commits.map(({title}) => title) : [commit?.subject];
			const passages =
				made && index < explainedSessions
					? journal
							.passages([about, ...titles].join('\n'), [session.id], {
								limit: shownPassages * 2,
								masked: call.has('as-agent'),
							})
							.filter(saysMore)
							.slice(0, shownPassages)
					: [];
			return call.masked({...origin, session: journal.session(session), fate: fates[index] as Fate, passages});
		});

		const named = commit && call.masked(`${commit.hash.slice(0, 7)} ${quoted(commit.subject)}`);
		if (isByName && answers.length > 0) out.tell(`There is no ${quoted(typed)} here; showing paths of that name.`);
		if (named && answers[0] && !origins.some(({made, commits}) => made && commits.length > 0))
			out.tell(
				`No session recorded ${named}; these ${answers[0].made ? 'did the work that led to it' : 'worked nearby'}.`,
			);
		out.list(answers, {
			json: () =>
				answers.map(({session, paths, commits, fate, passages}) => ({
					...sessionJson({...session, fate}),
					matchedFiles: paths,
					matchedCommits: commits,
					passages: passages.map(({said, text}) => ({...said, text})),
				})),
			row: ({session: {id, date, project, decisions}, paths, commits, made, passages}) => [
				id,
				date,
				project,
				(paths.length > 0 ? paths : commits.map(commitLabel)).join(', '),
				decisions.join('; '),
				...(made ? [passages.map(({said, text}) => `turn ${said?.turn}: ${oneLine(text)}`).join(' | ')] : []),
			],
			lines: () => answers.flatMap(answer => ['', ...answerLines(out, answer)]).slice(1),
			empty: `No session ${isPath ? 'changed' : 'recorded'} ${(!isPath && named) || quoted(typed)}; \`ctx search\` finds where it is mentioned.`,
		});
		if (origins.length > answers.length)
			out.tell(`And ${counted(origins.length - answers.length, 'older session')}; --all shows them.`);
	},
};
