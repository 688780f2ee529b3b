import {vi} from 'vitest';
import {readCapture, saveTranscript} from '../../source/capture/index.js';
import {sandbox} from '../helpers/sandbox.js';
import {Claude, Codex, Gemini} from './transcripts.js';

const lineFields = ['topics', 'decisions', 'completed', 'pending', 'findings', 'errors', 'questions', 'debt'];

/** The sections that have lines, as plain texts. */
export const linesOf = content =>
	Object.fromEntries(
		lineFields
			.filter(field => content[field].length > 0)
			.map(field => [field, content[field].map(line => line.text ?? line)]),
	);

export const captured = transcript => readCapture(transcript.write());

/** A sandbox whose home is this process's too, with agents that write their transcripts there. */
export function desk() {
	const box = sandbox();
	vi.stubEnv('HOME', box.home);
	vi.stubEnv('USERPROFILE', box.home);
	const store = box.open();
	return {
		...box,
		store,
		claude: (cwd = box.cwd, start?) => new Claude(box.home, cwd, start),
		codex: (cwd = box.cwd, start?) => new Codex(box.home, cwd, start),
		gemini: (cwd = box.cwd, start?) => new Gemini(box.home, cwd, start),
		save: (transcript, options = {}) => saveTranscript(store, transcript.write(), options)?.value ?? null,
		sessions: () => store.read().sessions({}),
	};
}
