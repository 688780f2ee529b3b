/** `name` is as in the table of bindings. A key that types has `text`; a paste is one key, named `paste`. */
export type Key = {name: string; text?: string};

const pasteStart = '\u001b[200~';
const pasteEnd = '\u001b[201~';
const sequence = /\u001b(?:\[([0-?]*)[ -/]*([@-~])|O([A-DFHMP]))/y;
const unfinishedSequence = /\u001b\[[0-?]*$/y;

const controls: Record<string, string> = {
	'\r': 'enter',
	'\n': 'enter',
	'\t': 'tab',
	'\u007f': 'backspace',
	'\b': 'backspace',
	'\u001b': 'esc',
};
const finals: Record<string, string> = {
	A: 'up',
	B: 'down',
	C: 'right',
	D: 'left',
	H: 'home',
	F: 'end',
	M: 'enter',
	P: 'f1',
	Z: 'shift-tab',
};
const numbered: Record<string, string> = {
	1: 'home',
	3: 'delete',
	4: 'end',
	5: 'pageup',
	6: 'pagedown',
	7: 'home',
	8: 'end',
	11: 'f1',
};
const modifiers: Record<string, string> = {3: 'alt-', 5: 'ctrl-', 9: 'alt-'};
const withAlt: Record<string, string> = {
	b: 'alt-b',
	f: 'alt-f',
	d: 'alt-d',
	'\r': 'alt-enter',
	'\u007f': 'alt-backspace',
};

function plainKey(letter: string): Key {
	if (letter >= ' ' && letter !== '\u007f') return {name: letter === ' ' ? 'space' : letter, text: letter};
	return {name: controls[letter] ?? `ctrl-${String.fromCharCode(letter.charCodeAt(0) + 96)}`};
}

function sequenceKey([, parameters = '', final, shortFinal]: RegExpExecArray): Key[] {
	const [number = '', modifier = ''] = parameters.split(';');
	const name = final === '~' ? numbered[number] : finals[final ?? shortFinal ?? ''];
	return name ? [{name: (modifiers[modifier] ?? '') + name}] : [];
}

/** Turns what a terminal sends into keys, however that is cut into chunks. Ink's own input merges keys that share one. */
export class KeyDecoder {
	private held = '';

	decode(chunk: string): Key[] {
		const input = this.held + chunk;
		const keys: Key[] = [];
		let at = 0;
		const matchHere = (pattern: RegExp) => {
			pattern.lastIndex = at;
			return pattern.exec(input);
		};
		while (at < input.length && !matchHere(unfinishedSequence)) {
			const escaped = matchHere(sequence);
			const alt = input[at] === '\u001b' ? withAlt[input[at + 1] ?? ''] : undefined;
			if (escaped?.[0] === pasteStart) {
				const end = input.indexOf(pasteEnd, at);
				if (end === -1) break;
				keys.push({name: 'paste', text: input.slice(at + pasteStart.length, end)});
				at = end + pasteEnd.length;
			} else if (escaped) {
				keys.push(...sequenceKey(escaped));
				at += escaped[0].length;
			} else if (alt) {
				keys.push({name: alt});
				at += 2;
			} else {
				const letter = String.fromCodePoint(input.codePointAt(at) as number);
				keys.push(plainKey(letter));
				at += input.startsWith('\r\n', at) ? 2 : letter.length;
			}
		}
		this.held = input.slice(at);
		return keys;
	}

	get isWaiting(): boolean {
		return this.held !== '';
	}

	/** Stops waiting for the end of a sequence. Of a paste, what has come is kept. */
	flush(): Key[] {
		const {held} = this;
		this.held = '';
		return held.startsWith(pasteStart) ? [{name: 'paste', text: held.slice(pasteStart.length)}] : [];
	}
}
