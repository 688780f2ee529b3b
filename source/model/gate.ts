import {splitPrivate, Telltales} from './private.js';
import {findSecrets, maskSecrets, maskSpans, secretMask} from './secrets/mask.js';
import {isPlainText, printable} from './text.js';

// The one way in for text that the person did not type into ctx, and the one way out to an agent.

const invisible =
	// biome-ignore lint/suspicious/noMisleadingCharacterClass: each of these marks is meant by itself.
	/[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\u3164\ufe00-\ufe0f\uffa0\ufff9-\ufffb\u{1d173}-\u{1d17a}\u{e0000}-\u{e0fff}]+/gu;
/** What emoji and some scripts need after a letter: a variant, a joiner or a direction, and the tags of three flags. */
const shaping =
	/^(?:[\ufe00-\ufe0f\u{e0100}-\u{e01ef}]?[\u200c-\u200f]?|\u{e0067}\u{e0062}[\u{e0061}-\u{e007a}]{3}\u{e007f})$/u;

/** Without what a reader cannot see, and a model can. */
export function visible(text: string): string {
	if (isPlainText(text) && !text.includes('\r') && !text.includes('\u00ad')) return text;
	const shown = printable(text);
	return shown.replace(invisible, (run, index: number) => {
		const isNeeded =
			shown.charCodeAt(index - 1) > 0x2ff ||
			(run === '\ufe0f' && shown.charCodeAt(index - 1) > 0x7f) ||
			shown[index + run.length] === '\u20e3';
		return isNeeded && shaping.test(run) ? run : '';
	});
}

const shortestSecret = 6;
const secretStart = /(?<![A-Za-z\d])(?=\S{6})/g;
/** `PASSWORD=postgres` must not hide every mention of Postgres. */
const isDistinctive = (secret: string) =>
	secret.length >= shortestSecret && !/^[A-Z]?[a-z]+(?:[ _-][a-z]+)*$/.test(secret);

const sentenceEnd = /(?<=[.!?] )(?=\S)|(?<=[。！？])/;

/**
 * Takes private spans, secrets and invisible characters out of the texts of one conversation. An agent may repeat a
 * secret or private words without what marked them, so a gate remembers those that it has met. All of it is linear.
 */
export class Gate {
	/** By their first characters, the longest first. */
	private readonly secrets = new Map<string, string[]>();
	private telltales: Telltales | undefined;
	/** Not taken apart until something is private. */
	private readonly openPrompts = new Set<string>();

	get hasPrivate(): boolean {
		return this.telltales !== undefined;
	}

	/** A text of any length, fit to keep. An echo of private text costs its sentence; what is left may be empty. */
	pass(text: string): string {
		const safe = this.withoutEchoedSecrets(this.learn(text));
		if (!this.echoes(safe)) return safe;
		return safe
			.split('\n')
			.flatMap(line => (this.echoes(line) ? this.openSentences(line) || [] : line))
			.join('\n');
	}

	/** For what cannot lose a part, such as a path, a branch or a title: empty if it echoes private text. */
	passWhole(text: string): string {
		const safe = this.withoutEchoedSecrets(this.learn(text));
		return this.echoes(safe) ? '' : safe;
	}

	echoes(text: string): boolean {
		return this.telltales?.areIn(text) ?? false;
	}

	/**
	 * Remembers a text's secrets and private spans, and returns it without them, though with any echoes. Learn a whole
	 * conversation before passing it, and its earlier turns are cleared too.
	 */
	learn(text: string, {isPrompt = false} = {}): string {
		const {open, spans} = splitPrivate(visible(text));
		if (isPrompt) this.openPrompts.add(open);
		for (const span of spans) {
			this.telltales ??= new Telltales();
			for (const prompt of this.openPrompts) this.telltales.allow(prompt);
			this.openPrompts.clear();
			this.telltales.add(span);
		}
		const secrets = findSecrets(open);
		for (const secret of secrets
			.map(({start, end}) => open.slice(start, end).replace(/!$/, ''))
			.filter(isDistinctive)) {
			const start = secret.slice(0, shortestSecret);
			const known = this.secrets.get(start) ?? [];
			// Keys that share a prefix are mostly known by it, so few are worth comparing.
			if (known.length < 50 && !known.includes(secret))
				this.secrets.set(
					start,
					[...known, secret].sort((one, other) => other.length - one.length),
				);
		}
		return maskSpans(open, secrets);
	}

	private withoutEchoedSecrets(text: string): string {
		if (this.secrets.size === 0) return text;
		let [masked, from] = ['', 0];
		for (const {index} of text.matchAll(secretStart)) {
			const secret = this.secrets
				.get(text.slice(index, index + shortestSecret))
				?.find(one => text.startsWith(one, index));
			if (!secret || index < from) continue;
			masked += text.slice(from, index) + secretMask;
			from = index + secret.length;
		}
		return masked + text.slice(from);
	}

	private openSentences(line: string): string {
		const rest = line
			.split(sentenceEnd)
			.filter(sentence => !this.echoes(sentence))
			.join('');
		// The number of a list's item is no sentence.
		return /^[\s\d.]*$/.test(rest) || this.echoes(rest) ? '' : rest.trimEnd();
	}
}

const anyTag = /<(\s{0,3}\/?\s{0,3})([A-Za-z|][\w:|.-]{0,80})([^<>\n]{0,200}>)?/g;
/** The words from which agents and models make the names of their own tags. */
const agentsWord =
	/(?:^|[_:|-])(?:system|user|human|assistant|developer|instructions?|reminder|important|context|hook|tool|function|invoke|parameter|thinking|command|bash|task|turn|session|ide|skill|permissions|im)(?:[_:|-]|$)/i;

function withoutAgentMarkup(text: string): string {
	return text.replace(anyTag, (whole, lead: string, name: string, rest: string | undefined) => {
		// `Promise<User>` and `<Context.Provider>` are code, and `a < user` is no tag.
		const isCode = /^[A-Z][a-z]+$/.test(name) && !/^(?:System|Human|Assistant)$/.test(name);
		const isCompound = /\w[_:-]\w|\|/.test(name);
		const closes = lead.includes('/');
		const isMarkup = agentsWord.test(name)
			? !isCode && (isCompound || closes || (rest && !lead))
			: isCompound && closes;
		return isMarkup ? `‹${whole.slice(1).replace(/>$/, '›')}` : whole;
	});
}

/** A stored text as an agent may read it: no secret, nothing invisible, and no tag that could pass for the agent's own. */
export function forAgent(text: string): string {
	const masked = maskSecrets(visible(text));
	return masked.includes('<') ? withoutAgentMarkup(masked) : masked;
}

/** A copy of plain data in which every text has gone through `change`. */
export const mapTexts = <T>(data: T, change: (text: string) => string): T =>
	JSON.parse(JSON.stringify(data), (_, value) => (typeof value === 'string' ? change(value) : value));
