import type {Command} from '../frame/command.js';
import {searchCommand} from './search.js';
import {whyCommand} from './why.js';

export const searchCommands: Command[] = [searchCommand, whyCommand];
