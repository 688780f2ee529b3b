import {searchJson} from '../../formats/json.js';
import type {Command} from '../frame/command.js';

export const searchCommands: Command[] = [
	{
		name: 'search',
		args: 'WORD…',
		summary: 'Search everything, best hits first',
		takesDashedWords: true,
		flags: {limit: {value: 'N', about: 'How many hits (default 20)'}},
		examples: ['ctx search webhook retry'],
		run(call) {
			const journal = call.journal();
			const result = journal.search(call.args.join(' '), {scope: call.scope(journal), limit: call.count('limit')});
			call.out.result(searchJson(result), () => result.hits.map(({session, text}) => `${session}\t${text}`));
		},
	},
];
