import type {App} from '../app.js';
import type {Action} from '../keys/actions.js';
import {type Binding, type GroupName, keyGroups, keyLabel} from '../keys/bindings.js';
import {type ScreenName, screenNames} from '../layer.js';
import {accent, dim, line, span} from '../text/line.js';
import {type Choice, pick} from './picker.js';

const isListed = ({group, keys}: Action) => group !== 'moving' && !keys.includes('esc') && !keys.includes(':');

function choiceOf(app: App, {about, keys, handler}: Action): Choice {
	const note = span(keyLabel(keys[0] ?? ''), accent);
	return typeof handler === 'string'
		? {label: dim(about), note, run: () => app.say(handler)}
		: {label: about, note, run: handler};
}

/** The groups whose keys work on one screen only. */
const homes: Array<[GroupName, ScreenName]> = [
	...screenNames.map((name): [GroupName, ScreenName] => [name, name]),
	['session', 'timeline'],
];

const needNoRow = new Set(['add', 'import', 'closed']);

/** An action of another screen goes there. It runs at once only if it needs no row, which the user has not seen yet. */
function choicesOn(app: App, screen: ScreenName, group: GroupName): Choice[] {
	return Object.entries<Binding>(keyGroups[group].bindings).map(([name, {about, keys}]) => {
		const key = keyLabel(keys[0] ?? '');
		return {
			label: about,
			note: line(dim(`${keyGroups[screen].title} `), span(key, accent)),
			run() {
				app.show(screen);
				const handler = app.screen.actions().find(known => known.about === about)?.handler;
				if (needNoRow.has(name) && typeof handler === 'function') handler();
				else app.say(`${about}: press ${key}.`);
			},
		};
	});
}

export function openPalette(app: App, actions: Action[]): void {
	const elsewhere = homes
		.filter(([group]) => !actions.some(action => action.group === group))
		.flatMap(([group, screen]) => choicesOn(app, screen, group));
	pick(app, {
		title: 'Actions',
		choices: [...actions.filter(isListed).map(action => choiceOf(app, action)), ...elsewhere],
	});
}
