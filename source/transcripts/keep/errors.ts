import {splitPrivate} from '../../model/private.js';
import {printable} from '../../model/text.js';
import type {CommandResult} from '../sink.js';

const mostErrorLines = 5;
/** Tools say what went wrong first or last. */
const searchedEnd = 20_000;
const longestErrorLine = 2000;

/** How compilers, test runners and shells begin to complain. It counts even where a pipe has hidden the exit code. */
const complaint =
	/^\s*(?:\[[\w:-]+\] )?(?:(?:--- )?FAIL(?:ED)?\b|(?:[\w.]*(?:Error|Exception)|error|ERROR|fatal|FATAL|panic)(?:\[\w+\]| \w+\d+)?:|npm (?:ERR!|error)|E {3}|[✗✘✖×] |CONFLICT \(|! \[(?:remote )?rejected|make(?:\[\d+\])?: \*\*\*|thread '.*' panicked|\S+(?:\(\d+,\d+\)|:\d+:\d+)(?::| -) (?!warning|note)|(?:\S+: ){1,3}(?:command not found|No such file|Permission denied))/;
/** What every complaint holds, even between colour codes. */
const mayComplain =
	/FAIL|FATAL|ERR|Error|Exception|CONFLICT|(?:error|fatal|panic)(?:[:[\p{Cc}]| \w+\d)|npm.{1,12}error|E {3}|rejected|panicked|\*\*\*|:\d+:\d|\d,\d+\)|not found|No such|denied|[✗✘✖×]/u;
const trouble =
	/\b(?:errors?|erro|fail(?:ed|ure|s)?|falh(?:a|ou)|cannot|can't|could not|unable to|not found|no such|denied|refused|invalid|unknown|undefined|unexpected|expected|missing|timed out|timeout|exception|abort(?:ed|ing)|want)\b|^\s*\S+\.\w+:\d+: /i;
/** What agents put around the output, and lines that only count. */
const frame =
	/^\s*(?:$|(?:Error: )?Exit code|Chunk ID|Wall time|Process (?:exited|Group)|Original token|Total output|Output:$|Script (?:failed|completed)|exit status \d+$|FAIL$|(?:=== RUN|--- PASS|ok|PASS)\s|[✓✔]|\W*(?:\d+ )?(?:lines|characters) truncated|<\/?[a-z_-]+>)/i;
/** A line of a file, as a diff or a compiler quotes it. */
const quotedCode = /^(?:[+-](?!-)|\s*>? ?\d+ ?[|│→\t])/;
const injected = /<(system[-_]\w+|hook_context)>[\s\S]*?(?:<\/\1>|$)/g;
const refused =
	/^.{0,40}(?:user doesn't want to|(?:rejected|aborted|cancelled) by (?:the )?user|Permission (?:to use|for this))/i;

const endsOf = (text: string) =>
	text.length <= 2 * searchedEnd
		? text.split('\n')
		: [...text.slice(0, searchedEnd).split('\n').slice(0, -1), ...text.slice(-searchedEnd).split('\n').slice(1)];

/** The lines of a command's output that say what went wrong, not yet masked. Where it `printsFiles`, only sure ones. */
export function errorLines({outcome, output}: CommandResult, printsFiles: boolean): string[] {
	const hasFailed = outcome === 'failed';
	if (hasFailed && refused.test(output)) return ['[not run]'];
	if (!hasFailed && (printsFiles || !mayComplain.test(output))) return [];
	const open = output.includes('<') ? splitPrivate(output).open.replace(injected, '') : output;
	const all = endsOf(open)
		.filter(line => line.length <= longestErrorLine)
		.map(printable);
	if (!hasFailed && !all.some(line => complaint.test(line))) return [];
	const lines = all.filter(line => !frame.test(line) && !quotedCode.test(line));
	const sure = lines.filter(line => complaint.test(line));
	if (!hasFailed && sure.length === 0) return [];
	const likely = printsFiles ? [] : lines.filter(line => trouble.test(line));
	// Room is left for the causes, which follow the names of the tests that failed.
	const chosen = new Set(
		[...new Set([...sure.slice(0, 3), ...likely.slice(0, 3), ...sure, ...likely])].slice(0, mostErrorLines),
	);
	if (chosen.size > 0) return lines.filter(line => chosen.delete(line)).map(line => line.trim());
	// One word by itself may be the end of a key.
	const last = printsFiles ? undefined : lines.at(-1)?.trim();
	return [last?.includes(' ') && !last.startsWith('-----') ? last : '[failed]'];
}
