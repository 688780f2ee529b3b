import {splitPrivate} from '../model/private.js';
import {type Keyword, keywordsIn} from '../store/search/query/questions.js';
import type {Term} from '../store/search/query/terms.js';
import {folded} from '../store/search/query/tokens.js';
import {termsOfText} from '../store/search/trace.js';

// What a prompt is about, as far as its own words tell.

/** The words of everyday work with an agent. They are in every project, so they say nothing of this one, however small its store. */
const routineWords = `add address ahead amend analyse analyze apply approve approved ask bad base best better branch broken bug build
	bump change check ci clean cleanup close code codebase comment commit continue cool correct create current debug delete description
	diff doc draft edit error example explain fail failure feedback file fine finish first fix follow format full git github good great
	guess help hey hi hmm idea implement implementation improve issue keep kk latest left lgtm line lint linter local log look lol main
	master mean meaningful merge message move new next nice nope note ok okay open option origin pass perfect plan please pls point pr
	problem proceed pull push question read ready rebase refactor remote remove repo request rest revert review right run second sense
	simplify small sorry sound stage start stash status step stop stuff suggestion summary test thank thanks think try undo update
	version wait work write wrong yeah yep yes see don can't let's two
	abra abrir adiciona adicionar adicione ajuda ajusta ajustar ajuste alteracao alteracoes arquivo arruma arrumar arrume atualiza
	atualizar atualize beleza bom certo codigo comita comitar commita commitar continua continuar corrige corrigir corrija cria criar
	crie erro explica explique faca falha falhando faz favor implementa implementar implemente mudanca novo nova obrigada obrigado
	olha otimo passo perfeito plano problema proximo remova remover revisa revisar revise roda rodar rode segue seguir sim sobe
	subir tenta tentar tente testar teste valeu veja verifica verificar verifique`;

let routine: Set<string> | undefined;

function isRoutineWord(word: string): boolean {
	routine ??= new Set(routineWords.split(/[\s']+/));
	const stem = word.replace(/(?:ing|ed|es|s)$/, '');
	return (
		/^\d{1,2}$/.test(word) || [word, stem, `${stem}e`, stem.replace(/(.)\1$/, '$1')].some(form => routine?.has(form))
	);
}

export const isRoutine = ({words}: Term): boolean => words.every(isRoutineWord);

/** For how many telling words it counts. A name of several parts, such as `SHOP-42`, tells as much as two. */
export const telling = ({term, weight}: Keyword): number =>
	weight < 0.5 || isRoutine(term) ? 0 : weight > 1 && term.words.length > 1 ? 2 : 1;

/** By the first of these that fits. Any other prompt is an order. */
const kinds = {
	/** It leans on what was just said or shown, so its own words tell only part of what it is about. */
	'follow-up': [
		/^\W*(?:also|and|but|so|then|yes|yeah|yep|no|nope|ok|okay|hmm+|wait|actually|(?:how|what) about|what if|e|mas|entao|sim|nao|tambem)\b/,
		/^\W*(?:\d|[a-d])[.):]|\b(?:option|opcao) \w\b|\blet's do \w\b/,
		/\b(?:this(?! (?:project|repo|repository|codebase|app)\b)|these|those|here|above|the other|similar|also|too(?=[?.]|$)|(?:is|does|do|was|with|for|about) (?:it|that)|(?:did|didn't|do|are) you(?! (?:remember|recall|know)))\b/,
		/\b(?:isso|isto|disso|nisso|[dn]?ess[ae]s?(?! (?:projeto|repo))|aqui|acima|tambem)\b/,
	],
	/** It asks where something stands in the code, which the code tells best. */
	lookup: [
		/^(?:where (?:else|is|are)|onde)\b.*\b(?:used|called|callers|defined|referenced|usad[ao]|chamad[ao]|definid[ao])\b/,
	],
	/** It asks what was done, known or decided. */
	past: [
		/\b(?:why|how come|(?:did|had|were)(?:n't)? we|remember|remind me|last (?:time|week)|por ?que|pq|lembra|ultima vez)\b/,
		/\b(?:how|where|when|what|which|who)\b[^.?!\n]{0,40}\b(?:did|was|were|do we|\w{3,}ed)\b/,
		/\b(?:como|onde|quando|qual|quais|quem|o que)\b[^.?!\n]{0,40}(?:\b(?:foi|era|ficou)|[aei]mos)\b/,
	],
	question: [
		/^(?:wh(?:at|ich|en|ere|o)|how|should|como|qua(?:l|is|ndo)|onde|quem|o que|devemos)\b/,
		/^(?!(?:can|could|pode)\b).*\b(?:should|deve\w*)\b.*\?$/,
	],
};

type Kind = keyof typeof kinds | 'order';

/** Of a long prompt, the person's own words stand before or after what they pasted. */
const readAtEachEnd = 600;
const mostKeywords = 20;
const openingPrompts = 5;
/** A longer prompt has a "why" or a "what" somewhere, whatever it is for. It is a follow-up or an order. */
const longestQuestion = 250;

/** A plan or a ticket says what it is about from its title on, and ends in steps that all of them have. */
const title = /^(?:.*\n+)?#{1,2} (?=\S)/;

const errorOutput =
	/(?:error|exception|panic|fatal|warning|erro)(?:\[\w+\]| \w+\d)?:|--- FAIL|npm ERR|failed (?:to|with)|⎿/i;

function gistOf(whole: string): {text: string; isDocument: boolean} {
	const start = whole.length > readAtEachEnd ? title.exec(whole.slice(0, readAtEachEnd))?.[0].length : undefined;
	if (start) return {text: whole.slice(start, start + readAtEachEnd), isDocument: true};
	const isLong = whole.length > 2 * readAtEachEnd;
	return {text: isLong ? `${whole.slice(0, readAtEachEnd)}\n${whole.slice(-readAtEachEnd)}` : whole, isDocument: false};
}

function kindOf(text: string): Kind {
	const plain = folded(text).toLowerCase().replaceAll('’', "'");
	const possible =
		text.length > longestQuestion ? ['follow-up' as const] : (Object.keys(kinds) as Array<keyof typeof kinds>);
	return possible.find(kind => kinds[kind].some(pattern => pattern.test(plain))) ?? 'order';
}

/** `text` is the part of `whole` that is looked up. */
export type Prompt = {
	whole: string;
	text: string;
	terms: Term[];
	kind: Kind;
	hasError: boolean;
	/** Whether the agent has yet to find its feet. Later it has read the code itself, and so had the author of a plan. */
	isOpening: boolean;
};

/** Null for one that is about nothing in particular: "yes", "commit that", "fix the lint errors". */
export function readPrompt(typed: string, number: number): Prompt | null {
	const whole = splitPrivate(typed).open.trim();
	// A command of the agent's or of the shell, or what a program says in the person's place.
	if (/^(?:\/[\w:-]+$|!|<[a-z]+[-_][\w-]+[ >])/.test(whole)) return null;
	const {text, isDocument} = gistOf(whole);
	const all = termsOfText(text);
	const keywords = keywordsIn(all);
	const heaviest = keywords
		.filter(telling)
		.toSorted((one, other) => other.weight - one.weight)
		.slice(0, mostKeywords);
	const terms = keywords.length > mostKeywords / 2 ? heaviest.map(({term}) => term) : all;
	const kind = isDocument ? 'order' : kindOf(text);
	if (heaviest.reduce((count, keyword) => count + telling(keyword), 0) < (kind === 'past' ? 1 : 2)) return null;
	const isOpening = number <= openingPrompts && !isDocument;
	return {whole, text, terms, kind, hasError: errorOutput.test(text), isOpening};
}
