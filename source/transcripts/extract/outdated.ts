import {isAfter} from '../clock.js';
import type {Turn} from '../digest.js';
import {reportsOf} from './closing.js';
import {replacing, retraction} from './cues/agent.js';
import * as cues from './cues/person.js';
import {type Line, subjectOf} from './overlap.js';
import {ownSentences, requestOf} from './prompts.js';
import {passagesOf, says, sentencesOf} from './prose.js';

// What a later turn of the same conversation has made untrue.

/** After more turns of other work than this, what was left has mostly been dealt with on the way. */
const mostTouchUps = 2;

/** Products and code, which are not the first word. */
const namesIn = (text: string): string[] => text.match(/(?<=[\s(])(?:`[^`]+`|[A-Z][\w.-]*\w)/g) ?? [];

/** `Redis`, and not `Postgres`, of "Use Redis instead of Postgres". */
const chosenIn = (decision: string) =>
	decision.replace(/.* →/, '').split(/,? (?:because|since|instead|rather|over|not|porque|em vez) |: /)[0] ?? '';

function effectsOf(turn: Turn) {
	const asked = ownSentences(turn.prompts[0]?.text ?? '').slice(0, 6);
	const said = passagesOf(turn.closings.at(-1)?.text ?? '').flatMap(({text}) => sentencesOf(text));
	const orders = turn.calls > 0 ? asked.filter(text => !text.endsWith('?')) : [];
	return {
		turn,
		undoesAll: orders.some(text => says(text, cues.undoingAll)),
		refutes: said.some(text => says(text, retraction)),
		replaced: turn.changes > 0 ? said.flatMap(text => namesIn(replacing.exec(text)?.[1] ?? '')) : [],
		/** "Go on" is about what was left. */
		carriesOn: turn.edits > 0 && !requestOf(turn),
		isReportedDone: says(asked[0] ?? '', cues.didIt),
		subjects: [...orders, ...(turn.changes > 0 ? reportsOf(turn) : [])].map(subjectOf),
	};
}

type Effects = ReturnType<typeof effectsOf>;

/** The words of the title are in every turn, and so tie none to it. */
function isDealtWith(left: string, later: Effects[], title: string): boolean {
	const subject = subjectOf(left).filter(stem => !subjectOf(title).includes(stem));
	const isAbout = (other: string[]) =>
		subject.filter(stem => other.includes(stem)).length >= Math.min(Math.max(subject.length, 1), 2);
	return (
		later.some(({carriesOn, subjects}) => carriesOn || subjects.some(isAbout)) ||
		later.filter(({turn}) => turn.edits > 0).length > mostTouchUps ||
		(says(left, /^(?:you|voce)\b/) && later[0]?.isReportedDone === true)
	);
}

/** Tells whether a line was reversed, refuted, undone or dealt with. */
export function outdatedTest(turns: Turn[], title: string): (line: Line) => boolean {
	const effects = turns.slice(1).map(effectsOf);
	return ({field, text, position}) => {
		const later = effects.filter(({turn: {prompts}}) => prompts[0] && isAfter(prompts[0].position, position));
		const isUndone = later.find(({turn}) => turn.calls > 0)?.undoesAll === true;
		if (field === 'findings') return later.some(({refutes}) => refutes);
		if (field === 'pending' || field === 'debt') return isUndone || isDealtWith(text, later, title);
		if (field !== 'decisions') return false;
		return isUndone || namesIn(chosenIn(text)).some(name => later.some(({replaced}) => replaced.includes(name)));
	};
}
