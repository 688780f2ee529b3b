import {anywhere, exactly, opening} from './phrases.js';

export const reason = anywhere(
	/because|since|so(?! far)|otherwise|to (?:avoid|prevent|keep|allow|ensure)|(?<=[:;—] )ke(?:ep|pt)|^allows/,
	/(?:this|which) (?:ensures|means|allows|enables|prevents|avoids|keeps|lets|is (?:necessary|appropriate|needed))/,
	/porque|pois|ja que|senao|para (?:evitar|garantir|manter|que)/,
);

export const contrast = anywhere(/instead|rather than/, /em vez d\w+|ao inves d\w+/);

export const cause = anywhere(
	/root cause(?::| (?:is|was)(?! \S+(?:ed|ood|clear)\b))|(?:is|was|were) caused by|(?:this|which) caused|which is why/,
	/^the (?:real )?(?:cause|problem|issue|bug)(?::| was| is that)|(?:fail\w+|crash\w+|broke|happen\w+|occur\w+|\w+n't \w+(?: up)?) because/,
	/a causa (?:raiz )?(?:e|era|foi)|causad[oa] p\w+|^o (?:problema|bug|erro) (?:e|era|estava)|(?:falh|quebr|acontec|ocorr)\w+ porque/,
);

export const pastFault = anywhere(
	/(?:was|were)(?:n't| not| \w+ing| never| only| always)|previously|caus(?:ed|ing)|failed|broke|crashed|leaked|timed out|(?:did|could)(?:n't| not)/,
	/era|eram|estavam?|vinha|tinha|\w{3,}avam?/,
);

/** Says what the agent did. */
export const deed = opening(
	/(?:i(?:'ve| have)? )?(?:\w+ly )?(?:\w{3,}ed|built|made|wrote|rewrote|split|set up)(?= (?!to |by |in |for |on ))/,
	/\w{3,}ei|fiz|escrevi|removi|corrigi/,
);

/** Says how things work from now on. */
export const behaviour = anywhere(
	/now|no longer|(?:has|have) been|i \w{3,}ed|^the (?:changes?|refactoring|fix(?! is))|is fixed/,
	/agora|nao mais/,
);

/** Is about the routine around the work: checks, branches, reviews, and what the agent is about to do or say. */
export const routine = anywhere(
	/^(?:branch|committed|pushed|opened|verified|confirmed|checked|ran|try|then|now \w+ing|good|based on|to answer)|pr created|repl(?:y|ied|ies)/,
	/(?:tests?|checks?|build|lint\w*|ci|everything|all|tree)\b.* (?:pass\w*|green|clean|succe\w+)|compiles|\d+ issues/,
	/let me|let's|i'll|i (?:will|was|see)|here(?:'s| is| are)|summary of|what (?:was|i|changed)|you're (?:\w+ )?right/,
	/testes\b.* pass\w+|vou|aqui est\w+|resumo d\w+|tem razao/,
);

/** Work that is not worth a line of its own. */
export const upkeep = anywhere(
	/typos?|lint\w*|nolint|fmt|format(?:ting)?|imports?|comments?|feedback|wip|fixup|merge (?:branch|origin|remote|main|master)/,
	/test\w*|\w+_test|assert\w+|my (?:mistake|previous|earlier)|^revert|conflicts? (?:from|with)|formatacao|comentarios?/,
);

/** A stumble on the way, which tells nothing of the project. */
export const slip = anywhere(/^i (?:was|had)|my(?= )|missing \S+ import|lint\w*(?![./])|on line \d+/, /meu erro/);

/** Takes back an earlier explanation. */
export const retraction = anywhere(
	/(?:diagnosis|theory|analysis|explanation) was (?:wrong|incorrect)|nothing to do with|red herring|(?:n't|not) the (?:root )?cause/,
	/diagnostico estava errado|nada a ver com|nao (?:e|era) a causa/,
);

/** Its group is what had to go. */
export const replacing =
	/\b(?:replaced|swapped(?: out)?|(?:switched|moved|migrated)(?: away)? from|removed|dropped|troquei|substituí|removi)((?: (?!(?:with|by|to|for|from|in|and|por|de|d[ao]|e) )\S+){1,4})/i;

/** Says that the work does not stand as it was meant to. */
export const setback = anywhere(
	/^(?:the )?(?:commit|push|deploy\w*|release|migration|merge|rebase) (?:failed|was rejected)|nothing was (?:committed|pushed)/,
	/i (?:reverted|rolled back|undid) (?:everything|it|all)|(?:is|are) not fixed|(?:are|still) failing|tests?\b.* fail\.$/,
	/^o (?:commit|push|deploy) falhou|continuam? falhando|reverti tudo/,
);

/** Parts of the code, which a step of the work names and a piece of work does not. */
export const plumbing = anywhere(
	/helpers?|functions?|constants|types|fields?|dependency|package|directory|wire up|pass|\d+:/,
);

/** A step that any piece of work has. */
export const routineTodo = opening(
	/(?:re-?)?run|verify|validate|check|confirm|read|explore|understand|examine|inspect|review|research|launch|find|plan|analy[sz]e|consider|determine|identify|propose|hand off|user/,
	/commit|push|reply|report|present|summari[sz]e|synthesi[sz]e|ask|wait|final|fix \w+ errors?|.* (?:pr|pull request|branch|documentation|plan)$|.*code review/,
	/(?:rod|execut|verific|revis|explor|valid)(?:a|e|ar)|verifique|ler|leia|comit\w+/,
);

/** Work that is left for later. */
export const nextStep = anywhere(
	/^(?:we |you )?still needs? to|^you(?:'ll| will) need to(?! re)|^todo:|still needs? to be|(?:not|n't) (?:been )?(?:implemented|done|written|wired up) yet|not yet implemented|(?:in|for|as) a (?:follow-?up|later|separate)(?: pr)?\W*$/,
	/^(?:ainda )?falta(?! d[eao])|^ainda nao \w+ei|^fic(?:ou|a) pendente|^(?:voce )?(?:ainda precisa|vai precisar)/,
);

/** The agent asking for leave or for more to do. */
export const offer = anywhere(
	/want me to|would you|shall i|should i|let me know|i can|i could|i'd|if you|optional(?:ly)?|consider|you (?:can|could|may)/,
	/quer que|gostaria que|posso|se (?:voce )?quiser|me avis[ae]|opcional|voce pode/,
);

/** A heading over why something was done. */
export const background = exactly(
	/context|background|motivation|why|summary|overview|goal|(?:the )?problem|description/,
	/contexto|motivacao|resumo|objetivo|(?:o )?problema/,
);

/** Headings, lead-ins and labels, by the section that what follows belongs in. */
export const sections = [
	['questions', opening(/open questions?/, /(?:quest|pergunta|duvida)\w* em aberto/)],
	['debt', opening(/(?:known )?limitations?|known issues|tech(?:nical)? debt/, /divida tecnica|limitac\w+/)],
	[
		'pending',
		opening(
			/(?:\w+ )?next steps?|follow-?ups?$|future work|to-?dos?$|remaining(?: work| tasks| steps|$)|not (?:yet )?(?:done|implemented)(?: yet)?$|left to do|still to do|what(?:'s left| remains)/,
			/proximos? passos?|pendencias|(?:o que |ainda )*faltam?/,
		),
	],
	['decisions', exactly(/(?:(?:key|design) )*decisions?/, /decis(?:ao|oes)(?: \w+)*/)],
	['findings', exactly(/(?:the )?(?:root cause|cause|problem|bug)/, /causa(?: raiz)?|(?:o )?problema/)],
] as const;
