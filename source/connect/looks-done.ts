import {Survey} from '../formats/briefing/survey.js';
import {withFates} from '../git/session-fates.js';
import type {Place} from '../model/config.js';
import type {Journal} from '../model/journal.js';
import type {Scope} from '../model/project.js';
import type {Task} from '../model/task.js';

/** A review leaves a lapsed todo unconfirmed, but no longer captured. */
function wasTodo(survey: Survey, task: Task): boolean {
	const origin = survey.originOf(task);
	const pending = origin?.transcript ? survey.journal.session(origin).pending : [];
	return pending.some(({text, followUp}) => text === task.text && !followUp);
}

/** An agent's leftover todos whose work was merged, or that nobody confirmed in time. No agent is told to do them. */
export function looksDoneIn(survey: Survey): Task[] {
	const unconfirmed = survey.journal.tasks({scope: survey.scope, states: ['unconfirmed']});
	const lapsed = unconfirmed.filter(task => (task.captured ? task.captured === 'todo' : wasTodo(survey, task)));
	return [...survey.leftovers().filter(task => survey.isMerged(task)), ...lapsed];
}

export const looksDone = (journal: Journal, place: Place, scope?: Scope): Task[] =>
	withFates(journal, place, fates => looksDoneIn(new Survey(journal, scope, fates)));
