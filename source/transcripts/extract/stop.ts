import {isAfter, type Position} from '../clock.js';
import type {Digest, Turn} from '../digest.js';
import {gistOf, lastWorkIn} from './closing.js';
import {shipping} from './cues/person.js';
import {subjectWords} from './lines.js';
import {requestOf} from './prompts.js';
import {asLine, isPortuguese, passagesOf, plain, says, sentencesOf} from './prose.js';
import {lineOf} from './statements.js';

export type Edited = {path: string; latest: Position};

const labels = {
	asked: ['Last request', 'Último pedido'],
	edited: ['Last edited', 'Últimas edições'],
	uncommitted: ['Not committed by the agent', 'Sem commit do agente'],
	commit: ['Last commit', 'Último commit'],
	'pull request': ['Pull request opened', 'Pull request aberto'],
	waiting: ['Waiting for an answer', 'Aguarda resposta'],
} as const;

const outcome = /\b(?:done|complete|fixed|pass\w*|green|clean|pushed|pronto|feito)\b/;

type Part = [label: keyof typeof labels | null, text: string | undefined];

function askedIn(turn: Turn): string | undefined {
	const {text = '', isClear, isOrder} = requestOf(turn) ?? {};
	return isClear && (isOrder || turn.edits === 0) && subjectWords(text).length > 1 ? text : undefined;
}

/** What became of the last change, by the record of what was done. */
function stateOf({turns, contributions, facts}: Digest, files: Edited[]): Part {
	const made = contributions.made.at(-1);
	const index = turns.findLastIndex(({edits}) => edits > 0);
	const since = [made?.position, turns[index]?.prompts[0]?.position];
	const left = files.filter(({latest}) => since.every(position => !position || isAfter(latest, position)));
	if (left.length === 0) return [made?.kind ?? null, made?.title || made?.ref];
	const names = [...new Set(left.map(({path}) => path.replace(/.*\//, '')))];
	// A commit that was asked for may have been made in a way that leaves no trace.
	const isKnown = facts.branch && !turns.slice(index).some(({prompts}) => says(prompts[0]?.text ?? '', shipping));
	return [
		isKnown ? 'uncommitted' : 'edited',
		names.slice(0, 3).join(', ') + (names[3] ? ` (+${names.length - 3})` : ''),
	];
}

/** The last recap, if no work came after it. Else what was last done or asked, what became of it, and what the agent waits for. */
export function stopOf(digest: Digest, files: Edited[], title: string): string {
	const {turns} = digest;
	const recap = turns.slice(Math.max(lastWorkIn(turns), 0)).findLast(turn => turn.recap)?.recap;
	if (recap) return lineOf(sentencesOf(plain(recap.text).replace(/ \([^()]*\/config\)$/, '')));
	// What only looked around after the last change counts if it was plainly asked for.
	const looked = turns[lastWorkIn(turns)];
	const last =
		looked && askedIn(looked)
			? looked
			: (turns.findLast(({edits}) => edits > 0) ?? turns.findLast(({calls}) => calls > 0));
	if (!last) return '';

	const [gist, asked, state] = [gistOf(last), askedIn(last), stateOf(digest, files)];
	const {closings = [], calls = 0} = turns.at(-1) ?? {};
	const ending = passagesOf(closings.at(-1)?.text ?? '');
	const language = isPortuguese(`${title} ${gist}`) ? 1 : 0;
	const isCut = calls > 0 && closings.length === 0;
	const verdict = sentencesOf(ending[0]?.text ?? '').find(text => text.length < 60 && says(text, outcome));
	const parts: Part[] = [
		['asked', gist && last.edits > 0 ? '' : asked],
		[null, asked || gist || state[1] ? '' : title],
		[null, asLine(gist ?? verdict ?? '', asked && last.edits === 0 ? 140 : 220)],
		[null, isCut ? ['Stopped in mid-turn', 'Parou no meio do turno'][language] : ''],
		state,
		['waiting', sentencesOf(ending.at(-1)?.text ?? '').find(text => /^.{9,120}[?？]$/.test(text))],
	];
	const said = parts.flatMap(([label, text]) => (text ? (label ? `${labels[label][language]}: ${text}` : text) : []));
	return said.map((text, index) => (said[index + 1] && !/[?？…]$/.test(text) ? `${text}.` : text)).join(' ');
}
