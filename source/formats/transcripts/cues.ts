// The words that tell what kind of thing a sentence says, in English and Portuguese. Unless a pattern has the `i` flag,
// it is matched against `folded` text: lower case, without accents.

/** What people put before a request. */
export const filler =
	/^(?:(?:ok(?:ay)?|yes|yeah|yep|great|good|nice|cool|perfect|thanks|thank you|hi|hey|hello|so|now|next|also|and|then|finally|alright|please|pls|just|claude|codex|gemini|(?:can|could|would|will) (?:you|we)|let['’]?s|let us|i(?: want| need| would like|['’]d like)(?: you| us)? to|we (?:should|need to|have to|want to)|help me(?: to)?|go ahead and|try to|sim|beleza|blz|ótimo|perfeito|obrigad[oa]|valeu|oi|olá|bom dia|boa tarde|agora|então|depois|também|e|por favor|vamos|bora|(?:você |vc )?(?:pode(?:ria)?|consegue)|(?:eu )?(?:quero|preciso|queria|gostaria)(?: que(?: você)?| de(?= \S+r ))?(?= (?!um |uma |o |a |de ))|precisamos(?: de)?|me ajud[ae] a)[\s,!.:]+)+/i;

export const workVerb =
	/^(?:add|allow|audit|build|bump|change|clean|configure|convert|create|debug|delete|deploy|design|disable|document|drop|enable|extract|fix|generate|handle|implement|improve|integrate|investigate|make|migrate|move|optimi[sz]e|port|refactor|remove|rename|replace|resolve|restructure|review|rewrite|set ?up|simplify|speed up|split|support|switch|translate|update|upgrade|wire|write|do an? \w+|(?:adicion|ajust|alter|arrum|atualiz|configur|consert|cri|document|implement|integr|investig|melhor|migr|mud|otimiz|refator|revis|separ|ger)(?:a|e|ar)|(?:escrev|mov|remov|resolv|convert|reescrev)(?:a|e|er)|corri(?:ja|ge|gir)|(?:inclu|substitu|extra)(?:a|i|ir)|renome(?:ie|ia|ar)|tro(?:que|ca|car)|simplifi(?:que|ca|car)|fa(?:ca|z|zer))\b/;

/** Steering and housekeeping, which is never what a session was about. */
export const chore =
	/^(?:git|commit\w*|comit\w+|push|merge|rebase|amend|(?:re-?)?run|rod[ae]r?|(?:open|create|make|raise|update|abr[aei]r?|cri[ae]r?|fa(?:ca|z)) (?:(?:an?|the|um|o|new|draft) )*(?:pr|pull request|commit|branch)|reply|respond|answer|say|respond[ae]|diga|stop|wait|espera|no|nope|nao|but|mas|still|ainda|same|try again|tent[ae]r? de novo|undo|revert|looks?|lgtm|enter plan mode|(?:don'?t|do not|never|nunca))\b/;

/** Opens by pointing at something that was said before, and so cannot stand alone. */
export const pointsBack =
	/^(?:it|its|it's|that|that's|this(?= (?:is|was|means|will|would|should|also|\w+s)\b)|these|those|they|both|same|here|isso|isto|ele|ela|eles|elas|ambos|aqui)\b/;
export const objectPointsBack =
	/^\S+ (?:it|that|them|those|these|this(?! (?:repo|project|codebase|app|issue|bug))|isso|isto|ele|ela|aquilo)\b/;

export const hedge =
	/\b(?:maybe|perhaps|might|probably|likely|possibly|not sure|seems?|if|whether|unless|talvez|provavelmente|parece|caso|sera que|se (?:voce|quiser|for|a gente))\b/;

export const personsChoice =
	/\b(?:(?:we|i)(?:'ve| have)? (?:decided|chose|settled on|agreed)|(?:let'?s|we'll|we will|we should|we're going to|i'd rather) (?:go with|stick (?:to|with)|stay (?:with|on)|standardi[sz]e on)|(?:let'?s|we'll|we will|we're going to) (?:use|keep) |we(?:'re| are) going with|from now on|decidi(?:mos)?|opt(?:ei|amos) p|escolh(?:i|emos)|ficou decidido|vamos (?:usar|manter|ficar com|adotar|de|com|seguir com) |(?:de agora|daqui) (?:em diante|pra frente))|^(?:decision|decisao):|^(?:use|usa|go with) .*\b(?:instead of|rather than|because|em vez d|ao inves d|porque)/;
export const constraint = /^(?:don'?t use|do not use|never|always|prefer|nao us[ae]|nunca|sempre|prefira)\b/;

export const agentsChoice =
	/\b(?:(?:we|i)(?:'ve| have)? (?:decided|chose|opted|settled on|went with)|(?:we|i) (?:used|kept|picked) .*\b(?:instead of|rather than)|decidi(?:mos)?|opt(?:ei|amos) p|escolh(?:i|emos)|(?:usei|mantive) .*\b(?:em vez|ao inves) d)|^(?:chose|opted|went with|decided)\b/;
export const undecided = /\b(?:not|n't|never|nao|once|until|when|before|quando) (?:\w+ )?(?:decid|chos|escolh|settl)/;

export const cause =
	/\b(?:root cause (?:is|was)|(?:is|was|were) caused by|turn(?:s|ed) out|(?:i|we) (?:found|discovered|learned) that|which is why|^the (?:real |actual |underlying )?(?:cause|culprit|problem|issue|bug) (?:is|was)(?! (?:now |already )?(?:fixed|resolved|clear|gone))|a causa (?:raiz )?(?:e|era|foi)|causad[oa] p|descobri(?:mos)? que|^o (?:problema|bug|erro) (?:e|era|estava|acontecia|ocorria))/;
export const fix =
	/^(?:(?:i(?:'ve| have)? )?(?:also )?(?:fixed|resolved)|corrigi(?:d[oa]|mos)?|resolvi(?:d[oa])?|consertei)\b(?! (?:and|e) )/;
/** Stands alone where a reply opens with the news, and the next sentence says what was wrong. */
export const bareFix = /^(?:fixed|resolved|corrigido|resolvido)(?: (?:and|e) \w+| it)?[.!]$/;
export const unresolved =
	/\b(?:still (?:fail|broken|not)|not (?:yet )?fixed|could(?:n't| not)|unable to|ainda (?:falha|nao)|nao consegui)/;

export const shortcut =
	/\b(?:workaround|hard-?coded|temporary (?:fix|hack)|for now|coverage gap|gambiarra|provisori[oa]|por enquanto)\b/;

/** The agent asking for leave or for more to do. */
export const offer =
	/\b(?:want me to|would you like|do you want|shall i|should i|let me know|tell me|say the word|if you(?:'d)? (?:want|like|need|prefer)|i can|i could|anything else|(?:any|which) of these|sounds? good|ready to|can i|optional(?:ly)?|consider|you (?:can|could|may|might)|quer que|gostaria que|deseja|posso|devo|se (?:voce )?(?:quiser|preferir)|me (?:avis[ae]|diga)|mais alguma|opcional|considere|voce pode)\b/;
/** Things to do at once, which are stale by the next session. */
export const tryOut =
	/^(?:open|run|re-?run|restart|reload|refresh|try|visit|serve|start|review|check|verify|test|commit|push|merge|abr[ai]r?|rod[ae]r?|execut[ae]r?|reinici[ae]r?|test[ae]r?|confira|revis[ae]r?)\b/;
export const nothing = /^(?:none|nothing|n\/a|no (?:\w+ ){0,2}(?:needed|required|left)|nenhuma?|nada)\b/;

/** Headings, lead-ins and labels in an agent's summary, by the section that what follows belongs in. */
export const sectionCues = [
	[
		'questions',
		/^(?:open questions?|questions? for you|unresolved|(?:questo|questa|pergunta|duvida)\w* (?:em aberto|para voce))/,
	],
	[
		'pending',
		/^(?:(?:suggested|recommended|optional|possible) )?(?:next(?: steps?| up)?$|next steps?|(?:the )?remaining(?: (?:work|tasks|steps|items)|$)|still (?:to do|open|pending|needed)|(?:what's )?left to do|not (?:yet )?done|to-?dos?$|follow-?ups?$|pending$|proximos? passos?|pendencias|pendentes?$|(?:o que |ainda )*faltam?\b)/,
	],
	['debt', /^(?:known (?:issues?|limitations?)|limitations?$|tech(?:nical)? debt|divida tecnica|limitac\w+)/],
	['decisions', /^(?:(?:key|design) )?(?:decisions?(?: made| taken)?|decis(?:ao|oes)(?: tomadas?)?)$/],
	['errors', /^(?:key fix\w*|(?:bugs?|errors?|issues?) fixed|erros? (?:corrigid|resolvid)\w+)/],
	[
		'findings',
		/^(?:root cause|(?:the )?cause$|(?:key )?findings?|what i found|what was wrong|gotchas?$|causa(?: raiz)?$|descobertas?|achados)/,
	],
] as const;

/** Words that say nothing of the subject. */
export const emptyWord =
	/^(?:the|and|for|with|from|that|this|these|those|them|you|your|our|its|are|was|not|now|all|any|some|can|should|will|have|has|does|did|what|how|why|please|again|also|just|more|else|into|out|get|let|lets|use|work|start|continue|proceed|finish|next|first|rest|remaining|ahead|done|good|look|take|check|things?|stuff|everything|anything|tasks?|issues?|tickets?|bugs?|errors?|problems?|changes?|fix|fixes|plan|implement|implementation|code|files?|hello|thanks|yes|okay|que|com|para|por|uma|dos|das|nos|nas|isso|esse|essa|este|esta|mais|tudo|como|continu\w+|tarefas?|erros?|problemas?|plano|codigo|arquivos?|obrigad[oa])$/;
