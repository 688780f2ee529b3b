import type {Command} from '../frame/command.js';

export const doctorCommands: Command[] = [
	{
		name: 'doctor',
		summary: 'Say what is wrong or odd in the store, by file and line',
		flags: {
			fix: {about: 'Mend what is safe to mend, as one write that `ctx undo` takes back'},
			all: {about: 'List every oddity, not only the first few of each kind'},
		},
		isForPeople: true,
		examples: ['ctx doctor', 'ctx doctor --fix'],
		run: async call => (await import('./run.js')).runDoctor(call),
	},
];
