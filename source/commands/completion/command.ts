import {agentScope} from '../../connect/briefing.js';
import {wrongUsage} from '../../model/errors.js';
import type {Journal} from '../../model/journal.js';
import {inScope, type Scope} from '../../model/project.js';
import {maskSecrets} from '../../model/secrets/mask.js';
import {oneLine, quoted, shorten} from '../../model/text.js';
import {locateStore} from '../../store/locate.js';
import {Store} from '../../store/store.js';
import type {Command, CommandGroup} from '../frame/command.js';
import {type Invocation, workingFolder} from '../frame/invocation.js';
import type {Shell} from './scripts.js';

const describedCharacters = 70;

const narrowed = (journal: Journal, scope: Scope): Journal => ({
	...journal,
	tasks: filter => journal.tasks({...filter, scope}),
	sessions: filter => journal.sessions({...filter, scope}),
	projects: () => journal.projects().filter(({name}) => inScope(name, scope)),
});

async function printCandidates(call: Invocation, shell: Shell, typed: string, groups: CommandGroup[]): Promise<void> {
	const {complete} = await import('./candidates.js');
	const {quotedForBash, readLine} = await import('./line.js');
	const line = readLine(typed);
	const open = (dir: string | undefined) => {
		const journal = new Store(locateStore(dir ?? call.text('dir'), workingFolder()).dir).read();
		const isAgents = call.has('as-agent') || line.words.includes('--as-agent');
		return isAgents ? narrowed(journal, agentScope(journal, call.place())) : journal;
	};
	const commands = groups.flatMap(group => group.commands);
	const {prefix, candidates} = complete(line, commands, open);
	call.out.result(candidates, () => {
		if (candidates === 'files') return [candidates];
		return candidates.map(({value, about}) => {
			const description = shorten(maskSecrets(oneLine(about)), describedCharacters).replaceAll('\t', ' ');
			return `${call.out.paint(shell === 'bash' ? quotedForBash(prefix + value, line) : value)}\t${description}`;
		});
	});
}

export const completionCommand: Command = {
	name: 'completion',
	args: 'bash|zsh|fish',
	summary: 'Print the script that completes commands, flags, projects and ids',
	flags: {line: {value: 'TEXT', about: 'Print what may follow this command line, as the script does at each Tab'}},
	examples: ['eval "$(ctx completion bash)"', 'ctx completion fish > ~/.config/fish/completions/ctx.fish'],
	async run(call, groups) {
		const {scriptFor, shells} = await import('./scripts.js');
		const shell = shells.find(name => name === call.args[0]);
		if (!shell) throw wrongUsage(`There is no completion for ${quoted(call.args[0] ?? '')}; use bash, zsh or fish.`);
		const line = call.text('line');
		if (line !== undefined) return printCandidates(call, shell, line, groups);
		call.out.result({shell, script: scriptFor(shell)}, () => [scriptFor(shell)]);
	},
};
