import type {Scope} from '../model/project.js';
import type {Action} from './keys/actions.js';
import {keyFor, keyLabel, typesText} from './keys/bindings.js';
import {type ScreenName, screenNames} from './layer.js';
import {bold, clickable, clip, dim, joined, type Line, line, lineWidth, span, spread} from './text/line.js';
import {projectTag} from './text/symbols.js';
import {wrap} from './text/wrap.js';
import type {Size} from './widgets/pane.js';

// The rows above and below every screen.

export type Message = {text: string; tone: 'done' | 'plain' | 'refused'; canUndo?: boolean};

type Shown = {screenName: ScreenName; scope: Scope | undefined; isDemo: boolean; calls: {size: number}};

const titles: Record<ScreenName, string> = {
	timeline: 'Timeline',
	projects: 'Projects',
	tasks: 'Tasks',
	search: 'Search',
	briefing: 'Briefing',
};

export function headerLine(app: Shown, openTasks: number, width: number): Line {
	const where = clickable(
		line(
			app.isDemo && span('demo · ', 'warning'),
			app.calls.size > 0 && span('distilling · ', 'warning'),
			app.scope ? (app.scope.project ? clip(projectTag(app.scope.project), 24) : 'no project') : dim('all projects'),
			' ',
		),
		'everywhere.chooseProject',
	);
	// A margin as wide as the brackets keeps the tabs from shifting.
	const tabs = (margin: string, between: string, hasNames = true) =>
		joined(
			screenNames.map(name => {
				const key = keyFor(`everywhere.${name}`);
				const count = name === 'tasks' && openTasks > 0 && margin !== '' ? ` ${openTasks}` : '';
				if (name === app.screenName) return bold(`[${key} ${titles[name]}${count}]`, 'accent');
				return clickable(
					line(margin, dim(key), hasNames && ` ${titles[name]}`, dim(count), margin),
					`everywhere.${name}`,
				);
			}),
			between,
		);
	const brand = bold(' ctx  ');
	const choices = [
		line(brand, tabs(' ', ' ')),
		line(brand, tabs(' ', '')),
		line(brand, tabs('', ' ')),
		line(' ', tabs('', ' ')),
	];
	const fitting = choices.find(choice => lineWidth(choice) + lineWidth(where) < width);
	// All projects is the usual case, and need not be said where that would cost the tabs their names.
	const named = fitting || app.scope || app.calls.size > 0 ? null : choices.find(choice => lineWidth(choice) <= width);
	return named ?? spread(fitting ?? line(brand, tabs('', ' ', false)), where, width);
}

const hint = (key: string, label: string) => line(span(key, 'accent'), dim(` ${label}`));

const ranks = {first: 0, usual: 1, last: 2};

/** As many keys as fit. Help and quit always do. */
export function hintLine(actions: Action[], isTyping: boolean, width: number): Line {
	const usable = actions.flatMap(({id, keys, hint: label, handler, group, rank}) => {
		const key = keys.find(name => !(isTyping && typesText(name)));
		// Everybody knows the other key that quits.
		const goesUnsaid = id === 'always.quit' && key !== keyFor(id);
		if (!key || !label || goesUnsaid || typeof handler === 'string') return [];
		const spans = clickable(hint(keyLabel(key), label.replace(/\[(.*)\]/, width >= 100 ? '$1' : '')), id);
		return {spans, group, rank: ranks[rank ?? 'usual']};
	});
	const always = usable.filter(({group}) => group === 'always').map(({spans}) => spans);
	const others = usable.filter(({group}) => group !== 'always').sort((one, other) => one.rank - other.rank);
	const shown =
		width >= 80 && actions.some(({group}) => group === 'moving')
			? [hint(keyFor('moving.up') + keyFor('moving.down'), 'move')]
			: [];
	let used = lineWidth(joined([...shown, ...always], '  '));
	for (const {spans} of others) {
		if (used + lineWidth(spans) + 2 >= width) continue;
		used += lineWidth(spans) + 2;
		shown.push(spans);
	}
	return line(' ', joined([...shown, ...always], '  '));
}

const leads: Record<Message['tone'], Line> = {
	done: [span(' ✓ ', 'success')],
	plain: [span(' • ', 'accent')],
	refused: [bold(' ✗ ', 'danger')],
};

export function messageLines(messages: Message[], {width, height}: Size): Line[] {
	const lines = messages.flatMap(({text, tone, canUndo}) => {
		if (tone !== 'done') return wrap(text, width - 1, leads[tone]);
		const undo = canUndo
			? line(dim(' · '), clickable(hint(keyFor('everywhere.undo'), 'to undo'), 'everywhere.undo'))
			: [];
		return [line(clip(line(leads.done, text), width - lineWidth(undo) - 1), undo)];
	});
	return lines.slice(-Math.floor(height / 3));
}
