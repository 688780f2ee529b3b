import {isJumbled, isStandIn, isWords, looksLikeKey} from './values.js';

// Secrets that are known by their own shape, or by their place in a URL, a header or a command.

type Rule = {
	kind: string;
	/** Most text lacks this, and then the pattern is neither compiled nor run. */
	hint: RegExp;
	/** Every match is a long word, or part of one, that holds the hint. So only those words are searched for it. */
	isLongWord?: boolean;
	/** Its group is the secret, and ends the match. No repeat can start anew inside a long run, so none is slow. */
	pattern: RegExp;
	isSecret?: (value: string, whole: string) => boolean;
};

/** In characters, none of them a space. */
export const longWord = 17;

/** Not inside a word, though `_`, an escaped line end or an escape in a URL may come just before. */
const keyStart = /(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}))/.source;

/** What issuers put before a key, with `_` or `-` after it. A long key in mixed case is found without its prefix. */
const prefixes =
	`gh[pousr] github_pat gl(?:pat|rt|dt|ptt|cbt|ft|oas|soat|agent|imt|ffct|sa|c) npm pypi xox[a-z] xapp xai GOCSPX
sk [sr]k_(?:live|test|prod) whsec shp(?:at|ss|ca|pa) shippo_(?:live|test) sq0(?:atp|csp) do[opr]_v1 hf gsk r8 pplx nvapi csk fw tvly
lsv2_(?:pt|sk) pcsk lin_api ntn sntry[su] sbp sb_secret dckr_pat pul rubygems pscale_(?:tkn|pw|oauth) tskey nfp vc[pkiar] napi rnd
xkeysib xsmtpsib PMAK NRAK figd pat key sgp ops tfp AGE-SECRET-KEY CLOJARS FLWSECK sm_[aps]at s-s4t2(?:ud|af) fio-u`.split(
		/\s/,
	);

const otherKeys = [
	/(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}|AIza[\w-]{30,}|ya29\.[\w-]{20,}|LTAI[A-Za-z\d]{16,}|(?:SK|dapi)[a-fA-F\d]{32}/,
	/\d{8,10}:AA[\w-]{30,}|SG\.[\w-]{16,64}\.[\w-]{16,}|(?:hv[sb]|dp\.(?:pt|st|sa))\.[\w.-]{24,}|[a-f\d]{32}-us\d\d?\b/,
	/(?<![\w-]{40})eyJ[\w-]{8,2000}\.[\w-]{8,8000}\.[\w-]{4,}|[\w~.]{3}\dQ~[\w~.-]{31,34}/,
	/A3-[A-Z\d]{6}(?:-[A-Z\d]{5,11}){4,5}|GR1348941[\w-]{20,}|v1\.0-[a-f\d]{24}-[a-f\d]{100,}/,
];

/** Checksums, public keys, pictures and the ids that models' APIs give are random too. */
const notSecretAfter = /(?:sha\d+[:-]|h1:|base64,|ssh-\w+ |nistp\d+ )/.source;
const notSecret = /^(?:sha\d+-|(?:srv)?toolu_|msg_|req_|resp_|call_|chatcmpl-|session_|pk_|phc_)/;

export const shapes: Rule[] = [
	{
		// The header alone is a mention. Without its end line, the key goes as far as its long lines do.
		kind: 'private key',
		hint: /PRIVATE KEY/,
		pattern:
			/(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:(?:[^-]|-(?!----)){0,13000}-----END [A-Z ]{0,50}-----|(?:\s{0,9}(?:Proc-Type|DEK-Info): \S{1,80}){0,2}(?:(?:\s|\\[nr]){0,40}[A-Za-z\d+/=]{16,}){1,200}))/g,
		isSecret: value => value.match(/[A-Za-z\d+/]{16,}/g)?.some(run => !isWords(run)) ?? false,
	},
	{
		kind: 'token',
		hint: /[_-][\w+/=.-]{16}/,
		isLongWord: true,
		pattern: new RegExp(
			`${keyStart}(?<![/-])((?:${prefixes.join('|')})[_-][\\w+=-](?:[\\w+/=-]|\\.(?=[\\w-])){15,2000})`,
			'g',
		),
		isSecret: value =>
			!isStandIn(value) && (/[A-Za-z\d]{30}/.test(value) || looksLikeKey(value) || /^xapp-\d|^xox.-\d/.test(value)),
	},
	{
		kind: 'token',
		hint: /A[KSB]IA|ACCA|AIza|ya29|LTAI|SK|dapi|:AA|SG\.|hv.\.|dp\.|-us\d|eyJ|Q~|A3-|GR13|v1\.0-/,
		isLongWord: true,
		pattern: new RegExp(`${keyStart}(${otherKeys.map(key => key.source).join('|')})`, 'g'),
		isSecret: value => !/x{8}|X{8}/.test(value),
	},
	{
		kind: 'webhook',
		hint: /hooks?[./]/,
		isLongWord: true,
		pattern:
			/(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks|webhook\.office\.com\/webhookb2)\/([\w/@-]{16,})/g,
		isSecret: value => !isStandIn(value),
	},
	{
		kind: 'password in a URL',
		hint: /:\/\//,
		pattern: /:\/\/[^\s/:@]{0,200}:([^\s/]{1,200})(?=@[\w[])/g,
		isSecret: value => !isStandIn(value) && !/^(?:pass(?:word)?|pwd?|senha|secret|token)$/i.test(value),
	},
	{
		// One with a slash, which cannot be a port and a path.
		kind: 'password in a URL',
		hint: /:\/\//,
		pattern: /:\/\/[\w.%-]{1,200}:([A-Za-z][\w+=!%.-]{0,100}\/[\w+=!%./-]{0,100})(?<!\/)(?=@[\w[])/g,
	},
	{
		kind: 'token in a URL',
		hint: /(?:sig|[sS]ignature)=/,
		pattern: /[?&](?:sig|(?:x-\w{3,4}-)?signature)=([\w%+/=-]{16,})/gi,
		isSecret: value => /\d/.test(value) && !value.includes('/'),
	},
	{kind: 'token in a URL', hint: /:\/\//, pattern: /https?:\/\/([\w-]{20,200})(?=@)/g},
	{
		kind: 'password in a command',
		hint: / -(?:[upa]|-user|-password)/,
		pattern:
			/\b(?:curl\b.{0,200}? (?:-u|--user)[ =]["']?[^\s:]{1,100}:|mysql\w{0,5}\b.{0,200}? -p|sshpass -p ?|(?:docker|podman) login\b.{0,200}? (?:-p|--password) |redis-cli\b.{0,200}? -a )["']?([^\s"'`]{4,})/g,
		isSecret: value => !isStandIn(value),
	},
	{
		kind: 'token',
		hint: /bearer|authorization/i,
		pattern: /\b(?:Bearer|Authorization["']?:\s{0,3}["']?(?:Basic|Token))\s{1,3}([\w.~+/=-]{12,})/gi,
		isSecret: (value, whole) => !isStandIn(value) && (/basic\s/i.test(whole) || !isWords(value)),
	},
	{
		kind: 'password in a command',
		hint: /(?:by|password) '/i,
		pattern: /\b(?:IDENTIFIED (?:WITH \w+ )?BY|(?:WITH|LOGIN|ENCRYPTED) PASSWORD) '([^'\n]{4,200})(?=')/gi,
		isSecret: value => !isStandIn(value),
	},
	{
		kind: 'token',
		hint: /ookie:/,
		pattern: /\bcookie: ?([\w.-]{1,100}=[\w%.+/=:-]*(?:; ?[\w.-]{1,100}=[\w%.+/=:-]*){0,30})/gi,
		isSecret: value => /=[^;\s]{16}/.test(value),
	},
	{
		// An unknown prefix, and then a key in one case that is no hash.
		kind: 'token',
		hint: /[_-][A-Za-z\d]{28}/,
		isLongWord: true,
		pattern:
			/(?<![\w/.%-])([A-Za-z][A-Za-z\d]{1,11}(?:[_-][A-Za-z\d]{1,12})?[_-](?:[a-z\d]{28,}|[A-Z\d]{28,}))(?![\w/-]|\.\w)/g,
		isSecret: value =>
			!notSecret.test(value) && /[g-z]/i.test(value.slice(-28)) && /(?:\d[a-z]+){3}/i.test(value.replace(/\d+/g, '0')),
	},
	{
		// Three parts with dots between them, the last a signature.
		kind: 'token',
		hint: /\.[\w-]{20}/,
		isLongWord: true,
		pattern: /(?<![\w/.%-])((?:[\w-]{1,200}\.){1,2}[\w-]{6,2000}\.[\w-]{20,})(?![\w/(-]|\.\w)/g,
		isSecret: value =>
			value.split('.').filter(part => /\d/.test(part) && /[g-z]/i.test(part) && looksLikeKey(part)).length >= 2,
	},
	{
		kind: 'token',
		hint: /(?:^|[^\w+/-])(?=[a-zA-Z_+/-]*\d)(?=[a-z\d_+/-]*[A-Z])[\w+/-]{32}/,
		isLongWord: true,
		pattern: new RegExp(`(?<![\\w+/.%-])(?<!${notSecretAfter})([\\w+][\\w+/-]{31,}={0,2})(?![\\w+/-]|\\.\\w)`, 'g'),
		isSecret: value =>
			/[g-z]/.test(value) &&
			/[A-Z]/.test(value) &&
			/\d/.test(value) &&
			!notSecret.test(value) &&
			!/abcdefgh/i.test(value) &&
			// Dates, hashes and UUIDs in a name would pass for a jumble.
			isJumbled(value.replace(/(?<![A-Za-z\d])(?:[a-f\d]{2,}(?![A-Za-z\d])|[a-f\d]{24,})/g, '')) &&
			!(value.includes('/') && /[_-]|^[a-z]{3,}\//.test(value)),
	},
];
