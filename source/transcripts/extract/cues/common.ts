import {anywhere, exactly, opening} from './phrases.js';

export const workVerb = opening(
	/add|allow|analy[sz]e|audit|build|bump|change|clean|configure|convert|create|debug|delete|design|disable/,
	/document|drop|enable|extend|extract|fix|generate|handle|hide|implement|improve|install|integrate|investigate|make/,
	/migrate|modify|move|optimi[sz]e|port|prevent|redesign|reduce|refactor|remove|rename|replace|resolve|restructure/,
	/review|rework|rewrite|set ?up|simplify|speed up|split|support|switch|translate|update|upgrade|wire|write|do an? \w+/,
	/centrali[sz]e|consolidate|display|enhance|expose|include|put|ensure|restore|restyle|sort|validate/,
	/(?:adicion|ajust|alter|analis|arrum|atualiz|configur|consert|cri|document|implement|instal|integr)(?:a|e|ar)/,
	/(?:investig|melhor|migr|mud|otimiz|refator|revis|separ|ger)(?:a|e|ar)|(?:tro|simplifi|colo)(?:que|ca|car)/,
	/(?:escrev|mov|remov|resolv|convert|reescrev)(?:a|e|er)|corri(?:ja|ge|gir)|(?:inclu|substitu|extra)(?:a|i|ir)/,
	/renome(?:ie|ia|ar)|fa(?:ca|z|zer)/,
);

/** Opens by pointing at something that was said before, and so cannot stand alone. */
export const pointsBack = opening(
	/it|its|that|their|each(?= \w+s\b)|this(?= (?:way|will|would|should|also|one|\w+s|\w+ed)\b)|these|those|they|both|same|here|none|nothing/,
	/isso|isto|ele|ela|eles|elas|ambos|aqui|nenhuma?|nada/,
);

/** Names something by where it stood in the conversation, which is lost a month later. */
export const pointsAround = anywhere(
	/this(?! (?:\w+ )?(?:repo\w*|project|codebase|app|application|site|website|package|library))|these|those|them/,
	/(?:^|to )\S+ (?:it|that)|(?:use|with|for|to|of|about|around|like|on|in|into|at|from) (?:it|that)|above|attached|screenshot|(?:the|local|current) (?:branch|diff|changes|last commit)/,
	/(?:option|approach|direction|step|phase|number|item|point|suggestion|finding)s? #?(?:\d+|[a-d](?! \w))/,
	/isso|isto|aquilo|[dn]?es[st][ae]s?(?! (?:repo\w*|projeto|app|site))|acima|(?:opcao|passo|fase) \d+/,
);

export const doubt = anywhere(
	/maybe|perhaps|might|may|probably|likely|possibl[ey]|not sure|seems?|appears? to|guess|suggestion/,
	/talvez|provavelmente|parece|pode ser|sera que/,
);

/** A doubt or a condition. */
export const hedge = anywhere(doubt, /if|whether|unless/, /caso|se (?:voce|quiser|for|a gente)/);

export const assent =
	/^(?:(?:done|fixed|yes|no|right|perfect|great|ok(?:ay)?|actually|pronto|feito|corrigido|sim|não|beleza)(?:[,.:!]+| [—–-]) )+/i;

/** Opens with a choice that has been made. */
export const choice = opening(
	/(?:(?:we|i)(?:'ve| have)? )?(?:decided|chose|opted|settled on|went with)|we(?:'re| are) going with|from now on|decision:/,
	/(?:let'?s |we'll |we will )?(?:go|stick) with|(?:let'?s|we'll|we will) use|don'?t use .*, use/,
	/decidi(?:mos)?|opt(?:ei|amos) p\w+|escolh(?:i|emos)|vamos (?:usar|ficar com|adotar|de)|decisao:|nao us[ae] .*, us[ae]/,
	/us[ae] (?=.*(?:instead of|rather than|, not|because|em vez|porque))/,
);

/** Words that say nothing of the subject. */
export const emptyWord = exactly(
	/the|and|for|with|from|that|this|these|those|them|you|your|our|its|are|was|not|now|all|any|some|can|should|will/,
	/have|has|does|did|what|how|why|please|again|also|too|just|more|else|into|out|get|let|lets|use|work|start|continue/,
	/proceed|finish|next|rest|remaining|ahead|done|good|look|take|check|things?|stuff|everything|keep/,
	/going|tasks?|issues?|tickets?|bugs?|errors?|problems?|changes?|fix|fixes|plan|implement|implementation|code|files?/,
	/anything|something|both|other|needed|properly|correctly|following|complete|completed|successfully|first/,
	/hello|thanks|yes|ok|okay|one|here|there|still|sounds|option|where|left|off|whatever/,
	/que|com|para|pra|por|uma|dos|das|nos|nas|isso|esse|essa|este|esta|mais|tudo|como|continu\w+|tarefas?|erros?/,
	/problemas?|plano|codigo|arquivos?|obrigad[oa]|sim|nao|pode|ainda|aqui|opcao/,
);
