import fs from 'node:fs';
import {Refusal} from '../model/errors.js';
import {limits} from '../model/limits.js';
import {fileRefusal} from '../system/files.js';
import {DocumentSplitter} from '../transcripts/document.js';
import {type Loose, parsed, text} from '../transcripts/loose-json.js';
import type {Agent, ReadOptions} from './agent.js';

/** Turns one file's records into events. */
export type Reader = {read(record: Loose): void; finish(): void};

/** A file that shows no known record among its first so many is no transcript. */
const mostStrangers = 1000;
const lineFeed = 10;
const chunkBytes = 256 * 1024;
const headBytes = {first: 4096, most: 4 * 1024 * 1024};

type Push = (chunk: Buffer) => void;

/** Turns what is compressed, or in UTF-16, into UTF-8. The start of the file tells which it is. */
function decoderFor(start: Buffer, push: Push): Push {
	const magic = start.toString('hex', 0, 4);
	if (magic === '28b52ffd') {
		// Required here because it builds its tables as it loads.
		const {Decompress} = require('fzstd') as typeof import('fzstd');
		const unpacker = new Decompress(bytes => push(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)));
		return chunk => unpacker.push(new Uint8Array(chunk));
	}
	if (!magic.startsWith('fffe')) return push;
	const decoder = new TextDecoder('utf-16le');
	return chunk => push(Buffer.from(decoder.decode(chunk, {stream: true})));
}

/** Passes on the file's content until `take` returns false. A chunk is only lent. */
function eachChunk(path: string, size: number, take: (chunk: Buffer) => boolean, {onProgress}: ReadOptions = {}): void {
	const descriptor = fs.openSync(path, fs.constants.O_RDONLY | (fs.constants.O_NONBLOCK ?? 0));
	try {
		const stats = fs.fstatSync(descriptor);
		if (!stats.isFile()) throw new Refusal(`${path} is not a file; name a transcript, which ends in .jsonl or .json.`);
		// Its head may be read, so that it is listed and the person hears why it is not saved.
		if (size === chunkBytes && stats.size > limits.transcriptBytes)
			throw new Refusal(`${path} is over the limit of 4 GB; split it.`);
		const buffer = Buffer.allocUnsafe(size);
		let wantsMore = true;
		let push: Push | undefined;
		for (let done = 0; wantsMore && done < stats.size; ) {
			const chunk = buffer.subarray(0, fs.readSync(descriptor, buffer, 0, size, done));
			if (chunk.length === 0) break;
			push ??= decoderFor(chunk, bytes => {
				wantsMore &&= take(bytes);
			});
			push(chunk);
			done += chunk.length;
			onProgress?.(Math.min(done, stats.size), stats.size);
		}
	} finally {
		fs.closeSync(descriptor);
	}
}

/** The start of a file, as far as the first field of this name. Empty if it cannot be read. */
export function headOf(path: string, field: string): string {
	const chunks: Buffer[] = [];
	let length = 0;
	try {
		eachChunk(path, headBytes.first, chunk => {
			const isFound = chunks.at(-1)?.includes(`"${field}"`) || chunk.subarray(0, -1024).includes(`"${field}"`);
			length += chunk.length;
			chunks.push(Buffer.from(chunk));
			return !isFound && length < headBytes.most;
		});
	} catch {
		return '';
	}
	return Buffer.concat(chunks).toString();
}

/** The first text field of this name in JSON that may be cut short. */
export function fieldIn(json: string, field: string): string | null {
	const found = new RegExp(`"${field}":\\s*"(?:\\\\.|[^"\\\\])*"`).exec(json)?.[0];
	return (found && text(parsed(`{${found}}`)[field])) || null;
}

/** Passes on each line, until `take` returns false. Memory does not grow with the file. */
function eachLine(path: string, take: (line: string) => boolean, options: ReadOptions): void {
	let begun: Buffer[] = [];
	let begunBytes = 0;
	const keep = (piece: Buffer) => {
		begunBytes += piece.length;
		if (begunBytes > limits.transcriptLineBytes) begun = [];
		else begun.push(Buffer.from(piece));
	};
	const takeBegun = () => {
		if (begunBytes > limits.transcriptLineBytes)
			options.onWarning?.(`A line of over 64 MB in ${path} was passed over.`);
		const line = Buffer.concat(begun).toString();
		[begun, begunBytes] = [[], 0];
		return take(line.startsWith('\ufeff') ? line.slice(1) : line);
	};
	const takeChunk = (chunk: Buffer) => {
		let start = 0;
		for (let end = chunk.indexOf(lineFeed); end !== -1; end = chunk.indexOf(lineFeed, start)) {
			if (start === 0) keep(chunk.subarray(0, end));
			if (!(start === 0 ? takeBegun() : take(chunk.toString('utf8', start, end)))) return false;
			start = end + 1;
		}
		keep(chunk.subarray(start));
		return true;
	};
	eachChunk(path, chunkBytes, takeChunk, options);
	takeBegun();
}

/** The records of a file of JSON lines, or of one JSON document, until `take` returns false. Broken ones are empty. */
export function eachRecord(path: string, take: (record: Loose) => boolean, options: ReadOptions = {}): void {
	let isFirst = true;
	let document: DocumentSplitter | undefined;
	const takeLine = (line: string) => {
		if (line.trim() === '') return true;
		if (document) return document.push(line).every(take);
		if (isFirst && line.trim() === '{') document = new DocumentSplitter();
		isFirst = false;
		return document !== undefined || take(parsed(line));
	};
	try {
		eachLine(path, takeLine, options);
		document?.end().every(take);
	} catch (error) {
		throw fileRefusal(error, `read ${path}`);
	}
}

/** The agent that wrote a file, by its first records. */
export function writerOf(path: string, candidates: Agent[]): Agent | undefined {
	let writer: Agent | undefined;
	let strangers = 0;
	eachRecord(path, record => {
		writer ??= candidates.find(agent => agent.recognises?.(record));
		return !writer && ++strangers < mostStrangers;
	});
	return writer;
}

/** Passes every record of a file to a reader. Throws a Refusal if the file is not this agent's. */
export function readRecords(path: string, agent: Agent, reader: Reader, options: ReadOptions): void {
	let isKnown = false;
	let strangers = 0;
	const take = (record: Loose) => {
		isKnown ||= agent.recognises?.(record) ?? true;
		reader.read(record);
		return isKnown || ++strangers < mostStrangers;
	};
	eachRecord(path, take, options);
	if (!isKnown) throw new Refusal(`${path} is not a transcript of ${agent.title}.`);
	reader.finish();
}

/** What stands between the first `<tag>` and the last `</tag>`, as agents mark the parts of a message. */
export function enclosed(message: string, tag: string): string | null {
	const start = message.indexOf(`<${tag}>`);
	const end = message.lastIndexOf(`</${tag}>`);
	return start === -1 ? null : message.slice(start + tag.length + 2, end > start ? end : undefined).trim();
}
