import {commandGroups, mainCommand} from './commands/all.js';
import {runCommandLine} from './commands/frame/run.js';

export const main = (argv: string[]): Promise<number> => runCommandLine(argv, commandGroups, mainCommand);
