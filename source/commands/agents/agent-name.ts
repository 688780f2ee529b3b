import {type AgentName, agentNames} from '../../model/agent.js';
import {didYouMean} from '../../model/edit-distance.js';
import {wrongUsage} from '../../model/errors.js';
import {quoted} from '../../model/text.js';

export function requireAgent(typed: string): AgentName {
	const name = agentNames.find(known => known === typed.toLowerCase().replace(/-(?:code|cli)$/, ''));
	if (name) return name;
	const wayOut = didYouMean(typed, [...agentNames]) ?? `use ${agentNames.join(', ')}.`;
	throw wrongUsage(`${quoted(typed)} is not an agent that ctx knows; ${wayOut}`);
}
