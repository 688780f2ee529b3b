import type {Database} from '../../system/database.js';

// From one key to the next, a query changes only at its end. What was learnt about the rest is kept while the index is unchanged.

const mostAnswers = 5000;

const memories = new WeakMap<Database, {version: string; answers: Map<string, unknown>}>();

/** Keeps the values that were last asked for, where they are too large to keep all. */
export class Recent<Key, Value> {
	private readonly values = new Map<Key, Value>();

	constructor(private readonly most: number) {}

	get(key: Key, work: () => Value): Value {
		const {values} = this;
		const value = values.has(key) ? (values.get(key) as Value) : work();
		values.delete(key);
		values.set(key, value);
		if (values.size > this.most) values.delete(values.keys().next().value as Key);
		return value;
	}
}

/** To be called before each search. */
export function forgetIfChanged(db: Database): void {
	const version = `${db.value('SELECT total_changes()')} ${db.value('PRAGMA data_version')}`;
	const memory = memories.get(db);
	if (memory?.version !== version || memory.answers.size > mostAnswers) memories.set(db, {version, answers: new Map()});
}

/** `question` is all that the answer depends on, besides the index. */
export function remembered<Answer>(db: Database, question: unknown[], work: () => Answer): Answer {
	const answers = memories.get(db)?.answers ?? new Map();
	const key = JSON.stringify(question);
	if (!answers.has(key)) answers.set(key, work());
	return answers.get(key);
}
