import {isAfter, type Position} from '../clock.js';
import type {Digest, Turn} from '../digest.js';
import {reportsOf} from './closing.js';
import {setback} from './cues/agent.js';
import {shipping} from './cues/person.js';
import {subjectWords} from './overlap.js';
import {requestOf, undoingIn} from './prompts.js';
import {asLine, isPortuguese, passagesOf, plain, says, sentencesOf, withoutCode, withoutSpeaker} from './prose.js';
import {planTitle} from './records.js';
import {lineOf, standsAlone, substanceOf, tellsFault} from './statements.js';

export type Edited = {path: string; latest: Position};

const labels = {
	asked: ['Last request', 'Último pedido'],
	earlier: ['Earlier', 'Antes'],
	planned: ['Planned, not begun', 'Planejado, não iniciado'],
	cut: ['Stopped in mid-turn', 'Parou no meio do turno'],
	edited: ['Last edited', 'Últimas edições'],
	commit: ['Last commit', 'Último commit'],
	'pull request': ['Pull request opened', 'Pull request aberto'],
	waiting: ['Waiting for an answer', 'Aguarda resposta'],
} as const;

const verdict = /^(?=.{10,71}$)(?!summary|that).*\b(?:complete|fixed|pass\w*|green|clean|pushed|pronto|feito)\b/;
/** "Which do you prefer?" means nothing without the options. */
const question = /^(?!which|qual|\w+ that |.* that(?:,|(?: \w+)?\?)).{9,120}[?？]$/;

type Part = [label: keyof typeof labels | null, text: string | undefined];

/** The last turn but for "thanks" and "commit that", which make nothing out of date. */
const lastWorkIn = (turns: Turn[]): number =>
	turns.findLastIndex(({edits, calls, prompts}) => edits > 0 || (calls > 0 && !says(prompts[0]?.text ?? '', shipping)));

const reportOf = (turn?: Turn) => lineOf(turn?.edits ? reportsOf(turn).map(text => `${text}.`) : [], 220);

/** What a turn did; else the start of its answer, and what it was asked. */
function accountOf(turn: Turn): Part[] {
	const report = reportOf(turn);
	if (report) return [[null, report]];
	const {text: asked = '', isOrder = false, isClear = false} = requestOf(turn) ?? {};
	const answer = passagesOf(turn.closings.at(-1)?.text ?? '')
		.slice(0, 3)
		.flatMap(({text, depth}) => (depth > 0 ? [] : substanceOf(text)))
		.filter(text => subjectWords(withoutCode(text)).length > 0 && !(turn.edits > 0 && tellsFault(text)))
		.find(text => !text.endsWith(':') && standsAlone(text, 3));
	const isTelling = subjectWords(asked).length > (isClear || isOrder ? 1 : 3) && !says(asked, /following|^which/);
	const parts: Part[] = [
		['asked', isTelling ? asked : ''],
		[null, asLine(answer ?? '', 200)],
	];
	// A row shows only the start, and what came of an edit says more than the request for it.
	return (turn.edits > 0 ? parts.reverse() : parts).filter(([, text]) => text);
}

/** For a turn that tells nothing itself. It may have undone the one before. */
function backgroundOf(turn: Turn, previous: Turn | undefined, title: string): Part[] {
	const [report, undoing] = [reportOf(previous), undoingIn(turn)];
	return undoing
		? [
				['asked', undoing],
				['earlier', report],
			]
		: [[null, report || title]];
}

/** Edits are never said to be uncommitted: a rebase or the person commits them without a trace. */
function stateOf({turns, contributions}: Digest, files: Edited[]): Part {
	const made = contributions.made.at(-1);
	const since = [made?.position, turns.findLast(({edits}) => edits > 0)?.prompts[0]?.position];
	const left = files.filter(({latest}) => since.every(position => !position || isAfter(latest, position)));
	if (left.length === 0) return [made?.kind ?? null, made?.title || made?.ref];
	const names = [...new Set(left.map(({path}) => path.replace(/.*\//, '')))];
	return ['edited', names.slice(0, 3).join(', ') + (names[3] ? ` (+${names.length - 3})` : '')];
}

/** The last recap, if no work came after it. Else what was last done or asked, what became of it, and what the agent waits for. */
export function stopOf(digest: Digest, files: Edited[], title: string): string {
	const {turns} = digest;
	const lastWork = Math.max(lastWorkIn(turns), 0);
	const recap = turns.slice(lastWork).findLast(turn => turn.recap)?.recap;
	if (recap) return lineOf(sentencesOf(plain(recap.text).replace(/ \([^()]*\/config\)$/, '')));
	const {closings = [], calls = 0, proposal} = turns.at(-1) ?? {};
	// A plan may be carried out by commands alone, of which only its approval and a closing reply tell.
	const steps = [...digest.contributions.made, ...(closings.length > 0 ? digest.plans : [])];
	const deeds = [...files.map(({latest}) => latest), ...steps.map(({position}) => position)];
	const plan = proposal && !deeds.some(deed => isAfter(deed, proposal.position)) && planTitle(proposal.text);
	if (plan) return `${labels.planned[isPortuguese(plan) ? 1 : 0]}: ${plan}`;
	const isCut = calls > 0 && closings.length === 0;
	const ending = passagesOf(closings.at(-1)?.text ?? '');
	const [first, last] = [sentencesOf(ending[0]?.text ?? ''), sentencesOf(ending.at(-1)?.text ?? '')];
	// A question after the last change is an aside, unless the session ended on it.
	const isWork = (turn: Turn) =>
		turn.edits > 0 || (isCut && turn === turns.at(-1)) || requestOf(turn)?.isOrder || undoingIn(turn);
	const worked = turns
		.filter(({calls}) => calls > 0)
		.filter((turn, index) => index === 0 || turns.indexOf(turn) <= lastWork);
	const [latest, previous] = (worked.some(({edits}) => edits > 0) ? worked.filter(isWork) : worked).reverse();
	if (!latest) return '';
	const [own, state] = [accountOf(latest), stateOf(digest, files)];
	// Names of files say nothing without the work that they belong to.
	const account =
		own.length > 0 ? own : backgroundOf(latest, previous, state[0] === 'edited' || !state[1] ? title : '');
	const told = account.map(([, text]) => text).join(' ');
	const language = isPortuguese(`${title} ${told}`) ? 1 : 0;
	const news = (sentences: string[], cue: RegExp) =>
		sentences
			.filter(text => says(text, cue))
			.map(text => asLine(withoutSpeaker(text), 200))
			.find(text => !told.includes(text));
	// The report of a change opens with the fault that it mended.
	const trouble: Part = [null, news(turns.at(-1)?.edits ? last : [...first, ...last], setback)];
	const isLaterTrouble = trouble[1] && latest !== turns.at(-1);
	const parts: Part[] = [
		...(isLaterTrouble ? [trouble, ['earlier', reportOf(latest)] as Part] : [...account, trouble]),
		[null, trouble[1] ? '' : news(first, verdict)],
		[null, isCut ? labels.cut[language] : ''],
		state,
		['waiting', last.find(text => says(text, question) && subjectWords(text).length > 1)],
	];
	const said = parts.flatMap(([label, text]) => (text ? (label ? `${labels[label][language]}: ${text}` : text) : []));
	return said.map((text, index) => (said[index + 1] && !/[?？…]$/.test(text) ? `${text}.` : text)).join(' ');
}
