import {fields, text} from '../../transcripts/loose-json.js';
import type {Asker} from '../asker.js';
import {providersOf, type Served} from '../providers.js';
import {eachRecord} from '../records.js';

const {chosen, isSameProvider} = providersOf(path => {
	let served: Served | undefined;
	eachRecord(path, ({message}) => {
		const {provider, model} = fields(message);
		if (provider && model) served = {provider: text(provider), model: text(model)};
		return true;
	});
	return served;
});

const leftOut = ['session', 'tools', 'extensions', 'mcp', 'skills', 'prompt-templates', 'context-files'];

export const asker: Asker = {
	call(question) {
		const {provider, model} = chosen(question);
		return {
			command: 'pi',
			args: [
				...['--print', ...leftOut.map(feature => `--no-${feature}`)],
				...(provider ? ['--provider', provider] : []),
				...(model ? ['--model', model] : []),
			],
		};
	},
	read: answer => ({answer}),
	isSameProvider,
};
