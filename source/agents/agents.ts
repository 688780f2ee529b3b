import fs from 'node:fs';
import {homedir} from 'node:os';
import {join} from 'node:path';
import {agentRoots} from '../capture/roots.js';

export const agentNames = ['claude', 'codex', 'gemini'] as const;
export type AgentName = (typeof agentNames)[number];

/** Where an agent keeps its settings, and how they differ from the others'. */
export type Agent = {
	name: AgentName;
	title: string;
	root: string;
	hooksFile: string;
	serversFile: string;
	beforeCompaction: string;
	/** One second, in the unit of a hook's `timeout`. */
	second: number;
	/** The setting that turns all hooks off. */
	offSwitch: {file: string; key: string; value: boolean};
	/** What the user has to do after connecting. */
	leftToDo: string;
};

export function agentNamed(name: AgentName): Agent {
	const root = agentRoots[name]();
	if (name === 'claude') {
		const settings = join(root, 'settings.json');
		return {
			name,
			title: 'Claude Code',
			root,
			hooksFile: settings,
			serversFile: join(process.env.CLAUDE_CONFIG_DIR ? root : homedir(), '.claude.json'),
			beforeCompaction: 'PreCompact',
			second: 1,
			offSwitch: {file: settings, key: 'disableAllHooks', value: true},
			leftToDo: 'Start it anew; it asks before it first uses each ctx tool.',
		};
	}
	if (name === 'codex') {
		const config = join(root, 'config.toml');
		return {
			name,
			title: 'Codex',
			root,
			hooksFile: join(root, 'hooks.json'),
			serversFile: config,
			beforeCompaction: 'PreCompact',
			second: 1,
			offSwitch: {file: config, key: 'features.hooks', value: false},
			leftToDo: 'Start it anew, type /hooks and trust the three ctx hooks; until then it skips them.',
		};
	}
	const settings = join(root, 'settings.json');
	return {
		name,
		title: 'Gemini CLI',
		root,
		hooksFile: settings,
		serversFile: settings,
		beforeCompaction: 'PreCompress',
		second: 1000,
		offSwitch: {file: settings, key: 'hooksConfig.enabled', value: false},
		leftToDo: 'Start it anew; it uses the ctx tools only in folders that you have trusted.',
	};
}

export const installedAgents = (): Agent[] =>
	agentNames.map(agentNamed).filter(({root, serversFile}) => fs.existsSync(root) || fs.existsSync(serversFile));
