import {dirname} from 'node:path';
import {errorCode, Refusal} from '../model/errors.js';
import {maskSecrets} from '../model/secrets/mask.js';
import {runGit} from '../system/git.js';
import {realFolder} from '../system/place.js';

const neverAsking = {
	GIT_TERMINAL_PROMPT: '0',
	GCM_INTERACTIVE: 'never',
	SSH_ASKPASS: 'false',
	SSH_ASKPASS_REQUIRE: 'force',
};

const settings = ['http.lowSpeedLimit=1', 'http.lowSpeedTime=60'];

/** Nobody is there to stop a connection that hangs. */
const unattendedMilliseconds = 300_000;

export const withoutCredentials = (text: string): string =>
	maskSecrets(text.replace(/\b(https?|ftps?):\/\/[^\s/]*@|\b([a-z+]+):\/\/[^\s/:]*:\S*@/gi, '$1$2://'));

type GitResult = {
	ok: boolean;
	output: Buffer;
	/** What git had to say, fit to be shown. */
	complaints: string[];
};

/** Runs git in one folder, whatever the environment and the user's hooks say. */
export class Git {
	constructor(
		readonly dir: string,
		/** Somebody is at a terminal, and may be asked for credentials. */
		private readonly isAttended = false,
	) {}

	try(args: string[], input?: Buffer | string): GitResult {
		const {status, stdout, stderr, error} = runGit(this.dir, args, {
			settings,
			env: {
				...(this.isAttended ? {} : neverAsking),
				// Were this repository damaged, git would go on with one above it, such as the user's dotfiles.
				GIT_CEILING_DIRECTORIES: dirname(realFolder(this.dir)),
			},
			input,
			timeout: this.isAttended ? undefined : unattendedMilliseconds,
		});
		if (errorCode(error) === 'ENOENT') throw new Refusal('Syncing needs git, which is not on the PATH; install it.');
		const said = errorCode(error) === 'ETIMEDOUT' ? 'no answer in five minutes' : String(stderr ?? error?.message);
		const complaints = withoutCredentials(said)
			.split(/[\r\n]+/)
			.map(line => line.replace(/^(?:fatal|error): /, '').trim())
			.filter(line => line !== '' && !/^hint:|askpass/.test(line));
		const lock = status === 0 ? undefined : /^(?!remote:).*Unable to create '(.+\.lock)': File exists/m.exec(said)?.[1];
		if (lock && /^(?:fetch|update-ref|fast-import|symbolic-ref)$/.test(args[0] ?? '')) {
			throw new Refusal(
				`Another git holds ${lock}, or was killed while it did; your notes are safe, so sync again in a minute.`,
			);
		}
		return {ok: status === 0, output: stdout ?? Buffer.alloc(0), complaints};
	}

	run(args: string[], input?: Buffer | string): Buffer {
		const {ok, output, complaints} = this.try(args, input);
		if (ok) return output;
		throw new Refusal(
			`git ${args[0]} failed in ${this.dir}; your notes are safe, so mend this and sync again.`,
			complaints,
		);
	}

	/** The answer to a question that may have none. */
	ask(args: string[]): string | null {
		const {ok, output} = this.try(args);
		return (ok && output.toString().trim()) || null;
	}
}
