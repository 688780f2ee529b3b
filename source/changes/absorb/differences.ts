import type {Statement} from '../../formats/derived/statement.js';
import type {EditedFile} from './edited-file.js';
import {asNote, isLossy} from './recognise.js';
import {statementKey} from './take-in.js';

type Differences = {
	/** `rewords` is the line that this one seems to have replaced. */
	added: Array<{next: Statement; rewords?: Statement}>;
	/** The same words with another box, priority or strike. */
	changed: Array<{old: Statement; next: Statement}>;
	deleted: Statement[];
};

function sharesWords(one: string, other: string): boolean {
	const words = (text: string) => new Set(text.toLowerCase().split(/\s+/));
	const [own, others] = [words(one), words(other)];
	const shared = [...own].filter(word => others.has(word));
	return one.slice(0, 20) === other.slice(0, 20) || shared.length * 2 >= Math.min(own.size, others.size);
}

/** Words typed at the end of a line come after our suffixes, which then read as text. */
function withoutSuffixesOf(old: Statement, next: Statement): Statement {
	const text = next.text.replace(/ \((?:desde|since|projeto:|project:) (.+?)\)(?!\))/g, (suffix, value) =>
		[old.since, old.project].includes(value) && !old.text.includes(suffix) ? '' : suffix,
	);
	return text === next.text
		? next
		: {...next, text, since: next.since ?? old.since, project: next.project ?? old.project};
}

const sameMarks = (old: Statement, next: Statement) =>
	old.state === next.state && old.priority === next.priority && old.struck === next.struck;

/** What was done to the lines of a derived file. Without the original, every line counts as added. */
export function differences({content, original}: EditedFile): Differences {
	const before = new Map(original?.statements.map(statement => [statementKey(statement), statement]));
	const after = new Set(content.statements.map(statementKey));
	const gone = new Set([...before.values()].filter(old => !after.has(statementKey(old))));
	const added: Differences['added'] = [];
	const changed: Differences['changed'] = [];

	for (const next of content.statements) {
		// A line that lost only its project's name is the same line.
		const old =
			before.get(statementKey(next)) ??
			[...gone].find(lost => statementKey({...lost, project: null}) === statementKey(next));
		if (old) {
			gone.delete(old);
			if (!sameMarks(old, next)) changed.push({old, next: {...next, project: old.project}});
		} else {
			const rewords = [...gone].find(lost => lost.kind === next.kind && sharesWords(lost.text, next.text));
			// We cannot tell what a rewording means for the part that was not shown, so both are kept.
			const keepsBoth = rewords !== undefined && isLossy(rewords.text);
			if (keepsBoth) gone.delete(rewords);
			const line = rewords ? withoutSuffixesOf(rewords, next) : next;
			added.push({next: keepsBoth || (original && line.kind === 'session') ? asNote(line) : line, rewords});
		}
	}
	return {added, changed, deleted: [...gone]};
}
