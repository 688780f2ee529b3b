import {counted} from '../model/text.js';
import type {App, Message} from './app.js';
import type {Action} from './keys/actions.js';
import {keyLabel, typesText} from './keys/bindings.js';
import {type ScreenName, screenNames} from './layer.js';
import {accent, bold, clip, dim, joined, type Line, line, lineWidth, span, spread} from './text/line.js';
import {projectTag} from './text/marks.js';
import {wrap} from './text/wrap.js';

// The rows above and below every screen.

const titles: Record<ScreenName, string> = {
	timeline: 'Timeline',
	projects: 'Projects',
	tasks: 'Tasks',
	search: 'Search',
	briefing: 'Briefing',
};

export function headerLine(app: App, openTasks: number, width: number): Line {
	const where = line(
		app.isDemo && span('demo · ', 'yellow'),
		app.scope ? (app.scope.project ? clip(projectTag(app.scope.project), 24) : 'no project') : dim('all projects'),
		' ',
	);
	const tabs = (gap: string, hasNames: boolean) =>
		joined(
			screenNames.map((name, index) => {
				const count = name === 'tasks' && openTasks > 0 && gap !== '' ? ` ${openTasks}` : '';
				if (name === app.screenName) return bold(`[${index + 1} ${titles[name]}${count}]`, accent);
				return line(gap, dim(`${index + 1}`), hasNames && ` ${titles[name]}`, dim(count), gap);
			}),
			' ',
		);
	const choices = [
		line(bold(' ctx  '), tabs(' ', true)),
		line(bold(' ctx  '), tabs('', true)),
		line(' ', tabs('', true)),
	];
	const fitting = choices.find(choice => lineWidth(choice) + lineWidth(where) < width);
	// All projects is the usual case, and need not be said where that would cost the tabs their names.
	if (!fitting && !app.scope) return choices.find(choice => lineWidth(choice) <= width) ?? tabs('', false);
	return spread(fitting ?? line(bold(' ctx  '), tabs('', false)), where, width);
}

const hint = (key: string, label: string) => line(span(key, accent), dim(` ${label}`));

/** As many keys as fit. Help and quit always do. */
export function hintLine(actions: Action[], isTyping: boolean, width: number): Line {
	const taken = new Set<string>();
	const usable = actions.flatMap(action => {
		const [key] = action.keys.filter(name => !taken.has(name) && !(isTyping && typesText(name)));
		for (const name of action.keys) taken.add(name);
		return key && action.hint && typeof action.handler !== 'string'
			? {key, group: action.group, spans: hint(keyLabel(key), action.hint)}
			: [];
	});
	const last = usable.filter(({group, key}) => group === 'always' && key !== 'ctrl-c').map(({spans}) => spans);
	const moves = actions.some(({group}) => group === 'moving') && width >= 80 ? [hint('↑↓', 'move')] : [];
	const shown: Line[] = [];
	for (const spans of [...moves, ...usable.filter(({group}) => group !== 'always').map(({spans}) => spans)]) {
		if (lineWidth(joined([...shown, spans, ...last], '  ')) < width) shown.push(spans);
	}
	return line(' ', joined([...shown, ...last], '  '));
}

const leads: Record<Message['tone'], Line> = {
	done: [span(' ✓ ', 'green')],
	plain: [span(' • ', accent)],
	refused: [bold(' ✗ ', 'red')],
};

export function messageLines(messages: Message[], width: number, most: number): Line[] {
	const lines = messages.flatMap(({text, tone, canUndo}) => {
		if (tone !== 'done') return wrap(text, width - 1, leads[tone]);
		const undo = canUndo ? line(dim(' · '), hint('u', 'to undo')) : [];
		return [line(clip(line(leads.done, text), width - lineWidth(undo) - 1), undo)];
	});
	return lines.slice(-most);
}

export function warnOfFiles(app: App): void {
	const [first, ...others] = app.journal.warnings();
	const more = others.length > 0 ? ` \`ctx doctor\` lists ${counted(others.length, 'more warning')}.` : '';
	if (first) app.say(`${first.path}: ${first.message}.${more}`, 'refused');
}
