import {refuseOff} from '../../capture/off.js';
import {buildBriefing, defaultBudget, smallestBudget} from '../../formats/briefing/briefing.js';
import {withFates} from '../../git/session-fates.js';
import {wrongUsage} from '../../model/errors.js';
import type {Command} from '../frame/command.js';

export const loadCommand: Command = {
	name: 'load',
	aliases: ['briefing'],
	summary: 'Print the briefing for this folder’s project (also `ctx briefing`)',
	flags: {
		budget: {value: 'CHARS', about: `The most that it may take (default ${defaultBudget})`},
		all: {about: 'Cover every project'},
	},
	examples: ['ctx load', 'ctx load --project ledger --budget 2000'],
	run(call) {
		if (call.has('all') && (call.has('project') || call.has('as-agent')))
			throw wrongUsage('--all covers every project; leave out --project and --as-agent.');
		if (call.has('as-agent')) refuseOff();
		const budget = call.count('budget', smallestBudget);
		const journal = call.journal();
		const here = call.projectHere(journal);
		const project = call.scope(journal)?.project ?? here;
		const scope = call.has('all') ? undefined : {project, withShared: true};
		const branch = scope && project === here ? call.place().branch : null;
		const {text, leftOut} = withFates(journal, call.place(), fates =>
			buildBriefing(journal, {scope, budget, branch, fates}),
		);
		const json = {
			project: scope?.project ?? null,
			text,
			budget: budget ?? defaultBudget,
			leftOut: leftOut.map(({what, count}) => ({what, count})),
		};
		call.out.result(json, () => (text ? [text] : []));
		if (call.out.wantsJson) return;
		const hasOthers = scope?.project === null && call.out.isTerminal && journal.projects().length > 0;
		if (hasOthers)
			call.out.tell(
				'This folder is in no project; `ctx load --project NAME` briefs on one, and `ctx load --all` on all.',
			);
		else if (!text)
			call.out.tell(
				`Nothing is recorded${scope?.project ? ` for ${scope.project}` : ''} yet; \`ctx import\` brings in past conversations, and \`ctx new\` writes a session.`,
			);
	},
};
