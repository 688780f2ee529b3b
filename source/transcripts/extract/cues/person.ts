import {anywhere, opening} from './phrases.js';

/** What people put before a request. */
export const filler = opening(
	/ok+(?:ay)?|yes|yeah|yep|sure|great|good|nice|cool|perfect|awesome|thanks|thank you|hi|hey|hello|hm+|ah|oh|well|actually/,
	/i think|so|now|next(?=,)|first|also|and|then|finally|alright|btw|please|pls|just/,
	/(?:can|could|would|will) (?:you|u|we)|let'?s|let us|help me(?: to)?|(?:take a )?look at:/,
	/i(?: want| need| would like|'d like)(?: you| us)? to|we (?:should|need to|have to|want to)|go ahead and|try to/,
	/(?:your|the) (?:task|job|goal) is to|(?:task|goal|problem|tarefa|objetivo):/,
	/sim|beleza|blz|otimo|perfeito|obrigad[oa]|valeu|oi|ola|bom dia|boa (?:tarde|noite)|agora|entao|depois(?! d)|tambem/,
	/e(?= )|por favor|vamos|bora|(?:voce |vc )?(?:pode(?:ria)?|consegue)|me ajud[ae] a/,
	/(?:eu )?(?:quero|preciso|precisamos|queria|gostaria)(?: que(?: voce| vc)?|(?: de)?(?= \S+r ))/,
);

/** A request without a verb of its own, which says what is wanted or how things ought to be. */
export const wish = opening(
	/(?:i|we)(?: want| need| would like|'d like)|work on|(?:eu )?(?:quero|preciso|precisamos|queria|gostaria)/,
	/(?!.*(?:\?|\b(?:what|which|how|why|qual|quais|como) )).+ (?:should(?:n't)?|must|needs? to|deve(?:ria)?m?|tem que)/,
);

/** Says that something is wrong, or asks about it. */
export const symptom = anywhere(
	/problems?|bugs?|errors?|warnings?|fail\w*|crash\w*|broken?|wrong|slow|missing|stuck|\w*\?$/,
	/(?:does|do|is|are|ca|wo)n'?t|cannot|(?:does|do|is|are) not|problemas?|erros?|falha\w*|quebr\w+|lent[oa]|nao/,
);

/** The last turn did not do what it said. */
export const complaint = anywhere(
	/^(?:no|nope|nao)(?! (?:problem|worries|need))|still|same (?:error|issue|problem)|revert|undo/,
	/(?:\w+n't|not) (?:work\w*|help|fix\w*)|ainda|mesmo (?:erro|problema)|nao (?:funcion|resolv)\w+/,
);

export const undoingAll = anywhere(
	/(?:undo|revert|scrap|discard|throw|roll back) (?:it|that|this|all|everything)/,
	/(?:desfa|revert|descart)\w+ (?:isso|tudo)/,
);

export const didIt = opening(/done|i(?:'ve| have)? (?:\w+ed|set|did|done|ran) (?:it|that)/, /feito|ja \w+ei/);

export const undoing = anywhere(
	undoingAll,
	/undo|revert|remove|delete|drop|roll(?: \w+)? ?back/,
	/desfa\w+|revert\w+|remov\w+|tir[ae]/,
);

export const shipping = anywhere(/commit\w*|push|pr|pull request/, /comit\w+/);

/** Steering and housekeeping, which is seldom what a session was about. */
export const chore = opening(
	/reply|respond|answer|say|respond[ae]|diga|(?:read|explore|(?:take a )?look at|lei?a) (?:\S+ ){0,2}(?:\S+[./]\w|readme|codebase|repo)\S*/,
	/git|commit\w*|push|merge|rebase|update from|amend|(?:re-?)?run(?!.* and (?:fix|find))|stop|wait|no|not|nope|but|still|same/,
	/(?:open|create|make|raise|update|abr[aei]r?|cri[ae]r?|fa(?:ca|z)) (?:(?:an?|the|um|o|new|draft) )*(?:pr|pull request|commits?|branch(?:es)?)/,
	/try again|undo|revert|looks|lgtm|don'?t|do not|never|you are|you're|act as|follow the|make sure/,
	/(?:do it|go|continue|proceed)\W*$/,
	/comit\w+|rod[ae]r?(?!.* e corri)|espera|nao|mas|ainda|tent[ae]r? de novo|nunca|voce e|atue como/,
);

/** Work that every branch has, so that only the branch tells one such session from another. */
export const stockJobs = [
	['Address review feedback', /\b(?:pr|review|open) (?:comments?|feedback)|feedback (?:for|to address)/],
	['Resolve merge conflicts', /conflicts? (?:with|from) \S*(?:main|master|origin|.*branch)|\bmerg.* conflicts?/],
	['Review the changes', /\breview(?: the | this | these | pr |$)|^\S+\/pull\/\d+$/],
	['Fix the checks', /\b(?:lint|tests?|ci|build)\b.{0,20} (?:fail|error|issue)|fix (?:\w+ ){0,2}(?:lint|test)/],
] as const;

/** Ends a line after which something is pasted. */
export const pasteFollows = /(?::|\b(?:this|these|the following|below|isto|isso|abaixo|a seguir)[.?]?)\s*$/;

/** What follows "let's use" is named elsewhere, or is a tool for the moment. */
export const unnamed = anywhere(
	/^ (?:it|that|your|what|the (?:first|second|last|plan)|[a-d\d]$|a (?:primeira|segunda|sua))/,
	/(?:to|pa?ra) (?:see|check|find|debug|test|ver\w*)|agents?|for now/,
);

/** What is typed in answer to a question about one of these is never kept. */
export const credential = anywhere(
	/(?:pass(?:word|phrase|code)|secret|token|key|credential|pin|senha|segredo|chave)s?/,
);

/** A question about how to go on, not about the work. */
export const procedure = anywhere(
	/proceed|continue|go ahead|ready|commit\w*|push|do next|would you like me|should i (?:wait|run|write|start)|reply|this pr/,
	/prosseguir|continuar/,
);

/** An answer that puts the choice off, or hands it back. */
export const evasion = anywhere(
	/^(?:other|skip|none|something else)\W*$|^(?:what|why|how|push|commit|reply)|discuss|explain|tell me|not sure|don'?t know|you (?:decide|choose)|up to you/,
	/^outro\W*$|expli(?:que|ca)|nao sei|(?:voce|vc) (?:decide|escolhe)/,
);
