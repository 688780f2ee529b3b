import {unaccented} from '../../model/text.js';

// What the Python tool took for conversation. Each pattern is narrow: when in doubt, a line is not noise.

const toolOutput = [
	// A numbered line of a file or of grep
	/^\d{1,6}(?:\t|→|:\s{2,}|: ?(?:["'`#/{}<|]|[-*] |(?:import|export|const|def|class|return|from) ))/,
	// A tag that an agent injects
	/^<\/?(?:(?:local-)?command-[a-z]+|system-reminder|task-[a-z]+|bash-[a-z]+|tool_use_error|ide_[a-z_]+|persisted-output|environment_context|[A-Z]+(?:_[A-Z]+)+)>/,
	/^(?:Error: )?Exit code:? \d+$/,
	/^(?:(?:Created|Completed) )?At: \d{4}-\d\d-\d\dT[\d:.+Z-]+$/,
	/^(?:\(?\w+ (?:completed|ran) )?with no output\)$/,
	/^The file (?:\/|[A-Za-z]:\\)\S*(?: has been (?:updated|created).*)?$/,
	/^(?:Todos have been modified successfully|File created successfully at:|Base directory for this skill:)/,
	/^(?:\[Request interrupted by user|Caveat: The messages below were generated|This session is being continued from a previous)/,
	/^(?:The USER performed the following action:|The following changes were made by the USER to:|Comments on artifact URI:|successfully\.$)/,
	/^(?:No (?:files|matches) found|Found \d+ files?|The user doesn't want to proceed with this tool use.*)$/,
	/^(?:Task #\d+ created successfully:|Updated task #\d+ (?:status|owner|subject|description)|Launching skill: \S+$|File does not exist\.?$)/,
	/^(?:[dl-](?:[r-][w-][xst-]){3}[@+.]? +\d+ |executing cascade step: [A-Z_]+:|(?:File Path: `file:|Total (?:Lines|Bytes): \d+$))/,
];
/** It also read its own files back, and took their lines for new ones. */
const quotedFromItself = String.raw`(?:- |\[session-[\w-]{1,60}\] ){0,6}`;
const anyToolOutput = new RegExp(`^${quotedFromItself}(?:${toolOutput.map(({source}) => source.slice(1)).join('|')})`);

const things =
	'(?:tarefa|pendencia|decis(?:ao|oe)|bloqueador|bloqueio|erro|quest(?:ao|oe)|descoberta|divida|convenc(?:ao|oe)|arquivo|topico|projeto|sess(?:ao|oe)|item|task|decision|blocker|error|question|finding|debt|convention|file|topic|project|session)e?s?';
const qualities =
	'(?:(?:pendente|concluid[ao]|registrad[ao]|ativ[ao]|recente|tecnica|identificad[ao]|encontrad[ao]|modificad[ao]|resolvid[ao]|estabelecida|tomada)s?|em aberto|ainda|no momento|[nd]esta sessao|(?:in )?this session|pending|open|active|recent|technical|completed|recorded|modified|yet|so far|at the moment)';
const placeholder = `^[(_*"]*(?:n/a|[—–-]|(?:nenhuma?|nada|none|nothing|(?:no|sem)(?= ))(?: ${qualities})?(?: ${things})?(?: ${qualities}){0,2})[.)_*"]*$`;
let placeholderPattern: RegExp | undefined;

/** A whole line that only says there is nothing: `Nenhuma tarefa pendente`, `None`. */
function isPlaceholder(text: string): boolean {
	if (text.length > 70 || !/^[(_*"]*(?:n[eao/]|sem|[—–-])/i.test(text)) return false;
	placeholderPattern ??= new RegExp(placeholder);
	return placeholderPattern.test(unaccented(text));
}

export const isNoise = (text: string): boolean => isPlaceholder(text) || anyToolOutput.test(text);
