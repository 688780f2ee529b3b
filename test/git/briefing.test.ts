import fs from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {recordTask} from '../../source/changes/agent-records.js';
import {markReviewed} from '../../source/changes/triage.js';
import {agentBriefing} from '../../source/connect/briefing.js';
import {markOf} from '../../source/model/line-origins.js';
import {placeOf} from '../../source/system/place.js';
import {workplace} from '../helpers/repository.js';
import {writeFile} from '../helpers/sandbox.js';

const todo = (text, more = {}) => ({text, priority: null, state: 'open', ...more});

/** Work on main, then on two branches; main is checked out. */
function project() {
	const place = workplace();
	const {git, commit, session, store, cwd} = place;
	session(() => ({topics: ['Rounding'], completed: [commit('Round to cents')], pending: [todo('Check the totals')]}));
	git('checkout', '-b', 'batch');
	session(() => ({
		topics: ['Batched exports'],
		stoppedAt: 'Batching works; the flag is next',
		decisions: ['Batch by 500 rows'],
		completed: [commit('Batch the exported rows')],
		pending: [todo('Run the linter'), todo('Drop the old exporter', {followUp: true})],
	}));
	git('checkout', '-b', 'helper', 'main');
	session(() => ({topics: ['Credential helper'], stoppedAt: 'Fails on 401', completed: [commit('Ask the helper')]}));
	git('checkout', 'main');
	const briefing = () =>
		agentBriefing(store.read(), placeOf(cwd), null).text.replace(/\[\w{7}\] |\d{4}-\d\d-\d\d,? ?/g, '');
	return {...place, briefing};
}

test('names unmerged branches with where each stopped, and marks what comes from them', () => {
	const {briefing} = project();
	const text = briefing();
	expect(text).toContain('## Last session: session-001 (on main)\n- About: Rounding\n- Since then: no commits');
	expect(text).toMatch(
		/## Unmerged branches\n- helper \(session-003.*: Fails on 401\n- batch .*: Batching works; the flag is next/,
	);
	expect(text).toContain('(unmerged, on batch): Batch by 500 rows');
	expect(text).toContain('(unmerged, on batch) Run the linter');
});

test('merged work leads, and only its leftover todos are held back', () => {
	const {git, commit, briefing} = project();
	git('merge', '--squash', 'batch');
	git('commit', '-m', 'Faster exports');
	commit('One');
	commit('Two');
	const text = briefing();
	expect(text).toMatch(/Last session: session-002 \(on batch, merged\)\n.*\n- Since then: 2 commits/);
	expect(text).toMatch(/## Open tasks\n- Drop the old exporter\n- Check the totals\n/);
	expect(text).not.toMatch(/linter|unmerged, on batch|Left out/);

	git('checkout', 'helper');
	expect(briefing()).toMatch(/Last session: session-003 \(on helper, unmerged\)/);
	git('checkout', '-b', 'fresh', 'main');
	expect(briefing()).toMatch(/Last session: session-002/);
	git('checkout', 'main');
	git('revert', 'HEAD~2');
	expect(briefing()).toContain('(its work was reverted): Batch by 500 rows');
});

test('a resumed session counts from its last activity, and one without a branch is not passed over', () => {
	const {session, briefing} = project();
	session(() => ({topics: ['No branch'], branch: null}));
	expect(briefing()).toContain('Last session: session-004');
	session(() => ({topics: ['Resumed'], date: '2025-01-01'}));
	expect(briefing()).toContain('Last session: session-005');
});

test('a lapsed todo still looks done after its session is reviewed, and a follow-up still does not', () => {
	const {session, store, json} = project();
	const pending = [todo('Old todo'), todo('Old plan', {followUp: true})];
	session(() => ({date: '2025-01-01', readTo: '2025-01-01T10:00:00Z', pending}));
	store.write(markReviewed(store.read().sessions({number: 4})));
	expect(store.read().sessions({number: 4})).toMatchObject([{unreviewed: false}]);
	expect(json('tasks', '--looks-done').map(({text}) => text)).toEqual(['Old todo']);
});

test('what looks done is offered, closed in one step and undone; what was recorded is not', () => {
	const {git, session, store, cwd, ctx, json} = project();
	session(() => ({
		date: '2025-01-01',
		readTo: '2025-01-01T10:00:00Z',
		pending: [todo('Old todo'), todo('Old plan', {followUp: true})],
	}));
	git('checkout', 'batch');
	store.write(recordTask('Tell support', {place: placeOf(cwd), openKey: 'mcp-1', agent: 'claude'}), {author: 'agent'});
	git('checkout', 'main');
	git('merge', 'batch');
	const texts = tasks => tasks.map(({text}) => text);
	expect(texts(json('tasks', '--looks-done'))).toEqual(['Run the linter', 'Old todo']);
	expect(texts(json('tasks', '--as-agent'))).toEqual(['Tell support', 'Drop the old exporter', 'Check the totals']);
	expect(ctx('status')).toMatch(/Now\n ◐ unmerged +helper +Fails on 401 +003\n ✓ 2 tasks look done/);
	expect(
		json('sessions')
			.slice(1, 4)
			.map(({fate}) => fate),
	).toEqual(['unmerged', 'merged', 'direct']);
	expect(ctx('show', '2')).toContain('batch · merged');
	expect(ctx('report', '--short', '--since', '7d')).toMatch(
		/- Batched exports \(merged, batch\)\n- Credential helper \(in progress, helper\)/,
	);

	expect(ctx('task', 'done', '--looks-done')).toBe('Done: 2 tasks\n');
	git('merge', 'helper');
	expect(json('status').now).toBe(null);
	ctx('undo');
	expect(json('status').now.looksDone).toHaveLength(2);
});

test('without history, the todos of a branch that work has left are held back', () => {
	const {cwd, briefing} = project();
	fs.rmSync(join(cwd, '.git/objects'), {recursive: true});
	const text = briefing();
	expect(text).toContain('Last session: session-001 (on main)');
	expect(text).toMatch(/\(on batch\) Drop the old exporter\n- Check the totals/);
	expect(text).not.toMatch(/linter|merged|Since then/i);
});

test('without history, another branch says where it stopped, and gives only the decisions that somebody recorded', () => {
	const {git, cwd, session, store} = workplace();
	const briefing = () => agentBriefing(store.read(), placeOf(cwd), null).text;
	const guess = 'Cache the token, because the helper is slow';
	git('checkout', '-b', 'helper');
	session(() => ({
		topics: ['Credential helper'],
		stoppedAt: 'Fails on 401',
		decisions: [guess, 'Approved plan: Credential helper', 'Ask only once'],
		origins: {marks: {[markOf('decisions', guess)]: 'guess'}, isPartial: false},
	}));
	git('checkout', '-b', 'other');
	fs.rmSync(join(cwd, '.git/objects'), {recursive: true});
	expect(briefing()).toMatch(/another branch, helper\)\n- Stopped at: Fails on 401[\s\S]*Ask only once/);
	expect(briefing()).not.toMatch(/Cache the token|Approved plan/);
});

test('all of this branch’s todos are briefed, and only the first of another’s', () => {
	const {git, commit, session, briefing} = project();
	git('checkout', 'helper');
	session(() => ({completed: [commit('Retry once')], pending: [1, 2, 3, 4, 5].map(number => todo(`Step ${number}`))}));
	const steps = () => briefing().match(/(?<=^- (?:\(.*\) )?)Step \d$/gm);
	expect(steps()).toHaveLength(5);
	git('checkout', 'main');
	expect(steps()).toEqual(['Step 1', 'Step 2', 'Step 3']);
});

test('a conversation is live until it is saved to its end', () => {
	const {box, cwd, ctx, json} = workplace();
	const said = (type, content) =>
		JSON.stringify({type, sessionId: 'abc', cwd, timestamp: new Date().toISOString(), message: {role: type, content}});
	const edit = {type: 'tool_use', id: 'a', name: 'Write', input: {file_path: join(cwd, 'a.ts'), content: ''}};
	const records = [said('user', 'Add a credential helper for the exports'), said('assistant', [edit])];
	writeFile(join(box.home, '.claude/projects', cwd.replace(/\W/g, '-'), 'abc.jsonl'), `${records.join('\n')}\n`);
	expect(json('status').now.live).toMatchObject([
		{project: 'ledger', branch: 'main', title: expect.stringContaining('credential helper')},
	]);
	ctx('import', '--yes');
	expect(ctx('status')).not.toContain('Now');
});
