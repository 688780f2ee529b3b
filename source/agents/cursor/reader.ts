import {contentText, fields, type Loose, list, text} from '../../transcripts/loose-json.js';
import type {Sink} from '../../transcripts/sink.js';
import {noUsage} from '../../transcripts/usage.js';
import {Calls} from '../calls.js';
import {enclosed, type Reader} from '../records.js';
import {cursorTools} from './tools.js';

/** From `Monday, Aug 24, 2026, 3:01 PM (UTC-5)`, the only time that a transcript has. */
function timeIn(message: string): string | null {
	const stamp = /^\w+, (.{1,40}) \(UTC(?:([+-])(\d\d?)(?::(\d\d))?)?\)$/.exec(enclosed(message, 'timestamp') ?? '');
	const [, local, sign = '+', hours = '', minutes = '00'] = stamp ?? [];
	return local ? new Date(`${local.replace(/\s/g, ' ')} GMT${sign}${hours.padStart(2, '0')}${minutes}`).toJSON() : null;
}

/** A transcript holds no results, so what came of a call is not known. */
export function transcriptReader(sink: Sink): Reader {
	const calls = new Calls(sink, cursorTools());
	const readReply = (blocks: Loose[]) => {
		sink.tell({type: 'reply', text: contentText(blocks).replaceAll('[REDACTED]', '').trim()});
		for (const {type, name, input} of blocks) {
			const call = {name: text(name), input: typeof input === 'string' ? {input} : fields(input)};
			if (type === 'tool_use') calls.whole(call, {outcome: 'unknown', output: ''});
		}
	};
	return {
		read({role, type, message}) {
			const {content} = fields(message);
			const sent = role === 'user' ? contentText(content).trim() : '';
			sink.clock.tick(timeIn(sent));
			sink.tell({type: 'prompt', text: enclosed(sent, 'user_query') ?? (sent.startsWith('<') ? '' : sent)});
			if (role === 'assistant') readReply(typeof content === 'string' ? [{text: content}] : list(content));
			else if (type === 'turn_ended') sink.tell({type: 'stop'});
		},
		finish: () => sink.tell({type: 'usage', usage: noUsage, toolCalls: calls.count}),
	};
}
