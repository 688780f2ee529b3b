import type {Item} from '../../model/session.js';
import {leadingCodeSpan} from './escape.js';

// A changed file: `` `src/a.ts` — edit ``, or as people write it, bare, in bold or as a link, and with a remark.

const wrapped = /^\*\*([^*]{1,500})\*\*|^\[([^\]]{1,500})\]\([^()]{0,2000}\)/;
const pathEnd = /\s(?:[—–-]\s|\()|:\s/;
const writtenAnew = /^[^a-z]{0,6}(?:write|writ|creat|cria|nov[oa]\b|new\b|add(?:ed)?\W*$)/i;
const edited = /edit|replace|patch|modif|updat|chang|alterad|atualizad/i;
const actionFirst = /^([a-z]{1,12}):? (`[^`]{1,500}`)/i;

function split(line: string): {path: string; remark: string} {
	const content = line.replace(actionFirst, '$2 $1');
	const [whole, bold, link] = wrapped.exec(content) ?? [];
	const bare = whole ? `${bold ?? link}${content.slice(whole.length)}` : content;
	const span = leadingCodeSpan(bare);
	if (span) return {path: span.code, remark: span.rest};
	const cut = bold?.length ?? link?.length ?? content.search(pathEnd);
	return cut === -1 ? {path: bare, remark: ''} : {path: bare.slice(0, cut), remark: bare.slice(cut)};
}

export function readFileLine(content: string): Pick<Item, 'text' | 'action'> {
	const {path, remark} = split(content);
	return {text: path, action: writtenAnew.test(remark) ? 'write' : 'edit'};
}

/** Whether the line says more of the file than the one word of its action. */
export function hasRemark(content: string): boolean {
	const [first, second] =
		split(content)
			.remark.slice(0, 200)
			.match(/[\wÀ-\u1fff\u3040-\ud7ff]+/g) ?? [];
	return second !== undefined || (first !== undefined && !writtenAnew.test(first) && !edited.test(first));
}
