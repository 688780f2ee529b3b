import {isAfter, type Position} from '../clock.js';
import type {Digest, Turn} from '../digest.js';
import {lastWorkIn, reportsOf} from './closing.js';
import {subjectWords} from './lines.js';
import {requestOf} from './prompts.js';
import {asLine, isPortuguese, passagesOf, plain, says, sentencesOf} from './prose.js';
import {lineOf, standsAlone, substanceOf, tellsFault} from './statements.js';

export type Edited = {path: string; latest: Position};

const labels = {
	asked: ['Last request', 'Último pedido'],
	edited: ['Last edited', 'Últimas edições'],
	commit: ['Last commit', 'Último commit'],
	'pull request': ['Pull request opened', 'Pull request aberto'],
	waiting: ['Waiting for an answer', 'Aguarda resposta'],
} as const;

const verdict = /^(?=.{9,70}$)(?!summary|that).*\b(?:complete|fixed|pass\w*|green|clean|pushed|pronto|feito)\b/;

type Part = [label: keyof typeof labels | null, text: string | undefined];

function askedIn(turn: Turn): string | undefined {
	const {text = '', isClear, isOrder} = requestOf(turn) ?? {};
	return isClear && (isOrder || turn.edits === 0) && subjectWords(text).length > 1 ? text : undefined;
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
	const recap = turns.slice(Math.max(lastWorkIn(turns), 0)).findLast(turn => turn.recap)?.recap;
	if (recap) return lineOf(sentencesOf(plain(recap.text).replace(/ \([^()]*\/config\)$/, '')));
	// What only looked around after the last change counts if it was plainly ordered.
	const [looked, edited] = [turns[lastWorkIn(turns)], turns.findLast(({edits}) => edits > 0)];
	const isWork = looked && askedIn(looked) && (!edited || requestOf(looked)?.isOrder);
	const last = isWork ? looked : (edited ?? turns.findLast(({calls}) => calls > 0));
	if (!last) return '';

	const [asked, state] = [askedIn(last), stateOf(digest, files)];
	const isShipped = state[0] === 'commit' || state[0] === 'pull request';
	const reports = last.edits > 0 ? reportsOf(last).map(text => `${text}.`) : [];
	const opening = passagesOf(last.closings.at(-1)?.text ?? '').slice(0, 2);
	const answer = opening
		.flatMap(({text, depth}) => (depth > 0 || (isShipped && last.edits > 0) ? [] : substanceOf(text)))
		.find(text => (last.edits > 0 ? standsAlone(text, 6) && !tellsFault(text) : standsAlone(text, 3)));
	const gist = reports.length > 0 ? lineOf(reports, 220) : asLine(answer ?? '', 220);
	const {closings = [], calls = 0} = turns.at(-1) ?? {};
	const ending = passagesOf(closings.at(-1)?.text ?? '');
	const language = isPortuguese(`${title} ${gist}`) ? 1 : 0;
	const parts: Part[] = [
		['asked', reports.length > 0 ? '' : asked],
		// Names of files say nothing without the work that they belong to.
		[null, gist || (asked || isShipped ? '' : title)],
		[
			null,
			asLine(
				sentencesOf(ending[0]?.text ?? '').find(text => says(text, verdict) && !gist.includes(asLine(text))) ?? '',
			),
		],
		[null, calls > 0 && closings.length === 0 ? ['Stopped in mid-turn', 'Parou no meio do turno'][language] : ''],
		state,
		[
			'waiting',
			sentencesOf(ending.at(-1)?.text ?? '').find(
				text => text.endsWith('?') && text.length < 120 && subjectWords(text).length > 1,
			),
		],
	];
	const said = parts.flatMap(([label, text]) => (text ? (label ? `${labels[label][language]}: ${text}` : text) : []));
	return said.map((text, index) => (said[index + 1] && !/[?？…]$/.test(text) ? `${text}.` : text)).join(' ');
}
