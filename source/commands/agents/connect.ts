import type {ConnectableAgent} from '../../agents/agent.js';
import {connectableAgents} from '../../agents/all.js';
import {installedAgents, leftToDo, settingsFiles, valueOfSetting} from '../../connect/connect.js';
import {connections} from '../../connect/connections.js';
import {programPath} from '../../connect/hook-command.js';
import {keepFresh, memoryFile, memoryFiles, stopKeepingFresh} from '../../connect/memory.js';
import {type Edit, planEdit, type SettingsFile} from '../../connect/settings/file.js';
import {Refusal, wrongUsage} from '../../model/errors.js';
import {limits} from '../../model/limits.js';
import {markTold} from '../../store/conversations/notice.js';
import {readMachine, setMachine} from '../../store/machine.js';
import {fromHome} from '../../terminal/paths.js';
import {whatIsKept} from '../capture/keeping.js';
import {confirm} from '../frame/input.js';
import type {Invocation} from '../frame/invocation.js';
import type {Output} from '../frame/output.js';
import {agentWithMemory, memoryName, requireAgent} from './agent-name.js';

type Plan = {agent: ConnectableAgent; edits: Edit[]; leftToDo: string[]};

const planFor = (agent: ConnectableAgent, files: SettingsFile[], action: 'add' | 'remove'): Plan => {
	const edits = files.flatMap(file => planEdit(file, action) ?? []);
	return {agent, edits, leftToDo: action === 'add' && edits.length > 0 ? leftToDo(agent.setup) : []};
};

const chosenAgents = ({args: [typed]}: Invocation): ConnectableAgent[] =>
	typed === undefined ? installedAgents() : [requireAgent(typed, connectableAgents)];

const hasMemory = ({setup}: ConnectableAgent) => setup.memory !== undefined;

const editLines = (out: Output, {path, added, removed, backup}: Edit) => [
	out.paint(fromHome(path), 'bold') + (backup ? out.paint(` (copied to ${fromHome(backup)} first)`, 'dim') : ''),
	...removed.map(entry => out.paint(`  - ${entry}`, 'red')),
	...added.map(entry => out.paint(`  + ${entry}`, 'green')),
	...(added.length + removed.length === 0 ? ['  brought up to date'] : []),
	'',
];

const whatIsSaved = [
	'The hooks save each conversation, and those of the last two weeks in a folder',
	'where an agent starts. `ctx project ignore` stops that in a folder.',
];

const whatIsRecalled = [
	'At a prompt, an agent may be shown notes and words from earlier conversations in the',
	'project, also those that were said to another agent. --no-recall leaves that out.',
];

const whatIsDistilled = [
	'When a session of real work ends on this machine, its agent is asked for the notes:',
	`one call of up to 12,000 tokens on your account, at most ${limits.callsADay} a day. --no-distill ends that.`,
];

/** Undefined unless the flags change it. */
function newDistilling(call: Invocation): boolean | undefined {
	if (!call.has('distill') && !call.has('no-distill')) return undefined;
	if (call.has('distill') && call.has('no-distill')) throw wrongUsage('Give one of --distill and --no-distill.');
	const {distill, conversations} = readMachine(call.location().dir);
	if (call.has('distill') && conversations === 'off')
		throw new Refusal(
			'Conversations are not kept on this machine, so there would be nothing to distill; leave out --distill.',
		);
	return call.has('distill') === distill ? undefined : !distill;
}

/** A choice to go without stands until it is taken back. */
const recalls = (call: Invocation, agent: ConnectableAgent) =>
	call.has('recall') || !(call.has('no-recall') || connections([agent])[0]?.declinesRecall);

/** Shows the edits, asks, and makes them. All are planned by now, so one bad file has stopped them all. */
function carryOut(call: Invocation, plans: Plan[], state: 'connected' | 'disconnected', afterwards: () => void): void {
	const {out} = call;
	const dryRun = call.has('dry-run');
	const edits = plans.flatMap(plan => plan.edits);
	const shown = edits.flatMap(edit => editLines(out, edit));
	const addsHooks = state === 'connected' && plans.some(plan => plan.agent.setup.hooks && plan.edits.length > 0);
	if (addsHooks) shown.push(...whatIsSaved, ...whatIsKept(call.location().dir), '');
	if (addsHooks && plans.some(({agent}) => agent.setup.hooks && recalls(call, agent)))
		shown.push(...whatIsRecalled, '');
	const distill = newDistilling(call);
	if (distill) shown.push(...whatIsDistilled, '');
	if (!out.wantsJson) out.lines(shown);
	else if (!dryRun && !call.has('yes')) for (const line of shown) out.tell(line);
	if (!dryRun) {
		if (edits.length > 0 || distill) confirm('Make these changes?', call.has('yes'));
		for (const edit of edits) edit.apply();
		afterwards();
		if (distill !== undefined) {
			setMachine(call.location().dir, {distill});
			out.tell(`Distilling in the background is ${distill ? 'on' : 'off'}.`);
		}
		if (addsHooks) markTold(call.location().dir);
	}

	const json = plans.map(({agent, edits: own, leftToDo: steps}) => ({
		agent: agent.name,
		changed: !dryRun && own.length > 0,
		files: own.map(({path, added, removed, backup}) => ({path, added, removed, backup})),
		leftToDo: steps,
	}));
	const outcome = ({agent, edits: own, leftToDo: steps}: Plan) => {
		const {title} = agent;
		if (own.length === 0) return `${title} is already ${state}.`;
		return dryRun ? `${title} would be ${state}; nothing was changed.` : [`${title} is ${state}.`, ...steps].join(' ');
	};
	out.result(json, () => (plans.length > 0 ? plans.map(plan => out.paint(outcome(plan))) : ['No agent is connected.']));
}

function memoryOf(call: Invocation, {title, setup: {memory}}: ConnectableAgent): SettingsFile[] {
	if (!memory || !call.has('memory')) return [];
	const {override} = memory;
	if (valueOfSetting(override)) {
		throw new Refusal(
			`With ${override.key} in ${override.file()}, every project would read this one’s notes; leave out --memory.`,
		);
	}
	return [memoryFile(title, memory, call.journal(), call.place())];
}

export function connect(call: Invocation): void {
	const agents = chosenAgents(call);
	const names = connectableAgents.map(({name}) => name);
	if (agents.length === 0)
		throw new Refusal(
			`No agent’s settings were found; name one, as in \`ctx connect ${names[0]}\` (${names.join(', ')}).`,
		);
	if (call.has('memory') && !agents.some(hasMemory))
		throw wrongUsage(`--memory is for ${memoryName}; use \`ctx connect ${agentWithMemory?.name} --memory\`.`);
	if (call.has('recall') && call.has('no-recall')) throw wrongUsage('Give one of --recall and --no-recall.');
	const location = call.location();
	const memories = agents.map(agent => memoryOf(call, agent));
	const plans = agents.map((agent, index) =>
		planFor(
			agent,
			[...settingsFiles(agent, location, {recalls: recalls(call, agent)}), ...(memories[index] ?? [])],
			'add',
		),
	);
	carryOut(call, plans, 'connected', () => {
		for (const file of memories.flat()) keepFresh(location.dir, file);
	});
	if (!call.has('no-recall') && !agents.every(agent => recalls(call, agent)))
		call.out.tell('Recall stays out, as you chose before; --recall adds it.');
	for (const agent of agents.filter(one => one.setup.hooks?.dropsStartAfter && !recalls(call, one)))
		call.out.tell(`Without recall, ${agent.title} is not briefed after /clear.`);
	if (location.from === 'nearby')
		call.out.tell(`${location.dir} is used in its own folder only; add --dir to use one store everywhere.`);
	if (programPath().includes('_npx'))
		call.out.tell('npx may delete this copy of ctx; install it with `npm install -g`, and connect again.');
}

export function disconnect(call: Invocation): void {
	const agents = chosenAgents(call);
	const location = call.location();
	// A block that nothing keeps fresh would mislead the agent, so it goes with the hooks.
	const memory = ({setup}: ConnectableAgent) =>
		setup.memory ? memoryFiles(setup.memory, location.dir, call.place()) : [];
	const plans = agents.map(agent => planFor(agent, [...settingsFiles(agent, location), ...memory(agent)], 'remove'));
	carryOut(call, plans, 'disconnected', () => {
		if (agents.some(hasMemory)) stopKeepingFresh(location.dir);
		if (call.args.length === 0 && readMachine(location.dir).distill) setMachine(location.dir, {distill: false});
	});
}
