import fs from 'node:fs';
import {type Connection, connections} from '../../connect/connections.js';
import {lastHookFailure} from '../../connect/failures.js';
import {shellLine} from '../../connect/hook-command.js';
import {now} from '../../connect/now.js';
import {taskJson} from '../../formats/json.js';
import type {Place} from '../../model/config.js';
import {inScope} from '../../model/project.js';
import {likelyProjects, projectAt} from '../../model/project-at.js';
import {counted} from '../../model/text.js';
import {sizeOfConversations} from '../../store/conversations/folder.js';
import {readMachine} from '../../store/machine.js';
import {keptSummary} from '../capture/keeping.js';
import type {Command} from '../frame/command.js';
import {nowJson, nowLines} from './now-lines.js';
import {taskLines} from './tasks.js';

const shownTasks = 5;

function described({agent, title, store, missing, lacks}: Connection, dir: string): string {
	if (missing) return `${title} (${missing} is gone; run \`ctx connect ${agent}\`)`;
	const remarks = [
		...(store && store !== dir ? [`to ${store}`] : []),
		...(lacks.length > 0 ? [`lacks ${lacks.join(' and ')}; run \`ctx connect ${agent}\``] : []),
	];
	return remarks.length > 0 ? `${title} (${remarks.join('; ')})` : title;
}

/** `own` is the project that the folder's notes have gone to meanwhile, if any. */
function relinking(name: string, own: string | null, place: Place): string {
	const words = own
		? ['rename', own, name]
		: ['add', name, place.folder === place.checkout ? '.' : `${place.checkout}`];
	return `${name}; if so, run \`${shellLine(['ctx', 'project', ...words])}\``;
}

export const statusCommand: Command = {
	name: 'status',
	summary: 'Show the store, its counts and agents, what is under way and what is urgent',
	examples: ['ctx status'],
	async run(call) {
		const {out} = call;
		const {dir} = call.location();
		const journal = call.journal();
		const scope = call.scope(journal);
		const sessions = journal.countSessions({scope});
		const projects = journal.projects().filter(({name}) => inScope(name, scope)).length;
		const tasks = journal.countTasks(scope);
		const [last] = journal.sessions({scope, limit: 1}).map(call.masked);
		const urgent = journal.tasks({scope, limit: Math.min(shownTasks, tasks.urgent)}).map(call.masked);
		const project = call.projectHere(journal);
		const likely = call.has('as-agent') ? [] : likelyProjects(journal.config, call.place(), fs.existsSync).slice(0, 3);
		const own = projectAt(journal.config, call.place())?.by === 'new' ? null : project;
		const exists = fs.existsSync(dir);
		const agents = connections();
		// It may be another project's, and name its files.
		const failure = call.has('as-agent') ? null : lastHookFailure(dir);
		const pressing = now(journal, call.place(), scope);
		// A convention that nobody has accepted must not reach an agent.
		if (pressing && call.has('as-agent')) pressing.offers = pressing.offers.filter(({kind}) => kind === 'done');
		const current = pressing && call.masked(await nowJson(pressing));
		const keeping = readMachine(dir).conversations;
		// They are every project's.
		const kept = call.has('as-agent') ? null : sizeOfConversations(dir);
		const json = {
			store: dir,
			exists,
			language: journal.config.language,
			project,
			likelyProjects: likely,
			sessions,
			projects,
			openTasks: tasks.open,
			unconfirmedTasks: tasks.unconfirmed,
			lastSession: last?.id ?? null,
			now: current,
			urgentTasks: urgent.map(taskJson),
			agents: agents.map(({agent, store, missing, lacks}) => ({
				agent,
				store,
				missing,
				...(lacks.length > 0 && {lacks}),
			})),
			lastHookFailure: failure,
			conversations: {setting: keeping, ...kept},
		};
		const fact = (label: string, text: string | null | undefined) =>
			text ? [`${out.paint(label.padEnd(9), 'dim')} ${out.paint(text)}`] : [];
		const counts = [
			counted(sessions, 'session'),
			counted(projects, 'project'),
			counted(tasks.open, 'open task'),
			tasks.unconfirmed > 0 && `${tasks.unconfirmed} unconfirmed`,
		];
		out.result(json, () => [
			...fact('Store', exists ? dir : `${dir} (made by the first write)`),
			...fact('Holds', counts.filter(Boolean).join(', ')),
			...fact('Kept', kept && keptSummary(keeping, kept)),
			...fact('Here', project),
			...likely.flatMap(name => fact('May be', relinking(name, own, call.place()))),
			...fact(
				'Last',
				last && [last.id, last.date ?? 'undated', last.project, last.title || 'untitled'].filter(Boolean).join(' · '),
			),
			...fact('Agents', agents.map(agent => described(agent, dir)).join(', ') || 'none; `ctx connect` briefs yours'),
			...fact('Failed', failure && `${failure.hook}, ${failure.at.slice(0, 16)}: ${failure.message}`),
			...(current ? ['', ...nowLines(out, current)] : []),
			...(urgent.length > 0 ? ['', out.paint(`Urgent ${tasks.urgent}`, 'bold', 'red'), ...taskLines(out, urgent)] : []),
			...(sessions + tasks.open === 0
				? [
						'',
						'Nothing here yet: `ctx import` brings in your agents’ past conversations,',
						'`ctx new` writes a session, and `ctx demo` shows a full store.',
					]
				: []),
		]);
	},
};
