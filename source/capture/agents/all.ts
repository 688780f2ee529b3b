import type {Agent} from './agent.js';
import {claude} from './claude.js';
import {codex} from './codex.js';
import {gemini} from './gemini.js';

export const agents: Agent[] = [claude, codex, gemini];

export const agentNamed = (name: string | null): Agent | undefined => agents.find(agent => agent.name === name);
