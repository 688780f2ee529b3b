import type {Database} from '../disk/database.js';

// The full-text index over `items`, by their ids.

export const wordTables = `
CREATE VIRTUAL TABLE item_words USING fts5(text, content='', tokenize='unicode61 remove_diacritics 2');
`;

type Worded = {id: number; text: string};

/** FTS5 starts a new segment whenever an id is lower than the one before. */
const inOrder = (items: readonly Worded[]) => items.toSorted((one, other) => one.id - other.id);

export function addWords(db: Database, items: readonly Worded[]): void {
	for (const {id, text} of inOrder(items)) db.run('INSERT INTO item_words (rowid, text) VALUES (?, ?)', id, text);
}

export function removeWords(db: Database, items: readonly Worded[]): void {
	for (const {id, text} of inOrder(items)) {
		db.run("INSERT INTO item_words (item_words, rowid, text) VALUES ('delete', ?, ?)", id, text);
	}
}
