import {checkAnswer} from '../../distill/answer.js';
import {applyAnswer, type Distilled} from '../../distill/apply-answer.js';
import {askableAgents, type Chosen, type ModelChoice, modelFor} from '../../distill/choose-model.js';
import {distill, savedSubject, undistilled} from '../../distill/distill.js';
import {requestFor} from '../../distill/request.js';
import {tokensIn} from '../../distill/tokens.js';
import {sessionJson} from '../../formats/json.js';
import {decodeText} from '../../formats/markdown/encoding.js';
import {offerJson} from '../../formats/offers.js';
import {isRefusal, Refusal, wrongUsage} from '../../model/errors.js';
import {findSession} from '../../model/find-by-name.js';
import type {SessionSummary} from '../../model/session.js';
import {counted, quoted} from '../../model/text.js';
import type {Written} from '../../store/store.js';
import {requireAgent} from '../agents/agent-name.js';
import {confirm, readInput} from '../frame/input.js';
import type {Invocation} from '../frame/invocation.js';
import {isTerminal} from '../frame/output.js';
import {offerLines} from '../journal/offers.js';
import {sessionLines} from '../journal/session-lines.js';

type Step = {session: SessionSummary; model: Chosen};

/** By then the fault lies with the agent, and not with one conversation. */
const mostFailuresInARow = 3;

function checkUsage(call: Invocation): void {
	const ways = ['prompt', 'from', 'all'].filter(flag => call.has(flag));
	const [way] = ways;
	const idle = ['with', 'model', 'timeout'].filter(flag => call.has(flag) && way && way !== 'all');
	const [one, other] = [...ways, ...idle];
	if (way && other) throw wrongUsage(`--${one} and --${other} contradict each other; give one.`);
	if (call.has('since') && way !== 'all') throw wrongUsage('--since narrows --all; give both, or name sessions.');
	if (way === 'all' && call.args.length > 0) throw wrongUsage('--all and ID contradict each other; give one.');
	if (way && call.args.length > 1) throw wrongUsage(`--${way} is about one session; give one ID.`);
	const model = call.text('model');
	if (model !== undefined && !/^\w\S*$/.test(model)) throw wrongUsage(`${quoted(model)} is not the name of a model.`);
}

/** Without an id it is the last conversation of this folder's project. */
function sessionsNamed(call: Invocation): SessionSummary[] {
	const journal = call.journal();
	const scope = call.scope(journal);
	const named = call.args.map(id => findSession(journal, id, scope));
	if (named.length > 0) return named.filter(({path}, index) => named.findIndex(one => one.path === path) === index);
	const project = call.projectHere(journal);
	const last = journal
		.sessions({scope: scope ?? (project === null ? undefined : {project}), byActivity: true})
		.find(({transcript}) => transcript);
	if (!last) throw new Refusal('No session here was saved from a transcript; `ctx save` or `ctx import` saves some.');
	return [last];
}

const resultJson = ({session, offers, ...counts}: Distilled) => ({
	session: sessionJson(session),
	...counts,
	offers: offers.map(offerJson),
});

function summaryOf({summary, value: {dropped}}: Written<Distilled>): string {
	return dropped > 0 ? `${summary}; ${dropped} more did not pass the checks` : summary;
}

function resultLines({out}: Invocation, written: Written<Distilled>): string[] {
	const {session, offers} = written.value;
	const notes = out.isTerminal ? [...sessionLines(out, session), ''] : [];
	const offered = offers.length > 0 ? ['', ...offerLines(out, offers)] : [];
	return [...notes, out.paint(summaryOf(written)), ...offered];
}

/** Says what it will cost and who would newly see the words, and asks. */
function agree(call: Invocation, steps: Step[]): void {
	const newcomers = new Set(steps.flatMap(({model}) => model.newcomer ?? []));
	if (call.has('all')) {
		const journal = call.journal();
		const tokens = steps.reduce((sum, {session}) => sum + tokensIn(requestFor(savedSubject(journal, session))), 0);
		const titles = [...new Set(steps.map(({model}) => model.title))].join(' and ');
		const rough = Number(tokens.toPrecision(2)).toLocaleString('en');
		call.out.tell(`${counted(steps.length, 'session')} to distill with ${titles}: about ${rough} tokens to send.`);
	}
	for (const sentence of newcomers) call.out.tell(sentence);
	if (call.has('all') || newcomers.size > 0) confirm('Go ahead?', call.has('yes'));
}

async function plan(call: Invocation, choice: ModelChoice): Promise<Step[]> {
	const journal = call.journal();
	const isAll = call.has('all');
	const filter = {scope: call.scope(journal), since: call.date('since')};
	const steps: Step[] = [];
	const passedOver = new Map<string, number>();
	for (const session of isAll ? undistilled(journal, filter) : sessionsNamed(call)) {
		try {
			savedSubject(journal, session);
			steps.push({session, model: await modelFor(journal, session, choice)});
		} catch (error) {
			if (!isAll || !isRefusal(error)) throw error;
			passedOver.set(error.message, (passedOver.get(error.message) ?? 0) + 1);
		}
	}
	for (const [reason, count] of passedOver) call.out.tell(`Passing over ${counted(count, 'session')}: ${reason}`);
	return steps;
}

/** Each session is a write of its own, so that a stop loses only the call that it interrupts. */
async function run(call: Invocation, steps: Step[], seconds?: number): Promise<Distilled[]> {
	const {out, writer} = call;
	const stop = new AbortController();
	for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.abort());
	const done: Distilled[] = [];
	const isSingle = steps.length === 1 && !call.has('all');
	let failures = 0;
	for (const [index, {session, model}] of steps.entries()) {
		if (stop.signal.aborted || failures === mostFailuresInARow) break;
		if (!isSingle || isTerminal(2))
			out.tell(`${isSingle ? '' : `${index + 1}/${steps.length} `}Asking ${model.title} about ${session.id}…`);
		try {
			const written = call.told(await distill(call.store(), session, model, {writer, seconds, signal: stop.signal}));
			if (!out.wantsJson) out.lines(isSingle ? resultLines(call, written) : [out.paint(summaryOf(written))]);
			done.push(written.value);
			failures = 0;
		} catch (error) {
			if (!isRefusal(error) || (isSingle && !stop.signal.aborted)) throw error;
			out.tell(`${session.id}: ${error.message}`);
			failures++;
		}
	}
	const left = steps.length - done.length;
	const offered = done.flatMap(({offers}) => offers).length;
	if (!isSingle && offered > 0) out.tell(`\`ctx offers\` lists ${counted(offered, 'offer')} to accept or dismiss.`);
	if (left > 0) call.exitCode = stop.signal.aborted ? 130 : 1;
	if (left > 0 && call.has('all'))
		out.tell(`${done.length} done and ${left} left; the same command takes up the rest.`);
	return done;
}

export async function distillSessions(call: Invocation): Promise<void> {
	checkUsage(call);
	const {out} = call;
	const from = call.text('from');
	if (from !== undefined || call.has('prompt')) {
		const [session] = sessionsNamed(call) as [SessionSummary];
		const subject = savedSubject(call.journal(), session);
		if (from === undefined) {
			const prompt = requestFor(subject);
			return out.result({session: session.id, tokens: tokensIn(prompt), prompt}, () => [prompt]);
		}
		const answer = checkAnswer(decodeText(readInput(from))?.lines.join('\n') ?? '', subject);
		const written = call.write(applyAnswer(session, answer));
		return out.result([resultJson(written.value)], () => resultLines(call, written));
	}

	const [typed, seconds] = [call.text('with'), call.count('timeout')];
	const agent = typed === undefined ? undefined : requireAgent(typed, askableAgents);
	const steps = await plan(call, {agent, name: call.text('model')});
	if (steps.length === 0) out.tell('There is nothing to distill.');
	else agree(call, steps);
	out.result((await run(call, steps, seconds)).map(resultJson), () => []);
}
