import {commandGroups} from './commands/all.js';
import {runCommandLine} from './commands/frame/run.js';
import {mainCommand} from './commands/interface.js';

export const main = (argv: string[]): Promise<number> => runCommandLine(argv, commandGroups, mainCommand);
