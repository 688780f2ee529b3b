export const agentNames = ['claude', 'codex', 'gemini'] as const;
export type AgentName = (typeof agentNames)[number];

const titles: Record<AgentName, string> = {claude: 'Claude Code', codex: 'Codex', gemini: 'Gemini CLI'};

/** A session may name an agent that ctx does not know, which then goes by that name. */
export const agentTitle = (name: string): string => (Object.hasOwn(titles, name) ? titles[name as AgentName] : name);
