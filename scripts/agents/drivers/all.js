// A driver says how one real agent is installed, pointed at the stand-in and operated. It knows nothing of ctx.
//   settings(folders)  its files before ctx is connected, by their path in the home; `folders` are to be trusted
//   ready, dialogs     what its screen shows when it takes a prompt, and the keys that get past what comes before
//   ctxTool, write     how its model calls a tool of ctx's, and writes a file
//   toolsWhenAsked     the tools that it still offers when it distills; it answers through `answerTool`, if it has one
import {claude} from './claude.js';
import {codex} from './codex.js';
import {copilot} from './copilot.js';
import {gemini} from './gemini.js';
import {opencode, opencode2} from './opencode.js';
import {pi} from './pi.js';

export const drivers = {claude, codex, gemini, copilot, opencode, opencode2, pi};
