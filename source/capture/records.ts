import fs from 'node:fs';
import {type Loose, parsed, text} from '../formats/transcripts/loose.js';
import {Refusal} from '../model/errors.js';
import {limits} from '../model/limits.js';
import {fileRefusal} from '../store/disk/files.js';

export type ReadOptions = {
	/** In bytes of the file. */
	onProgress?: (done: number, total: number) => void;
	onWarning?: (message: string) => void;
};

const lineFeed = 10;
const chunkBytes = 256 * 1024;
const headBytes = {first: 4096, most: 4 * 1024 * 1024};
const zstdMagic = 0xfd2fb528;

/** Passes on the file's content, unpacked if it is compressed, until `take` returns false. A chunk is only lent. */
function eachChunk(path: string, size: number, take: (chunk: Buffer) => boolean, {onProgress}: ReadOptions = {}): void {
	const descriptor = fs.openSync(path, fs.constants.O_RDONLY | (fs.constants.O_NONBLOCK ?? 0));
	try {
		const stats = fs.fstatSync(descriptor);
		if (!stats.isFile()) throw new Refusal(`${path} is not a file; name a transcript, which ends in .jsonl or .json.`);
		if (stats.size > limits.transcriptBytes) throw new Refusal(`${path} is over the limit of 4 GB; split it.`);
		const buffer = Buffer.allocUnsafe(size);
		let wantsMore = true;
		let unpacker: {push(chunk: Uint8Array): void} | undefined;
		for (let done = 0; wantsMore && done < stats.size; ) {
			const chunk = buffer.subarray(0, fs.readSync(descriptor, buffer, 0, size, done));
			if (chunk.length === 0) break;
			if (done === 0 && chunk.length >= 4 && chunk.readUInt32LE() === zstdMagic) {
				// Required here because it builds its tables as it loads.
				const {Decompress} = require('fzstd') as typeof import('fzstd');
				unpacker = new Decompress(bytes => {
					wantsMore &&= take(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
				});
			}
			if (unpacker) unpacker.push(new Uint8Array(chunk));
			else wantsMore = take(chunk);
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
		return take(line.trimStart());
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
	let isDocument = false;
	const takeLine = (line: string) => {
		if (line.length === 0) return true;
		isDocument ||= isFirst && line.trim() === '{';
		isFirst = false;
		return !isDocument && take(parsed(line));
	};
	try {
		eachLine(path, takeLine, options);
		if (isDocument) take(parsed(fs.readFileSync(path, 'utf8').trimStart()));
	} catch (error) {
		throw fileRefusal(error, `read ${path}`);
	}
}
