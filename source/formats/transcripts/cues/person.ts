import {anywhere, opening} from './phrases.js';

/** What people put before a request. */
export const filler = opening(
	/ok(?:ay)?|yes|yeah|yep|great|good|nice|cool|perfect|awesome|thanks|thank you|hi|hey|hello|hm+|ah|oh|well|actually/,
	/so|now|next(?=,)|first(?= )|also|and|then|finally|alright|btw|please|pls|just|(?:claude|codex|gemini)(?=,)/,
	/ultrathink|think (?:hard(?:er)?|deeply)(?=[.,:])|(?:can|could|would|will) (?:you|u|we)|let'?s|let us|help me(?: to)?/,
	/i(?: want| need| would like|'d like)(?: you| us)? to|we (?:should|need to|have to|want to)|go ahead and|try to/,
	/(?:your|the) (?:task|job|goal) is to|(?:task|goal|tarefa|objetivo):/,
	/sim|beleza|blz|otimo|perfeito|obrigad[oa]|valeu|oi|ola|bom dia|boa (?:tarde|noite)|agora|entao|depois(?! d)|tambem/,
	/e(?= )|por favor|vamos|bora|(?:voce |vc )?(?:pode(?:ria)?|consegue)|me ajud[ae] a/,
	/(?:eu )?(?:quero|preciso|precisamos|queria|gostaria)(?: que(?: voce| vc)?|(?: de)?(?= \S+r ))/,
);

/** A request without a verb of its own. */
export const wish = opening(
	/(?:i|we)(?: want| need| would like|'d like)/,
	/(?:eu )?(?:quero|preciso|precisamos|queria|gostaria)/,
);

export const shipping = anywhere(/commit\w*|push|pr|pull request/, /comit\w+/);

/** Trying whether the agent answers at all. */
export const ping = opening(/reply|respond|answer|say/, /respond[ae]|diga/);

/** Steering and housekeeping, which is seldom what a session was about. */
export const chore = opening(
	ping,
	/git|commit\w*|push|merge|rebase|amend|(?:re-?)?run(?!.* and (?:fix|find))|stop|wait|no|not|nope|but|still|same/,
	/(?:open|create|make|raise|update|abr[aei]r?|cri[ae]r?|fa(?:ca|z)) (?:(?:an?|the|um|o|new|draft) )*(?:pr|pull request|commit|branch)/,
	/try again|undo|revert|looks|lgtm|enter plan mode|don'?t|do not|never|you are|you're|act as|follow the|make sure/,
	/comit\w+|rod[ae]r?(?!.* e corri)|espera|nao|mas|ainda|tent[ae]r? de novo|nunca|voce e|atue como/,
);

/** Getting to know the project, before the work. */
export const orientation = anywhere(
	/familiari[sz]e|up to speed|(?:^read|^look at|^explore) (?:\S+ ){0,2}(?:\S+\.md|readme|codebase|repo|project)\W*$/,
	/familiari[sz]ar|^lei?a (?:\S+ ){0,2}(?:\S+\.md|readme|projeto)\W*$/,
);

export const objectPointsBack = opening(
	/\S+ (?:it|that|them|those|these|this(?! (?:repo|project|codebase|app|issue|bug|pr|branch)))/,
	/\S+ (?:isso|isto|ele|ela|aquilo)/,
);

/** Corrects what the agent has just done. */
export const touchUp = anywhere(
	/line \d+|typo|you (?:just )?(?:added|wrote|made|changed|did|forgot|missed|broke)/,
	/linha \d+|(?:voce|vc) (?:fez|criou|escreveu|mudou|esqueceu|quebrou)/,
);

/** Ends a line after which something is pasted. */
export const pasteFollows = /(?::|\b(?:this|these|the following|below|isto|isso|abaixo|a seguir)[.?]?)\s*$/;

/** Where a long request turns from what is wanted to how to go about it. */
export const proviso = /,? (?:and )?(?:make sure|be sure|ensure that|let me know|don'?t forget|garanta que|lembre)\b/i;

const reason = /instead of|rather than|, not|because|since|em vez d\w+|ao inves d\w+|porque|pois/.source;

export const choice = anywhere(
	/(?:we|i)(?:'ve| have)? (?:decided|chose|settled on|agreed(?= on| to| that))|we(?:'re| are) going with|from now on/,
	/(?:let'?s|we'll|we will|we should|we're going to|i'd rather) (?:go with|stick (?:to|with)|stay (?:with|on))/,
	/(?:let'?s|we'll|we will|we're going to) (?:standardi[sz]e on|use|keep(?! \w+ing\b| on\b| at\b))|^decision:/,
	/^(?:go|stick) with|^don'?t use .*, use/,
	/decidi(?:mos)?|opt(?:ei|amos) p\w+|escolh(?:i|emos)|ficou decidido|(?:de agora|daqui) (?:em diante|pra frente)/,
	/vamos (?:usar|manter|ficar com|adotar|de|com|seguir com)|^decisao:|^nao us[ae] .*, us[ae]/,
	new RegExp(`^us[ae] (?=.*(?:${reason})\\b)`),
);

/** "Let's use the debugger to see why" picks a tool for the moment. */
export const errand = anywhere(
	/to (?:see|check|find|look|debug|test|verify|figure|investigate|explore)|(?:sub-?)?agents?|for now/,
	/(?:para|pra) (?:ver|checar|testar|verificar|descobrir|investigar)|por enquanto/,
);

/** What was chosen is named elsewhere. */
export const unnamed = opening(
	/it(?! simple)|that|this|option|approach|your|what|[a-d1-4](?! \w)|the (?:first|second|third|last|latter|former|plan|recommend\w+)/,
	/isso|ess[ae]|a (?:opcao|primeira|segunda|sua)/,
);

export const rule = opening(/don'?t use|do not use|never|always|prefer/, /nao us[ae]|nunca|sempre|prefira/);
