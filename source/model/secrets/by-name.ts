import {isHarmless, isHashOrId, isWords, looksLikeKey, looksLikePassword} from './values.js';

// Secrets that are known by their name. A name, what links it to a value, and the look of that value are weighed together.

export type Span = {start: number; end: number};

const keyword = /pass(?:word|wd|phrase)?|pwd|senha|segredo|chave d[ae] api|secret|token|key|credentials?|creds|auth/gi;
const nameStart = /[\w.-]{0,40}$/;
const nameEnd = /\w{0,30}/y;
/** The name goes on to say something about the secret. */
const aboutIt =
	/(?:id|name|ur[il]|file|path|dir|arn|type|algorithm|header|prefix|count|limit|ttl|length|size|field|label|pattern|regex|hash|version|endpoint|env|var|ref|at|error|message)s?$/i;
const keyOfAccess = /(?:api|access|secret|private|account|auth|signing|encryption|master|license|client|app)[ _.-]?$/i;
const keyOfData =
	/(?:pub(?:lic|lishable)?|primary|foreign|cache|sort|partition|idempotency|object|host|row|site|gpg|pgp)[ _.-]?$/i;

/** What any value may be under this name: a word, a key that is no word, or only a long random key. */
type Strength = 'password' | 'token' | 'key';

function strengthOf(before: string, word: string, after: string): Strength | null {
	if (/^[a-z]/.test(after) || aboutIt.test(after)) return null;
	const isJoined = /[a-z]$/.test(before) && /^[a-z]/.test(word);
	switch (word.toLowerCase()) {
		case 'pass':
			if (/[_.]$|^(?:db|smtp)$/i.test(before) || (word === 'Pass' && before)) return 'password';
			return before === '' && word === 'pass' ? 'key' : null;
		case 'key':
			return keyOfAccess.test(before) ? 'token' : isJoined || keyOfData.test(before) ? null : 'key';
		case 'auth':
		case 'creds':
			return 'key';
		case 'token':
		case 'credential':
		case 'credentials':
			return 'token';
		default:
			return 'password';
	}
}

const closing = String.raw`(?:\\?["'\x60]|\*\*){0,2}\]?`;
const gap = String.raw`[ \t]{0,60}`;
/** Without quotes it runs on over `;` and `&`, unless the next setting or command starts there. */
const bare = String.raw`(?:[^\s"'\x60,;&\\]|[;&](?=\w)(?![\w.%[\]-]{1,100}(?: \w{1,30})?[=(])){4,2000}`;
const value = new RegExp(
	String.raw`(?:\\"([^"\\\n]{4,2000})(?=\\")|[a-z]?"([^"\n]{4,2000})(?=")|[a-z]?'([^'\n]{4,2000})(?=')|\x60([^\x60\n]{4,2000})(?=\x60)|["'\x60]?(${bare}))`,
	'y',
);
const link = (source: string) => new RegExp(source, 'iy');

/** A `setting` gives its name a value for sure. After a `hint`, the value may be any word of a sentence. */
const links = [
	// {"name": "DB_PASSWORD", "value": …}, and the same in YAML and XML.
	['setting', link(String.raw`${closing}[,\s]{1,40}${closing}value${closing}${gap}[=:]${gap}`)],
	[
		'setting',
		link(
			String.raw`${closing}(?::? (?:str|string))?${gap}(?:=>|:{1,3}=|[?+.]?=(?!=)|:(?!:)|：)(?:\*\*)?${gap}(?:[|>]-?\n[ \t]{1,40})?`,
		),
	],
	[
		'hint',
		link(String.raw`(?:>\s{0,40}(?=[^\s<]{1,2000}\s{0,40}</)|["']\s?,\s?(?=["'])|\((?=["'])|\s?={2,3}\s?(?=["']))`),
	],
	// "The password for the bank is", `--token`, and a Dockerfile's ENV.
	[
		'hint',
		link(
			String.raw`${closing}(?:\s(?:for|of|on|d[aeo])(?:\s\S{1,30}){1,3}?)??(?:\s(?:is|was|to|é|era)(?: now)?:?|:)\s`,
		),
	],
	['hint', link(String.raw`[ \t]{1,60}`)],
] as const;

type Finding = {text: string; isQuoted: boolean; lead: string; name: string; linkText: string; rest: string};

function isSetSecret(strength: Strength, {text, isQuoted, lead, name, linkText, rest}: Finding): boolean {
	if (isHarmless(text) || /^\d{1,5}$/.test(text)) return false;
	if (strength === 'key') return looksLikeKey(text);
	if (looksLikePassword(text) || looksLikeKey(text)) return true;
	// A string that ends after the name, as in `"token=" + next + "…"`.
	if (/^[\s,)+]|\s$/.test(text)) return false;
	const isVariable = name === name.toUpperCase() && /^[= \t]/.test(linkText);
	if (strength === 'token')
		return (
			!/\s/.test(text) &&
			(isWords(text) ? isVariable && /^[a-z]{8,}$/i.test(text) : text.length >= 8 && !/[([]/.test(text))
		);
	if (isQuoted) return !/\bpassword\b|\bsenha\b/i.test(text) && text.split(' ').length <= 6;
	if (!isWords(text)) return !/^[\w.]+[([]/.test(text);
	// A plain word is a password in `PASSWORD=word`, or as a whole line of a settings file, but not in a sentence or a call.
	if (/[.([]\w|\(/.test(text) || /^[,)]/.test(rest)) return false;
	const isWholeLine = /^[\s-]*$/.test(lead) && /^[ \t]*(?:\n|$)/.test(rest) && !/^[A-Z][a-z]/.test(name);
	return linkText === '=' || isVariable || (isWholeLine && /^[a-z-]{6,}$/.test(text));
}

const isHintedSecret = (strength: Strength, {text, name, isQuoted}: Finding) =>
	// In a sentence, a hash after "token" names a thing more often than it is one.
	strength === 'key'
		? looksLikeKey(text) && !isHashOrId(text) && !/^[a-f\d]+$/.test(text)
		: (looksLikePassword(text) || looksLikeKey(text)) &&
			(!isHashOrId(text) || isQuoted || /[_A-Z]\w*[_A-Z]/.test(name));

/** The cells of a table's row that follow a name, and those of the column under it. */
function* cellsBy(text: string, lineStart: number, nameEnd: number): Generator<Span> {
	const column = text.slice(lineStart, nameEnd).split('|').length - 1;
	const row = /[^\n]{0,2000}\n?/y;
	const cell = /\|[ \t`*]*([^\s|`]+?)[ \t`*]*(?=\|)/dg;
	row.lastIndex = lineStart;
	for (let number = 0; number < 200; number++) {
		const start = row.lastIndex;
		const [line = ''] = row.exec(text) ?? [];
		if (!line.includes('|') || (number > 0 && /^[\s|:-]+$/.test(line) !== (number === 1))) return;
		for (const found of line.matchAll(cell)) {
			const at = line.slice(0, found.index + 1).split('|').length - 1;
			const [from, to] = found.indices?.[1] ?? [0, 0];
			if (number === 0 ? at > column : at === column) yield {start: start + from, end: start + to};
		}
	}
}

const restOfCell = /[\s`*]{0,60}\|/y;
const valueFirst =
	/(?<![^\s("'`])["'`]?([^\s"'`]{6,200})["'`]? (?:as|is|for|como|é) (?:(?:the|my|our|an?|o) )?(?:[\w-]+ ){0,2}$/d;
const trailing = /(?:[.:?)\]}]|\*\*|<\/.*|\]\(.*)+$/;

export function* namedSecrets(text: string): Generator<Span> {
	/** A long value is read once, however many names are in it. */
	let readTo = 0;
	for (const {0: word, index} of text.matchAll(keyword)) {
		if (index < readTo) continue;
		nameEnd.lastIndex = index + word.length;
		const after = nameEnd.exec(text)?.[0] ?? '';
		if (/^[a-z]/.test(after)) continue;
		const earlier = text.slice(Math.max(index - 240, 0), index);
		const line = earlier.slice(earlier.lastIndexOf('\n') + 1);
		const before = nameStart.exec(line.slice(-40))?.[0] ?? '';
		const strength = strengthOf(before || (word.length === 3 && /key/i.test(word) ? line.slice(-12) : ''), word, after);
		if (!strength) continue;
		const end = nameEnd.lastIndex;
		const name = before + word + after;
		const lead = line.slice(0, line.length - before.length);

		restOfCell.lastIndex = end;
		// A row may be quoted, or stand in a sentence.
		if ((/^\s*\|/.test(line) || /\| [ `*]{0,60}$/.test(lead)) && restOfCell.test(text)) {
			for (const span of cellsBy(text, index - line.length, end)) {
				const cell = text.slice(span.start, span.end);
				if (strength === 'key' ? looksLikeKey(cell) : looksLikePassword(cell) || looksLikeKey(cell)) yield span;
			}
		}

		const first = strength !== 'key' && / (?:as|is|como|é) /.test(line.slice(-50)) ? valueFirst.exec(line) : null;
		if (first?.[1] && looksLikePassword(first[1]) && !isHashOrId(first[1]) && !/^\w*_\w*$|[./]\w/.test(first[1])) {
			const [from, to] = first.indices?.[1] ?? [0, 0];
			yield {start: index - line.length + from, end: index - line.length + to};
		}

		const isDeclared = /^\s*(?:ENV|ARG|setx?) +$/.test(lead);
		for (const [kind, pattern] of links) {
			pattern.lastIndex = end;
			const [linkText] = pattern.exec(text) ?? [];
			if (!linkText) continue;
			value.lastIndex = pattern.lastIndex;
			const [whole, ...groups] = value.exec(text) ?? [];
			const written = groups.find(Boolean);
			if (!whole || !written || written.endsWith('...')) continue;
			// The next word of a sentence, as nearly always. Judging it would compile a dozen patterns.
			if (kind === 'hint' && !isDeclared && /^[A-Za-z][a-z-]{0,14}\W*$/.test(written)) continue;
			const isQuoted = groups.at(-1) === undefined;
			const start = value.lastIndex - written.length;
			if (!isQuoted && written.length > 200) readTo = start + written.length - 100;
			const found = isQuoted ? written : written.slice(0, 300).replace(trailing, '') + written.slice(300);
			const rest = text.slice(start + found.length, start + found.length + 20);
			const finding = {text: found, isQuoted, lead, name, linkText, rest};
			const isSet = kind === 'setting' || isDeclared;
			// The name goes on, as in `API_TOKEN_PROD`, and may be about the secret after all.
			const weighed = after && strength === 'password' && !/key$/i.test(after) ? 'token' : strength;
			if (!(isSet ? isSetSecret : isHintedSecret)(weighed, finding)) continue;
			yield {start, end: start + found.length};
			break;
		}
	}
}
