import {lineFields, markedAs, markOf, textsIn} from '../model/line-origins.js';
import {
	metricNames,
	newDraft,
	type Origins,
	type PendingTask,
	type SessionDraft,
	textFields,
} from '../model/session.js';
import {textKey} from '../model/text.js';

function union<T>(old: T[], added: T[], key: (item: T) => string): T[] {
	const keys = new Set(old.map(key));
	return [...old, ...added.filter(item => !keys.has(key(item)))];
}

/** A task that both have takes the later word, unless only a transcript said it. */
function mergePending(base: SessionDraft, extra: SessionDraft): PendingTask[] {
	const restated = base.pending.map(task => {
		const again = extra.pending.find(({text}) => textKey(text) === textKey(task.text));
		if (!again || extra.unreviewed) return task;
		const notes = again.notes && {notes: union(task.notes ?? [], again.notes, textKey)};
		const due = again.due && {due: again.due};
		return {...task, state: again.state, priority: again.priority ?? task.priority, ...due, ...notes};
	});
	return union(restated, extra.pending, ({text}) => textKey(text));
}

/** A new line brings its mark. A marked one that a person or an MCP call says again becomes theirs. */
function originsAfter(base: SessionDraft, extra: SessionDraft): Origins | null {
	if (!base.origins && !extra.origins) return null;
	const marks = {...base.origins?.marks};
	for (const field of lineFields) {
		const known = new Map(textsIn(base, field).map(text => [textKey(text), text]));
		for (const text of textsIn(extra, field)) {
			const [origin, old] = [markedAs(extra, field, text), known.get(textKey(text))];
			if (!origin) delete marks[markOf(field, old ?? text)];
			else if (old === undefined) marks[markOf(field, text)] = origin;
		}
	}
	return {marks, isPartial: base.origins?.isPartial ?? false};
}

/** `more` laid over `base`: its items are added to the lists, and its stated values replace those of the base. */
export function mergeDrafts(base: SessionDraft, more: Partial<SessionDraft>): SessionDraft {
	const extra = newDraft(more);
	const stated = Object.fromEntries(Object.entries(more).filter(([, value]) => value !== null && value !== undefined));
	const merged: SessionDraft = {...base, ...stated, metrics: {...base.metrics}};
	for (const field of [...Object.values(textFields), 'completed'] as const)
		merged[field] = union(base[field], extra[field], textKey);
	merged.pending = mergePending(base, extra);
	merged.files = union(base.files, extra.files, ({path}) => path);
	merged.other = union(base.other, extra.other, ({text}) => text);
	for (const name of metricNames) merged.metrics[name] = extra.metrics[name] ?? base.metrics[name];
	merged.origins = originsAfter(base, extra);
	const isGuess = ({stoppedAt, origins}: SessionDraft) => stoppedAt && markedAs({origins}, 'stoppedAt', stoppedAt);
	if (base.stoppedAt && !isGuess(base) && isGuess(extra)) merged.stoppedAt = base.stoppedAt;
	return merged;
}
