import {type Loose, parsed} from './loose-json.js';

const withoutComma = (json: string) => json.trimEnd().replace(/,$/, '');

/**
 * Turns an indented JSON document into records, line by line: its own plain fields, and each object in one of its lists.
 * So it is never held whole, and one that was cut short gives what it has.
 */
export class DocumentSplitter {
	private indent: string | undefined;
	private fields: Loose | null = null;
	private element: string[] | null = null;

	/** The records that this line completes. The first line to pass is the one after the opening brace. */
	push(line: string): Loose[] {
		this.indent ??= /^[ \t]*/.exec(line)?.[0].repeat(2) ?? '';
		if (this.element) {
			this.element.push(line);
			if (!line.startsWith(`${this.indent}}`)) return [];
			const record = parsed(withoutComma(this.element.join('')));
			this.element = null;
			return [record];
		}
		if (line.startsWith(`${this.indent}{`)) {
			const isWhole = line.trim() !== '{';
			if (!isWhole) this.element = [line];
			return [...this.end(), ...(isWhole ? [parsed(withoutComma(line))] : [])];
		}
		if (line.includes('":')) this.fields = {...this.fields, ...parsed(`{${withoutComma(line)}}`)};
		return [];
	}

	end(): Loose[] {
		const {fields} = this;
		this.fields = null;
		return fields ? [fields] : [];
	}
}
