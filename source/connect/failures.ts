import {join} from 'node:path';
import {localPath} from '../formats/local-files.js';
import {errorMessage} from '../model/errors.js';
import {maskSecrets} from '../model/secrets/mask.js';
import {oneLine, shorten} from '../model/text.js';
import {addDays, localStamp} from '../model/time.js';
import {attempt, readBytes, replaceFile} from '../system/files.js';

// A hook must not disturb the agent, so what goes wrong in one is written down for `status` and `doctor`.

type HookFailure = {
	/** A wall-clock stamp. */
	at: string;
	/** Such as `hook end (codex)`. */
	hook: string;
	message: string;
};

const keptFailures = 50;
const keptDays = 14;

export const hookLog = (dir: string): string => join(dir, localPath('hookLog'));

/** Those of the last two weeks, oldest first. */
export function hookFailures(dir: string, now = new Date()): HookFailure[] {
	let log = '';
	attempt(() => {
		log = readBytes(hookLog(dir))?.toString() ?? '';
	});
	const oldest = addDays(localStamp(now), -keptDays);
	return [...log.matchAll(/^(\d{4}-\d\d-\d\d [\d:]{8})\t(.*?)\t(.*)$/gm)]
		.map(([, at = '', hook = '', message = '']) => ({at, hook: oneLine(hook), message: oneLine(message)}))
		.filter(({at}) => at >= oldest);
}

export const lastHookFailure = (dir: string): HookFailure | null => hookFailures(dir).at(-1) ?? null;

/** False if not even the log can be written. */
export function logHookFailure(dir: string, hook: string, error: unknown): boolean {
	const message = shorten(maskSecrets(oneLine(errorMessage(error))), 500);
	const failures = [...hookFailures(dir), {at: localStamp(new Date()), hook, message}].slice(-keptFailures);
	const log = failures.map(failure => `${failure.at}\t${failure.hook}\t${failure.message}\n`).join('');
	return attempt(() => replaceFile(hookLog(dir), log, {durable: false}));
}
