const english = `a about again all already an and any anything are as at be because been before but by can choose chose
chosen could d decide decided did didn do does doesn don end ever find for from get go going had happen happened has have
how i if in instead into is isn it its know last ll m me my no not of on or our over pick picked re reason remember s say
should show so t tell than that the their them then there these they this to up us use used using ve was wasn we went were
what when where which who why will with would you your`;

const portuguese = `a ao aos as com como da das de decidi decidido decidimos decidiu do dos e ela ele em era escolhemos
escolheu escolhi essa esse esta estamos este eu fizemos foi foram ha isso ja mais mas motivo na nao nas no nos nossa nosso
o onde optamos os ou para pela pelo por porque pra quais qual quando que quem se sem ser sobre tem temos um uma usamos
usando usar vamos vez`;

let fillers: Set<string> | undefined;

/** A word that frames a question without saying what it is about. */
export function isFiller(word: string): boolean {
	fillers ??= new Set(`${english} ${portuguese}`.split(/\s+/));
	return fillers.has(word);
}
