import type {Agent} from '../agents/agent.js';
import {agentNamed, agents, agentTitle} from '../agents/all.js';
import {knownFolders, sourceWithId} from '../capture/find.js';
import {Refusal} from '../model/errors.js';
import type {Journal} from '../model/journal.js';
import type {SessionHeader} from '../model/session.js';
import type {Model} from './call.js';

export const askableAgents = agents.filter(({asker}) => asker);

export type ModelChoice = {agent?: Agent; name?: string};

/** `newcomer` says who would see the words for the first time, as a sentence. The person must agree to that. */
export type Chosen = Model & {newcomer: string | null};

/** The agent that held the conversation, unless another is named. */
export async function modelFor(journal: Journal, session: SessionHeader, choice: ModelChoice = {}): Promise<Chosen> {
	const holder = agentNamed(session.agent);
	const agent = choice.agent ?? holder;
	const heldBy = agentTitle(session.agent ?? 'its agent');
	if (!agent?.asker) {
		const names = askableAgents.map(({name}) => name).join(', ');
		throw new Refusal(`ctx cannot put a question to ${heldBy}; name another with \`ctx distill --with\`: ${names}.`);
	}
	const asker = await agent.asker();
	const locator = () => sourceWithId(agent, session.transcript ?? '', knownFolders(journal.config))?.locator;
	const held = agent === holder ? {model: session.model, locator} : undefined;
	let newcomer = null;
	if (!held) newcomer = `${agent.title} and its provider would see what was said to ${heldBy}.`;
	else if (!asker.isSameProvider(held, choice.name))
		newcomer = `${agent.title} may now use another provider than it did${session.model ? ` for ${session.model}` : ''}, who would see what was said.`;
	return {title: agent.title, asker, name: choice.name, held, newcomer};
}
