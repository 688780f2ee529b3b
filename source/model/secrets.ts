export const secretMask = '[redacted]';

const looksMadeUp = /^(?:\$(?![a-z]+[A-Z]\w*\d)|[<{%*[(]|process\.env|os\.|env[.(]|x{4}|your[-_]|\.{3}|…)/i;
const isPlainCode = /^(?:[a-z]+(?:[A-Z_.-][a-zA-Z]+)*|[A-Z][a-z]+|[A-Z]+(?:_[A-Z]+)+|\d{1,5})(?:\(.*)?[.,;:!?)]*$/;
const isPath = /^(?:~|\.{1,2})?\/[\w.-]+(?:\/[\w.-]*)+$/;

/** Names and paths have words in them, and hashes have one case; a key jumps between cases and digits all the way. */
function looksRandom(value: string): boolean {
	const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
	return /[g-z]/.test(value) && /[A-Z]/.test(value) && /\d/.test(value) && runs.length > value.length / 3;
}

const secretName =
	'(?:pass(?:word|wd|phrase)|pwd|senha|segredo|chave d[ae] api|secret|token|(?:api|access|secret|private|account|auth|signing|encryption)[ _-]?key|credentials?)';

/** What leads from the name to the value in a sentence, as in "the password for the bank is". */
const spokenLink = /(?:(?:\s(?:for|of|on|d[aeo])(?:\s\S{1,30}){1,3}?)?(?:\s(?:is|was|to|é|era):?|:))?/.source;

/** A value without quotes. It runs on over `;` and `&`, unless the next setting or command starts there. */
const bareValue = /(?:[^\s"'`,;&]|[;&](?=\w)(?![\w.%[\]-]{1,100}(?: \w{1,30})?[=(])){4,}/.source;

/** Not inside a word, though `_`, an escaped line end or an escape in a URL may come just before. */
const keyStart = /(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}))/.source;

/** Keys that their issuer marks with a prefix. */
const issuedKeys = [
	/(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.[\w-]{20,}|dop_v1_[a-f0-9]{40,}/,
	/gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|npm_[A-Za-z0-9]{30,}|pypi-[\w-]{40,}/,
	/(?:xox[a-z]|xapp)-[\w-]{10,}|\d{8,10}:AA[\w-]{30,}|SG\.[\w-]{16,64}\.[\w-]{16,}|(?:SK|key-|dapi)[a-f0-9]{32}/,
	/[sr]k_(?:live|test)_[A-Za-z0-9]{10,}|whsec_[A-Za-z0-9]{16,}|shp(?:at|ss|ca)_[a-f0-9]{30,}/,
	/(?:hf|gsk)_[A-Za-z0-9]{30,}|(?:lin_api|ntn|sntry[su]|sbp|dckr_pat)_[\w-]{24,}|hvs\.[\w-]{24,}/,
	/eyJ[\w-]{8,2000}\.[\w-]{8,8000}\.[\w-]{4,}|AGE-SECRET-KEY-\w{40,}|xai-[A-Za-z0-9]{40,}/,
];

const isHash = /^(?:[a-f\d]{7,12}|[a-f\d]{40}|[a-f\d-]{36})[.)]*$/i;
const isVersionOrName = /^(?:v?\d+\.\d\S*|\d+-?[a-z]+|(?:sha|base|utf|argon|oauth|pbkdf)-?\d+\w*|\S*\/\S*\.\w+)[.)]*$/i;

/** Where the name alone is weak evidence, the value must have a password's look too. */
const looksLikePassword = (value: string) =>
	/\d/.test(value) && /[a-z]/i.test(value) && !looksMadeUp.test(value) && !isVersionOrName.test(value);

type Rule = {
	kind: string;
	/** Most text lacks this, and then the pattern is never compiled, which every command would wait for. */
	hint: RegExp;
	/** Its group is the secret. Repeats are bounded, so that no input makes it slow. */
	pattern: RegExp;
	isSecret?: (value: string, whole: string) => boolean;
};

const rules: Rule[] = [
	{
		kind: 'private key',
		hint: /-----/,
		pattern: /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{0,50}-----|$))/g,
	},
	{
		kind: 'token',
		hint: /A[KS]IA|AIza|eyJ|SG\.|ya29|:AA|hvs\.|SK|dapi|(?:gh.|pat|api|ntn|sntry.|sbp|live|test|whsec|npm|hf|gsk|v1|shp..)_|(?:glpat|xox.|xapp|xai|GOCSPX|pypi|key|KEY)-/,
		pattern: new RegExp(`${keyStart}(${issuedKeys.map(key => key.source).join('|')})`, 'g'),
	},
	{
		kind: 'token',
		hint: /sk-/,
		pattern: new RegExp(`${keyStart}(?<![/-])(sk-[\\w-]{20,})`, 'g'),
		isSecret: value => /[\dA-Z]/.test(value),
	},
	{
		kind: 'webhook',
		hint: /hooks[./]/,
		pattern: /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{16,})/g,
	},
	{
		kind: 'password in a URL',
		hint: /@/,
		pattern: /:\/\/[^\s/:@]{0,200}:([^\s/]{1,200})(?=@[\w[])/g,
		isSecret: value => !looksMadeUp.test(value),
	},
	{
		// One with a slash, which cannot be a port and a path.
		kind: 'password in a URL',
		hint: /@/,
		pattern: /:\/\/[\w.%-]{1,200}:([A-Za-z][\w+=!%.-]{0,100}\/[\w+=!%./-]{0,100})(?<!\/)(?=@[\w[])/g,
	},
	{
		kind: 'token in a URL',
		hint: /(?:key|sig|signature)=/i,
		pattern: /[?&](?:key|sig|(?:x-\w{3,4}-)?signature)=([\w%+/=-]{16,})/gi,
		isSecret: value => /\d/.test(value) && !value.includes('/'),
	},
	{kind: 'token in a URL', hint: /@/, pattern: /https?:\/\/([\w-]{20,200})(?=@)/g},
	{
		kind: 'password in a command',
		hint: / -(?:[pua]|-user)/,
		pattern:
			/\b(?:curl\b.{0,200}? (?:-u|--user) ["']?[^\s:]{1,100}:|mysql\w{0,5}\b.{0,200}? -p|sshpass -p ?|(?:docker|podman) login\b.{0,200}? -p |redis-cli\b.{0,200}? -a )["']?([^\s"'`]{4,})/g,
		isSecret: value => !looksMadeUp.test(value),
	},
	{
		kind: 'token',
		hint: /bearer|authorization:/i,
		pattern: /\b(?:Bearer|Authorization:\s{0,3}(?:Basic|Token))\s{1,3}([\w.~+/=-]{12,})/gi,
		isSecret: (value, whole) => /^authorization/i.test(whole) || !isPlainCode.test(value) || value.length > 24,
	},
	{
		kind: 'password or key',
		hint: /(?:pass|word|wd|phrase|senha|segredo|api|secret|token|key|credentials?)[\\"'`\s]{0,5}[=:]/i,
		pattern: new RegExp(
			`(?:${secretName}|_pass|_key)\\\\?["'\`]?\\s{0,3}(?:=>|:=|[=:])\\s{0,3}("[^"\\n]{4,500}"|'[^'\\n]{4,500}'|\`[^\`\\n]{4,500}\`|${bareValue})`,
			'gi',
		),
		isSecret(value, whole) {
			const bare = value.replace(/^["'`]|["'`]$/g, '');
			if (looksMadeUp.test(bare) || isPath.test(bare)) return false;
			if (/^_key/i.test(whole)) return whole.startsWith('_KEY') && bare.length >= 16 && /\d/.test(bare);
			// `password: required` is prose; `PASSWORD=required` and a quoted value are settings.
			return bare !== value || /^[^\s:]+=\S/.test(whole) || !isPlainCode.test(bare);
		},
	},
	{
		kind: 'password or key',
		hint: /(?:pass|pwd|senha|segredo|chave|secret|token|key|credential)[^\d]{0,200}\d/i,
		pattern: new RegExp(
			`(?:\\b${secretName}${spokenLink}|--(?:password|token|api-key))\\s["'\`]?(?=\\S{0,200}\\d)([^\\s"'\`,;]{6,})`,
			'gi',
		),
		isSecret: value => looksLikePassword(value) && !isHash.test(value),
	},
	{
		// The name goes on, as in `API_TOKEN_PROD=`, and does not end in a word that makes it about the secret.
		kind: 'password or key',
		hint: /(?:PASSWORD|SENHA|SECRET|TOKEN|API_KEY)_/,
		pattern:
			/(?:PASSWORD|SENHA|SECRET|TOKEN|API_KEY)_\w{1,30}(?<!ID|NAME|URL|URI|FILE|PATH|DIR|ARN|TYPE|ALGORITHM|HEADER|PREFIX)["']?\s?[=:]\s?["']?([\w+/=.!@#$%^*~-]{8,})/g,
		isSecret: looksLikePassword,
	},
	{
		// Markup stands between the name and the value: Markdown's bold, XML, or the quotes of JSON within JSON.
		kind: 'password or key',
		hint: /\*\*|<\/|\\"/,
		pattern: new RegExp(
			`${secretName}(?::\\*\\* |\\*\\*: |>(?=[^\\s<]{1,200}</)|\\\\"\\s?:\\s?\\\\")["'\`]?([^\\s"'\`<\\\\]{6,})`,
			'gi',
		),
		isSecret: looksLikePassword,
	},
	{
		kind: 'password in a command',
		hint: /identified |password '/i,
		pattern: /\b(?:IDENTIFIED (?:WITH \w+ )?BY|(?:WITH|LOGIN|ENCRYPTED) PASSWORD) '([^'\n]{4,200})(?=')/gi,
		isSecret: value => !looksMadeUp.test(value),
	},
	{
		kind: 'token',
		hint: /cookie:/i,
		pattern: /\bcookie: ?([\w.-]{1,100}=[\w%.+/=:-]*(?:; ?[\w.-]{1,100}=[\w%.+/=:-]*){0,30})/gi,
		isSecret: value => /=[^;\s]{16}/.test(value),
	},
	{
		kind: 'token',
		hint: /[^\s._-]{32}/,
		pattern: /(?<![A-Za-z\d+/.-])([A-Za-z\d][A-Za-z\d+/]{31,}={0,2})(?![\w/-]|\.\w)/g,
		isSecret: looksRandom,
	},
];

function replaceSecrets(text: string, onSecret?: (kind: string, value: string) => void): string {
	let masked = text;
	for (const {kind, hint, pattern, isSecret} of rules) {
		if (!hint.test(masked)) continue;
		masked = masked.replace(pattern, (whole: string, value: string) => {
			if (isSecret?.(value, whole) === false) return whole;
			onSecret?.(kind, value);
			return whole.slice(0, whole.lastIndexOf(value)) + secretMask;
		});
	}
	return masked;
}

export const maskSecrets = (text: string): string => replaceSecrets(text);

/** A copy of plain data with every text in it masked. */
export const withSecretsMasked = <T>(data: T): T =>
	JSON.parse(JSON.stringify(data), (_, value) => (typeof value === 'string' ? maskSecrets(value) : value));

/** The secrets in a text, without their quotes. */
export function secretsIn(text: string): string[] {
	const found: string[] = [];
	replaceSecrets(text, (_, value) => found.push(value.replace(/^["'`]|["'`.!?)]+$/g, '')));
	return found;
}

/** What kind of secret the text holds, if any. */
export function secretIn(text: string): string | null {
	let found: string | null = null;
	replaceSecrets(text, kind => {
		found ??= kind;
	});
	return found;
}
