import {folded, identifierParts, wordsOf} from '../../formats/search/tokens.js';
import {shortHash} from '../../model/hash.js';
import type {Section} from '../../model/session.js';
import type {Database} from '../disk/database.js';
import type {ItemRow} from '../index/schema.js';
import {addToVocabulary, removeFromVocabulary, vocabularyTable} from './vocabulary.js';

// The full-text index over `items`, by their ids. `extra` holds the parts of identifiers, and tags for the section and
// the project, so that a filter narrows a search before any row is read. The larger `hashsize` saves half of a build.
export const wordTables = `
CREATE VIRTUAL TABLE item_words USING fts5(text, extra, content='', columnsize=0, tokenize='ascii', prefix='1 2');
INSERT INTO item_words (item_words, rank) VALUES ('hashsize', 8388608);
CREATE VIRTUAL TABLE item_terms USING fts5vocab(item_words, row);
${vocabularyTable}
`;

/** Folding turns it into a space, so no text and no query can pass for a tag. */
const tagMark = '§';

export const sectionTag = (section: Section): string => tagMark + section.replace('_', '');
export const projectTag = (projectKey: string): string => `${tagMark}0${shortHash(projectKey)}`;

type Worded = Pick<ItemRow, 'id' | 'text' | 'section' | 'projectKey'>;

/** From this many items on, SQLite lists all its words faster than we can list the new ones. */
const manyItems = 5000;

function write(db: Database, sql: string, items: readonly Worded[]): void {
	const projectTags = new Map<string, string>();
	// FTS5 starts a new segment whenever an id is lower than the one before.
	for (const {id, text, section, projectKey} of items.toSorted((one, other) => one.id - other.id)) {
		if (!projectTags.has(projectKey)) projectTags.set(projectKey, projectTag(projectKey));
		const plain = folded(text);
		db.run(sql, id, plain, `${identifierParts(plain)}${sectionTag(section)} ${projectTags.get(projectKey)}`);
	}
}

const wordsIn = (items: readonly Worded[]): string[] => [
	...new Set(items.flatMap(({text}) => wordsOf(`${text} ${identifierParts(folded(text))}`))),
];

export function addWords(db: Database, items: readonly Worded[]): void {
	write(db, 'INSERT INTO item_words (rowid, text, extra) VALUES (?, ?, ?)', items);
	addToVocabulary(
		db,
		items.length < manyItems
			? wordsIn(items)
			: db.column('SELECT term FROM item_terms WHERE term NOT GLOB ?', `${tagMark}*`),
	);
}

export function removeWords(db: Database, items: readonly Worded[]): void {
	write(db, "INSERT INTO item_words (item_words, rowid, text, extra) VALUES ('delete', ?, ?, ?)", items);
	removeFromVocabulary(
		db,
		wordsIn(items).filter(word => !db.value('SELECT 1 FROM item_words(?) LIMIT 1', `"${word}"`)),
	);
}
