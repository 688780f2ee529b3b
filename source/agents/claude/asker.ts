import {list, parsed, text} from '../../transcripts/loose-json.js';
import type {Asker} from '../asker.js';

export const asker: Asker = {
	call: ({schema, model}) => ({
		command: 'claude',
		// `--bare` would skip the person's sign-in.
		args: [
			...['-p', '--safe-mode', '--tools', '', '--strict-mcp-config', '--no-session-persistence'],
			...['--output-format', 'json', '--json-schema', schema],
			...(model ? ['--model', model] : []),
		],
		env: {
			// With this it takes itself for nested in the conversation whose hook started ctx.
			CLAUDECODE: undefined,
			// Or it tries a key that is refused for minutes.
			CLAUDE_CODE_MAX_RETRIES: process.env.CLAUDE_CODE_MAX_RETRIES ?? '3',
		},
	}),
	read(output) {
		// With the `verbose` setting it prints every message, and the result last.
		const json = parsed(output);
		const {is_error, structured_output, result, subtype} = list(json).at(-1) ?? json;
		if (is_error) return {failure: text(result) || text(subtype)};
		return {answer: structured_output ? JSON.stringify(structured_output) : text(result)};
	},
	// Another maker's model was reached through settings that may not hold here.
	isSameProvider: ({model}) => model === null || /claude|anthropic|opus|sonnet|haiku/i.test(model),
};
