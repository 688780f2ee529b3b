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
	'(?:tarefa|pendencia|decis(?:ao|oe)|bloqueador|bloqueio|impedimento|erro|quest(?:ao|oe)|descoberta|divida|convenc(?:ao|oe)|arquivo|topico|projeto|sess(?:ao|oe)|alterac(?:ao|oe)|mudanca|problema|item|task|decision|blocker|error|question|finding|debt|convention|file|topic|project|session|change|issue)e?s?';
const qualities =
	'(?:(?:pendente|concluid[ao]|registrad[ao]|ativ[ao]|recente|tecnica|identificad[ao]|encontrad[ao]|modificad[ao]|alterad[ao]|resolvid[ao]|estabelecida|tomada|conhecid[ao]|nov[ao]|existente)s?|em aberto|ainda|foi|foram|de codigo|a (?:registrar|relatar|declarar)|atualmente|hoje|(?:no|ate o) momento|por (?:enquanto|ora)|ate agora|[nd]esta sessao|(?:in |for |during )?this session|pending|open|active|recent|technical|completed|recorded|modified|changed|known|new|code|identified|found|encountered|made|was|were|currently|today|outstanding|remaining|to (?:report|note|record)|yet|so far|(?:for|right) now|at (?:the moment|this time|present))';
// Qualities are replaced by a mark first: a pattern that held them in both places would take 30 ms to compile.
const quality = new RegExp(` ${qualities}(?![a-z])`, 'g');
const none = `^[(_*"]*(?:n/a|not applicable|nao se aplica|[—–-]|(?:nenhuma?|nada|none|nothing|nao (?:ha|houve)|(?:no|sem)(?= ))(?: ¤)?( ${things})?(?: ¤){0,3})[.)_*"]*`;
const remark = String.raw`( ?\([^()]*\)| [—–-] .+|(?<=\.[_*]{0,2}) [^\`]+)?[._*]*$`;
/** A remark that takes the "none" back, or that is the point of the line. */
const exception = /\b(?:but|except|however|though|although|mas|exceto|porem)\b/;
let placeholder: RegExp | undefined;

/** A whole line that only says there is nothing, and perhaps why: `Nenhuma tarefa pendente`, `None (docs only).` */
export function isPlaceholder(text: string): boolean {
	if (text.length > 200 || !/^[(_*"]*(?:n\/a|not |n[aã]o |nenhum|nada|none|nothing|no |sem |[—–-])/i.test(text))
		return false;
	placeholder ??= new RegExp(none + remark);
	const [whole, thing = '', why] = placeholder.exec(unaccented(text).replace(quality, ' ¤')) ?? [];
	if (whole === undefined || why === undefined) return whole !== undefined;
	// "No changes — the API is frozen" is a decision, and "No errors (after the retry)" a finding.
	return !/^\W*[—–-]/.test(text) && !exception.test(why) && !/change|erro|issue|mudanca|alterac|problema/.test(thing);
}

export const isNoise = (text: string): boolean => isPlaceholder(text) || anyToolOutput.test(text);

/** We write every task with a box, so only one without can be a placeholder. */
export const boxedLine = /^\W*\d*\W*\[.\]/;
