import {Refusal} from '../model/errors.js';
import {draftOf, isEmptyContent, newDraft, type SessionDraft} from '../model/session.js';
import {jsonFault} from './config.js';
import {draftFromJson} from './draft-json.js';
import {sessionJson} from './json.js';
import {boundedBlocks, commentsIn} from './markdown/blocks.js';
import {decodeText, readRawText} from './markdown/encoding.js';
import {stopItem} from './session/ending.js';
import {isOriginsLine} from './session/origins-comment.js';
import {type ParsedSession, parseSession} from './session/parse.js';
import {isUnlisted} from './session/prose.js';

function fromJson(text: string, name: string): SessionDraft {
	let json: unknown;
	try {
		json = JSON.parse(text);
	} catch (error) {
		throw new Refusal(`${name} is not valid JSON (${jsonFault(error)}); mend it and try again.`);
	}
	return draftFromJson(json);
}

const listSection = (heading: string, texts: string[]) =>
	texts.length > 0 ? [{heading, text: texts.map(text => `- ${text}`).join('\n')}] : [];

/** The words that a draft has no field for: those of the title, of headings over known lists, and of comments. */
function remarksOf({session, parts}: ParsedSession, lines: string[]): string[] {
	const headingLines = new Set(parts.map(({heading}) => heading?.line));
	const keptHeadings = new Set([...session.other, stopItem(session.items)].map(section => section?.heading));
	const headings = session.items.filter(
		({line, text, section}) => section === 'other' && headingLines.has(line) && !keptHeadings.has(text),
	);
	const own = lines.filter(line => !isOriginsLine(line));
	return [...headings.map(({text}) => text), ...commentsIn(own, boundedBlocks(own))];
}

function fromMarkdown(lines: string[], name: string): SessionDraft {
	const parsed = parseSession('', lines);
	const {session, warnings} = parsed;
	if (warnings.some(({kind}) => kind === 'too-long'))
		throw new Refusal(`${name} is over the limit of 200,000 lines; split it.`);
	if (warnings[0])
		throw new Refusal(`${name}, line ${warnings[0].line}: its date can be read two ways; write it as YYYY-MM-DD.`);
	const withdrawn = session.items
		.filter(item => item.struck && !isUnlisted(item.section))
		.map(({text}) => `~~${text}~~`);
	const remarks = isEmptyContent(session) ? [] : remarksOf(parsed, lines);
	const other = [...session.other, ...listSection('Withdrawn', withdrawn), ...listSection('Remarks', remarks)];
	// The copy is a session of its own, tied to no transcript.
	return {
		...draftOf(session),
		other,
		origins: null,
		transcript: null,
		readTo: null,
		stretches: null,
		openKey: null,
		unreviewed: false,
	};
}

const longestWrapping = 300;

/** The JSON in a text that is little else, as when an agent has fenced it or said a word before it. */
function wrappedJson(text: string): string | null {
	const unquoted = text.replace(/^> ?/gm, '');
	const start = unquoted.search(/(?:\[\s{0,99})?\{\s{0,99}(?:\\?["'“]|\w{1,30}:)/);
	if (start === -1) return null;
	const last = unquoted.lastIndexOf(unquoted[start] === '[' ? ']' : '}');
	const end = last > start ? last + 1 : unquoted.length;
	const around = `${unquoted.slice(0, start)}\n${unquoted.slice(end)}`;
	const words = around.replace(/[`~]+\w*|<\/?[\w-]{1,30}>/g, '').replace(/\P{L}/gu, '');
	const field = new RegExp(
		String.raw`[{,]\s*\\?["'“]?(?:${Object.keys(sessionJson(newDraft())).join('|')})\\?["'”]?\s*:`,
	);
	const isSession = words.length <= longestWrapping && !/^\s*(?:##|[-*+]) /m.test(around) && field.test(unquoted);
	return words === '' || isSession ? unquoted.slice(start, end) : null;
}

/** The lines inside a fence that holds the whole of a text. */
function unfenced(lines: string[]): string[] {
	const [first, last] = [lines.findIndex(line => line.trim()), lines.findLastIndex(line => line.trim())];
	const isFenced =
		/^(?:`{3,}|~{3,}) ?(?:markdown|md)?\s*$/i.test(lines[first] ?? '') && /^[`~]{3,}\s*$/.test(lines[last] ?? '');
	return isFenced && last > first ? lines.map((line, index) => (index === first || index === last ? '' : line)) : lines;
}

/** A session given as Markdown, or as JSON in the shape that `ctx show` prints. */
export function draftFromText(bytes: Buffer, name: string): SessionDraft {
	const text = readRawText(bytes)?.text;
	if (text === undefined) throw new Refusal(`${name} is not text; give a session as Markdown or JSON.`);
	const json = /^\s*(?:\{|\[\s*[{\]"\d])/.test(text) ? text : wrappedJson(text);
	const draft = json ? fromJson(json, name) : fromMarkdown(unfenced(decodeText(bytes)?.lines ?? []), name);
	if (isEmptyContent(draft))
		throw new Refusal(`${name} holds nothing to save; give at least a topic, a decision or a task.`);
	return draft;
}
