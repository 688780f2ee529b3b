// The loop, step by step. Each checks what the model received and what the store holds, and hands on through `memo`.
import assert from 'node:assert/strict';
import {join} from 'node:path';
import {until} from './desk.js';
import {contentOf, filesHolding, filesIn} from './files.js';
import {endDaemons} from './isolation.js';

const briefing = '# Briefing: ';
const reminder = 'Recalled by ctx';
const distilling = 'Write the lasting notes';
const urgentTask = 'Rotate the staging keys';
/** No briefing holds it, since it is a finding of an older session. */
const finding = 'The partner gateway drops webhooks whose signature is padded, so the padding is stripped';
const question = 'Why does the partner gateway drop webhooks with a padded signature?';
const decision = 'Give up after five retries, because the partner then blocks the sender';
/** The schema asks for every list. */
const lists = ['decisions', 'errors', 'pending', 'questions', 'debt', 'conventions', 'finished', 'replaced'];
const notes = {
	...Object.fromEntries(lists.map(name => [name, []])),
	title: 'Retry deliveries',
	stoppedAt: 'Deliveries are retried; jitter is next.',
	findings: [{text: 'A sixth attempt gets the sender blocked for an hour', turn: 1}],
};

const count = (text, piece) => text.split(piece).length - 1;
const holds = (text, piece, what) => assert(text.includes(piece), `${what} lacks “${piece}”.`);
const lacks = (text, piece, what) => assert(!text.includes(piece), `${what} holds “${piece}”.`);

/** Prompts and replies are each said once, so that the model knows its cue and the screen shows which reply has come. */
let turnCount = 0;
const turn = (prompt, calls) => ({prompt: `${prompt} (${++turnCount})`, calls, reply: `That is reply ${turnCount}.`});

const sessionsOf = async desk => (await desk.json('sessions', '--project', desk.name)).filter(({agent}) => agent);
const promptsIn = async (desk, {id}) =>
	(await desk.json('show', id, '--conversation')).turns.map(({parts}) => parts.find(p => p.kind === 'prompt')?.text);

const storeText = ({home}) => filesIn(join(home, '.context-agent')).map(contentOf).join('\n');

/** The one session of this conversation, once the end hook has saved these turns. No other command may have saved it. */
async function savedWith(desk, turns) {
	const prompts = turns.map(({prompt}) => prompt);
	await until('the conversation to be saved', () => storeText(desk).includes(turns.at(-1).reply));
	await desk.settled();
	const sessions = (await sessionsOf(desk)).filter(({transcript}) => transcript);
	const kept = await Promise.all(sessions.map(session => promptsIn(desk, session).catch(() => [])));
	const own = sessions.filter((_, index) => kept[index].includes(prompts[0]));
	assert.equal(own.length, 1, 'One session should hold the conversation.');
	assert.deepEqual(kept[sessions.indexOf(own[0])], prompts);
	return own[0];
}

function isBriefedOnce([first, ...later], ...pieces) {
	for (const piece of pieces) holds(first.text, piece, 'The model’s first request');
	for (const {text} of [first, ...later]) assert.equal(count(text, briefing), 1, 'A request should hold one briefing.');
}

async function connected(desk, memo) {
	await desk.ctx('new', '--topic', 'Lost deliveries', '--finding', finding, '--date', '2024-03-01');
	for (const topic of ['Invoices', 'Exports']) await desk.ctx('new', '--topic', topic, '--finding', `${topic} work`);
	await desk.ctx('task', 'add', urgentTask, '--priority', 'high');

	const [{files}] = await desk.json('connect', desk.agent, '--dry-run');
	memo.settings = new Map(files.map(({path}) => [path, contentOf(path)]));
	for (const command of ['connect', 'disconnect']) await desk.ctx(command, desk.agent, '--yes');
	for (const [path, before] of memo.settings) assert.equal(contentOf(path), before, `${path} is not as it was.`);
	await desk.ctx('connect', desk.agent, '--yes');
}

async function briefed(desk, memo) {
	memo.conversation = await desk.open();
	memo.turns = [turn('Hello')];
	const heard = await memo.conversation.say(memo.turns[0]);
	isBriefedOnce(heard, `${briefing}${desk.name}`, urgentTask);
	lacks(heard[0].text, reminder, 'A greeting');
}

/** Nobody presses a key meanwhile, so a call that waited for approval would never be made. */
async function recorded(desk, memo) {
	const {ctxTool, write, title} = desk.driver;
	memo.task = `Add the dead-letter queue that ${title} left in ${desk.name}`;
	const work = turn('Retry failed deliveries', [
		ctxTool('record_decision', {text: decision}),
		ctxTool('add_task', {text: memo.task}),
		write(join(desk.folder, 'retry.js'), 'export const retries = 5;\n'),
	]);
	const heard = await memo.conversation.say(work);
	memo.turns.push(work);
	const task = (await desk.json('tasks')).find(({text}) => text === memo.task);
	assert.equal(task?.project, desk.name, 'The task should be in this project.');
	holds(heard.at(-1).text, task.id, 'What the model got back');
}

async function reminded(desk, memo) {
	// Some agents save after a turn, and recall does not wait for a writer.
	await desk.settled();
	const asking = turn(question);
	const [{text}] = await memo.conversation.say(asking);
	memo.turns.push(asking);
	holds(text, finding, 'The request');
	assert.equal(count(text, reminder), 1, 'The request should hold one reminder.');
}

async function savedOnce(desk, memo) {
	await memo.conversation.leave();
	const session = await savedWith(desk, memo.turns);
	assert.equal((await sessionsOf(desk)).length, 1, 'The tools and the hook should have made one session.');
	assert.equal(session.agent, desk.agent);
	assert.deepEqual(session.decisions, [decision]);
	assert.deepEqual(
		session.pending.map(({text}) => text),
		[memo.task],
	);
	assert.deepEqual(
		session.files.map(({path}) => path),
		['retry.js'],
	);
	const kept = await desk.ctx('show', session.id, '--conversation');
	for (const told of [urgentTask, reminder]) lacks(kept, told, 'The kept conversation');
	memo.session = session;
}

const isDistilling = ({text, schema}) => text.includes(distilling) && (!schema || 'stoppedAt' in schema.properties);

async function distilled(desk, {session, turns}) {
	const {answerTool, toolsWhenAsked = [], otherModel} = desk.driver;
	const distill = () => desk.ctx('distill', session.id, '--model', otherModel);
	const shown = () => desk.json('show', session.id);
	const [before, began] = [await shown(), Date.now()];

	desk.model.play({isCue: isDistilling, status: 401, text: 'The API key is not valid'});
	await assert.rejects(distill, ({stderr}) => /nothing was changed.*sign in/s.test(stderr));
	assert.deepEqual(await shown(), before);

	const calls = answerTool ? [{name: answerTool, input: notes}] : [];
	const heard = desk.model.play({isCue: isDistilling, calls, text: JSON.stringify(notes)});
	await distill();
	const [{text, tools, model}] = heard;
	assert.equal(heard.length, 1, 'It should take one request.');
	assert.equal(model, otherModel);
	assert.deepEqual(tools, toolsWhenAsked);
	holds(text, turns[1].prompt, 'The request');
	for (const told of [briefing, reminder]) lacks(text, told, 'The request');

	const after = await shown();
	assert.equal(after.stoppedAt, notes.stoppedAt);
	assert.deepEqual([after.findings, after.decisions], [[notes.findings[0].text], [decision]]);
	assert.deepEqual(filesHolding(desk.home, distilling, began), [], 'The call should have left no transcript.');
	await desk.ctx('import', '--yes');
	assert.equal((await sessionsOf(desk)).length, 1, 'The call should have left no conversation.');
}

async function briefedOnTheNotes(desk, {task}) {
	isBriefedOnce(await desk.ask(turn('Go on')), notes.stoppedAt, task, decision);
}

async function recordedHeadless(desk) {
	const task = 'Alert on repeated failures';
	const work = turn('Note what is left', [desk.driver.ctxTool('add_task', {text: task})]);
	isBriefedOnce(await desk.ask(work), urgentTask);
	const {pending} = await savedWith(desk, [work]);
	assert.deepEqual(
		pending.map(({text}) => text),
		[task],
	);
}

async function resumed(desk, memo) {
	memo.conversation = await desk.openThroughCtx('resume', memo.session.id).ready();
	const more = turn('Add jitter', [desk.driver.write(join(desk.folder, 'jitter.js'), 'export const jitter = 1;\n')]);
	const [{text}] = await memo.conversation.say(more);
	for (const {reply} of memo.turns) holds(text, reply, 'The request');
	await memo.conversation.leave();
	const {id, files} = await savedWith(desk, [...memo.turns, more]);
	assert.equal(id, memo.session.id);
	assert.deepEqual(files.map(({path}) => path).sort(), ['jitter.js', 'retry.js']);
}

async function briefedAfterClearing(desk) {
	const conversation = await desk.open();
	const first = turn('Hello');
	await conversation.say(first);
	await conversation.enter(desk.driver.clear);
	await conversation.ready();
	const heard = await conversation.say(turn('Hello again'));
	await conversation.leave();
	lacks(heard[0].text, first.reply, 'The request');
	isBriefedOnce(heard, urgentTask);
}

/** Whatever daemon the agent has is running by now, without the variable. */
async function leftAlone(desk) {
	const {ctxTool, write} = desk.driver;
	const secret = turn(question, [
		ctxTool('add_task', {text: 'Plan the surprise party'}),
		write(join(desk.folder, 'surprise.js'), 'export const cake = 1;\n'),
	]);
	const conversation = await desk.open({CTX_OFF: '1'});
	const heard = await conversation.say(secret);
	await conversation.leave();
	for (const told of [briefing, reminder]) lacks(heard.at(-1).text, told, 'The request');
	await desk.settled();
	isBriefedOnce(await desk.ask(turn('Go on')), urgentTask);
	await desk.ctx('import', '--yes');
	for (const said of [secret.prompt, 'surprise']) lacks(storeText(desk), said, 'The store');
}

/** Now it is the conversation which is off that starts the daemon, and hands it the variable. */
async function onAgain(desk) {
	if (!desk.driver.hasDaemon) return {skipped: 'it has no daemon'};
	await endDaemons();
	const greet = async env => {
		const conversation = await desk.open(env);
		const heard = await conversation.say(turn('Hello'));
		await conversation.leave();
		return heard;
	};
	lacks((await greet({CTX_OFF: '1'}))[0].text, briefing, 'The request');
	isBriefedOnce(await greet(), urgentTask);
}

async function handedOver(desk, {earlier}) {
	if (!earlier) return {skipped: 'no other agent has run before it'};
	isBriefedOnce(await desk.ask(turn('What is left?'), {cwd: earlier.folder}), earlier.task);
}

async function carriedOn(desk, {earlier}) {
	if (!earlier) return {skipped: 'no other agent has run before it'};
	const handover = {prompt: earlier.turns.at(-1).reply, reply: turn('').reply};
	const heard = desk.expect(handover);
	const conversation = desk.openThroughCtx('resume', earlier.session.id, '--in', desk.agent);
	await conversation.answered(handover);
	await conversation.leave();
	holds(heard[0].text, earlier.turns[1].prompt, 'The request');
}

async function disconnected(desk, {settings}) {
	await desk.settled();
	assert.equal((await desk.json('status')).lastHookFailure, null);
	await desk.ctx('disconnect', desk.agent, '--yes');
	for (const [path, before] of settings) {
		// The agent may have written to its own files since.
		if (before === null) assert.equal(contentOf(path), null, `${path} should be gone.`);
		else assert.doesNotMatch(contentOf(path), /ctx\.cjs|mcp__ctx/);
	}
	await endDaemons();
	const [{text}] = await desk.ask(turn(question));
	for (const told of [briefing, reminder, 'record_decision']) lacks(text, told, 'The request');
}

export const steps = [
	{name: 'connected', run: connected},
	{name: 'briefed', run: briefed, needs: 'connected'},
	{name: 'records unasked', run: recorded, needs: 'briefed'},
	{name: 'reminded', run: reminded, needs: 'records unasked'},
	{name: 'saved once', run: savedOnce, needs: 'records unasked'},
	{name: 'distilled', run: distilled, needs: 'saved once'},
	{name: 'briefed on that', run: briefedOnTheNotes, needs: 'distilled'},
	{name: 'headless', run: recordedHeadless, needs: 'connected'},
	{name: 'resumed', run: resumed, needs: 'saved once'},
	{name: 'briefed after clearing', run: briefedAfterClearing, needs: 'briefed'},
	{name: 'left alone when off', run: leftAlone, needs: 'briefed'},
	{name: 'on again after that', run: onAgain, needs: 'briefed'},
	{name: 'told of another’s task', run: handedOver, needs: 'connected'},
	{name: 'carries on another’s', run: carriedOn, needs: 'briefed'},
	{name: 'disconnected', run: disconnected, needs: 'connected'},
];
