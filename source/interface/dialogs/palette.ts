import type {App} from '../app.js';
import type {Action} from '../keys/actions.js';
import {keyGroups, keyLabel} from '../keys/bindings.js';
import {screenNames} from '../layer.js';
import {accent, dim, line, span} from '../text/line.js';
import {type Choice, pick} from './picker.js';

const isListed = ({group, keys}: Action) => group !== 'moving' && !keys.includes('esc') && !keys.includes(':');

function choiceOf(app: App, {about, keys, handler}: Action): Choice {
	const note = span(keyLabel(keys[0] ?? ''), accent);
	return typeof handler === 'string'
		? {label: dim(about), note, run: () => app.say(handler)}
		: {label: about, note, run: handler};
}

/** An action of another screen goes there. It runs at once only if it needs no row, which the user has not seen yet. */
function elsewhere(app: App): Choice[] {
	return screenNames
		.filter(name => name !== app.screenName)
		.flatMap(name =>
			Object.entries(keyGroups[name].bindings).map(([action, {about, keys}]): Choice => {
				const key = keyLabel(keys[0] ?? '');
				return {
					label: about,
					note: line(dim(`${keyGroups[name].title} `), span(key, accent)),
					run() {
						app.show(name);
						const handler = app.screen.actions().find(known => known.about === about)?.handler;
						if (action === 'add' && typeof handler === 'function') handler();
						else app.say(`${about}: press ${key}.`);
					},
				};
			}),
		);
}

export function openPalette(app: App, actions: Action[]): void {
	pick(app, {
		title: 'Actions',
		choices: [...actions.filter(isListed).map(action => choiceOf(app, action)), ...elsewhere(app)],
	});
}
