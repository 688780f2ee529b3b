import {type Command, yesFlag} from '../frame/command.js';

export const captureCommands: Command[] = [
	{
		name: 'save',
		summary: 'Save this folder’s newest agent transcript, without questions',
		flags: {
			session: {value: 'FILE', about: 'Save this transcript instead, however slight'},
			'dry-run': {about: 'Print the session, and write nothing'},
		},
		examples: ['ctx save', 'ctx save --dry-run', 'ctx save --session rollout.jsonl --project ledger'],
		run: async call => (await import('./save.js')).save(call),
	},
	{
		name: 'import',
		summary: 'Save the backlog of agent transcripts',
		flags: {
			since: {value: 'DATE', about: 'Only transcripts written to on this day or later'},
			'dry-run': {about: 'List the folders, and write nothing'},
			...yesFlag,
		},
		examples: ['ctx import', 'ctx import --dry-run', 'ctx import --since 2w --yes'],
		run: async call => (await import('./import.js')).importBacklog(call),
	},
	{
		name: 'resume',
		args: 'ID',
		summary: 'Reopen a session in its agent',
		flags: {'dry-run': {about: 'Print the command and its folder, and start nothing'}},
		examples: ['ctx resume last', 'ctx resume 42'],
		run: async call => (await import('./resume.js')).resume(call),
	},
];
