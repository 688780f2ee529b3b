import type {Command} from '../frame/command.js';

export const sharingCommands: Command[] = [];
