import {editDistance} from '../../model/edit-distance.js';
import type {Database, Sql} from '../../system/database.js';
import {remembered} from './cache.js';

// Every word of every project. So a word from here is only a candidate until it is found within the search's scope.

export const vocabularyTable = 'CREATE TABLE vocabulary (word TEXT PRIMARY KEY, letters INT) WITHOUT ROWID;';

const alphabet = [...'abcdefghijklmnopqrstuvwxyz'];
const afterAllLetters = '\u{10ffff}';

/** One bit for each letter that the word has. */
function letterBits(word: string): number {
	let bits = 0;
	for (let index = 0; index < word.length; index++) bits |= 1 << (word.charCodeAt(index) % 31);
	return bits;
}

export function addToVocabulary(db: Sql, words: readonly string[]): void {
	for (const word of words) db.run('INSERT OR IGNORE INTO vocabulary VALUES (?, ?)', word, letterBits(word));
}

export function removeFromVocabulary(db: Sql, words: readonly string[]): void {
	for (const word of words) db.run('DELETE FROM vocabulary WHERE word = ?', word);
}

export const knownAmong = (db: Database, words: readonly string[]): string[] =>
	db.column('SELECT word FROM json_each(?) CROSS JOIN vocabulary ON word = value', JSON.stringify(words));

export const wordsStarting = (db: Database, start: string, limit: number): string[] =>
	db.column(
		'SELECT word FROM vocabulary WHERE word >= ? AND word < ? ORDER BY word LIMIT ?',
		start,
		start + afterAllLetters,
		limit,
	);

/** Shortest first. */
export const wordsHolding = (db: Database, piece: string): string[] =>
	db.column(
		'SELECT word FROM vocabulary WHERE letters & @bits = @bits AND instr(word, @piece) ORDER BY length(word), word',
		{piece, bits: letterBits(piece)},
	);

/** The words that differ from this one only by a slip at the first letter. */
function slipsAtStart(db: Database, word: string): string[] {
	const rest = word.slice(1);
	const swapped = word.charAt(1) + word.charAt(0) + word.slice(2);
	return knownAmong(db, [rest, swapped, ...alphabet.flatMap(letter => [letter + word, letter + rest])]);
}

/** The words that start alike and lack at most `most`, 1 or 2, of its letters: `x & (x - 1)` clears one bit. */
const similarWords = (db: Database, word: string, most: number): string[] =>
	remembered(db, ['similar', word, most], () =>
		db.column(
			`SELECT word FROM (SELECT word, lacking & (lacking - 1) AS more FROM (
			SELECT word, @bits & ~letters AS lacking FROM vocabulary WHERE word >= @first AND word < @end
		)) WHERE ${most === 1 ? 'more' : 'more & (more - 1)'} = 0 AND length(word) >= @shortest`,
			{
				bits: letterBits(word),
				first: word.charAt(0),
				end: word.charAt(0) + afterAllLetters,
				shortest: word.length - most,
			},
		),
	);

/** What a mistyped word may stand for, in groups from the likeliest on. */
export function* nearWords(db: Database, word: string, isUnfinished: boolean): Generator<string[]> {
	const similar = similarWords(db, word, 1);
	yield [...similar.filter(known => editDistance(word, known, 1) === 1), ...slipsAtStart(db, word)];
	if (isUnfinished && word.length >= 5) {
		const startsAlike = (known: string) =>
			[-1, 0, 1].some(extra => editDistance(word, known.slice(0, word.length + extra), 1) <= 1);
		yield similar.filter(startsAlike).sort((one, other) => one.length - other.length);
	}
	if (word.length >= 8) yield similarWords(db, word, 2).filter(known => editDistance(word, known, 2) === 2);
}
