import type {App} from '../app.js';
import {type Action, bind, hinted} from '../keys/actions.js';
import {type Binding, type GroupName, keyGroups, keyLabel} from '../keys/bindings.js';
import type {Dialog} from '../layer.js';
import type {Key} from '../terminal/key-decoder.js';
import {accent, bold, cell, type Line, line, span} from '../text/line.js';
import {wrap} from '../text/wrap.js';
import {inside, isWide, type Size, TextPane, textWidth} from '../widgets/pane.js';
import {Scroll} from '../widgets/scroll.js';

const keysWidth = 13;

function groupLines(name: GroupName, width: number): Line[] {
	const {title, bindings} = keyGroups[name];
	const keysOf = ({keys}: Binding) =>
		keys.map(keyLabel).reduce((all, key) => (all.length + key.length + 2 < keysWidth ? `${all} ${key}` : all));
	return [
		[bold(title)],
		...Object.values<Binding>(bindings).flatMap(binding =>
			wrap(binding.about, width, cell(span(keysOf(binding), accent), keysWidth)),
		),
		[],
	];
}

/** The keys of what is in sight come first, then all others. */
class Help implements Dialog {
	private readonly scroll = new Scroll();
	private readonly groups: GroupName[];

	constructor(
		private readonly app: App,
		actions: Action[],
	) {
		this.groups = [...new Set([...actions.map(({group}) => group), ...(Object.keys(keyGroups) as GroupName[])])].filter(
			name => name !== 'dialog',
		);
	}

	intercept({name}: Key): boolean {
		const closes = ['?', 'f1', 'q', 'enter'].includes(name);
		if (closes) this.app.closeDialog();
		return closes;
	}

	actions(): Action[] {
		return [...bind('dialog', {cancel: hinted('close', this.app.closeDialog)}), ...this.scroll.actions()];
	}

	height(room: Size): number {
		return room.height;
	}

	view(size: Size) {
		const count = isWide(size) ? Math.floor(size.width / 50) : 1;
		const width = Math.floor(textWidth(size) / count);
		const columns: Line[][] = Array.from({length: count}, () => []);
		for (const name of this.groups) {
			columns
				.reduce((shortest, column) => (column.length < shortest.length ? column : shortest))
				.push(...groupLines(name, width - 2));
		}
		const length = Math.max(...columns.map(column => column.length)) - 1;
		const lines = Array.from({length}, (_, row) => line(...columns.map(column => cell(column[row], width))));
		return (
			<TextPane
				size={size}
				title={bold('Keys')}
				lines={lines}
				isActive
				{...this.scroll.fit(length, inside(size).height)}
			/>
		);
	}
}

export function openHelp(app: App, actions: Action[]): void {
	app.dialog = new Help(app, actions);
}
