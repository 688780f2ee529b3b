import type {LineField} from '../../model/line-origins.js';
import type {Position} from '../clock.js';
import {emptyWord, workVerb} from './cues/common.js';
import {folded} from './prose.js';

export type ListField = Exclude<LineField, 'stoppedAt'>;

/** Something that might go into the session. What is not sure is only suggested; of two that are, the weightier goes first. */
export type Line = {
	field: LineField;
	text: string;
	position: Position;
	isSure: boolean;
	isExact?: true;
	weight?: number;
};

/** `CI`, `S3` and `15` say as much as a word. */
const shortName = /\b(?:(?!OK|PR)[A-Z][A-Z\d]|\d{2,})\b/g;

/** Chinese and Japanese by twos, the scripts of South-East Asia by fours, and any other by its spaces. */
const word =
	/[\u3040-\u9fff]{2}|[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]{4}|[\uac00-\ud7af]{2,}|[a-z\u00c0-\u1fff][\w\u00c0-\u0dff\u10a0-\u177f\u1e00-\u1fff]{2,}/g;

/** The words that say what a text is about. */
export const subjectWords = (text: string): string[] =>
	(folded(text.replace(/\bhttps?:\S+/g, '').replace(shortName, 'n$&')).match(word) ?? []).filter(
		(word, index) => !emptyWord.test(word) && !(index === 0 && workVerb.test(word)),
	);

/** What a text is about, in a form that `overlap` compares. */
export const subjectOf = (text: string): string[] => [...new Set(subjectWords(text).map(word => word.slice(0, 6)))];

/** The share of one subject that another has as well. */
export const overlap = (subject: string[], other: string[]): number =>
	subject.filter(stem => other.includes(stem)).length / Math.max(subject.length, 1);
