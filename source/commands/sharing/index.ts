import {completionCommand} from '../completion/command.js';
import type {Command} from '../frame/command.js';
import {reportCommand} from './report.js';
import {syncCommand} from './sync.js';

export const sharingCommands: Command[] = [syncCommand, reportCommand, completionCommand];
