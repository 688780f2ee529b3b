import {parse} from 'smol-toml';
import {Refusal} from '../../model/errors.js';
import {fields, type Loose, text} from '../../transcripts/loose-json.js';
import type {Asker} from '../asker.js';
import {sideFile} from '../files.js';
import {fieldIn, headOf} from '../records.js';

function settingsIn(path: string): Loose {
	try {
		return parse(sideFile(path));
	} catch {
		throw new Refusal(`${path} is not valid TOML, so Codex's tools cannot be turned off; mend it.`);
	}
}

/** No one switch turns MCP servers off, and naming one that is not set up is an error. */
function withoutServers(settings: Loose): string[] {
	const servers = Object.keys(fields(settings.mcp_servers)).map(name => `${JSON.stringify(name)}={enabled=false}`);
	return servers.length > 0 ? [`mcp_servers={${servers.join(',')}}`] : [];
}

export const askerWith = (config: string): Asker => ({
	call: ({schemaFile, model}) => ({
		command: 'codex',
		args: [
			...['exec', '--ephemeral', '--skip-git-repo-check', '-s', 'read-only'],
			...['--disable', 'hooks', '--disable', 'shell_tool'],
			...[
				...['agents.enabled=false', 'features.apps=false', 'features.plugins=false', 'web_search="disabled"'],
				...['features.goals=false', 'features.view_image=false', 'features.image_generation=false'],
				...['notify=[]', ...withoutServers(settingsIn(config))],
			].flatMap(setting => ['-c', setting]),
			...(model ? ['--model', model] : []),
			...['--output-schema', schemaFile, '-'],
		],
	}),
	read: answer => ({answer}),
	isSameProvider({model, locator}) {
		const settings = settingsIn(config);
		const profile = fields(fields(settings.profiles)[text(settings.profile)]);
		const provider = text(profile.model_provider) || text(settings.model_provider) || 'openai';
		const path = locator();
		const then = path && fieldIn(headOf(path, 'model_provider'), 'model_provider');
		return then ? then === provider : provider === 'openai' && /^(?:gpt-\d|o\d|codex|$)/.test(model ?? '');
	},
});
