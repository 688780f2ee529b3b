import fs from 'node:fs';
import {join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {sessionFiles, storeOf, storeOfDecisions} from './helpers.js';

describe('order', () => {
	test('among equals decisions come first and files last, and the newest first within each', () => {
		const {texts} = storeOf([
			{decisions: ['Old queue decision'], findings: ['Old queue finding']},
			{decisions: ['New queue decision'], files: ['src/queue/main.ts']},
			{findings: ['New queue finding']},
		]);
		expect(texts('queue')).toEqual([
			'New queue decision',
			'Old queue decision',
			'New queue finding',
			'Old queue finding',
			'src/queue/main.ts',
		]);
	});

	test('the date of a session counts, not its number', () => {
		const dates = ['2026-05-02', '2199-12-31', '1970-01-01', '2026-05-02'];
		const {texts} = storeOf(dates.map((date, index) => ({date, decisions: [`Queue ${index}`]})));
		expect(texts('queue')).toEqual(['Queue 1', 'Queue 3', 'Queue 0', 'Queue 2']);
	});

	test('an old exact finding beats any number of newer loose decisions', () => {
		const loose = Array.from({length: 900}, (_, index) => `Rotate logs ${index} at login`);
		const {search} = storeOf([{findings: ['The log is full']}, {decisions: loose}]);
		const {hits, hasMore} = search('log', {limit: 3});
		expect(hits.map(({text}) => text)).toEqual([
			'The log is full',
			...Array(2).fill(expect.stringContaining('Rotate')),
		]);
		expect(hasMore).toBe(true);
	});

	test('a withdrawn decision is labelled, and follows those that hold', () => {
		const {hits} = storeOfDecisions(['Queue with Kafka', '~~Queue with cron~~']).search('queue');
		expect(hits.map(({text, struck}) => [text, struck])).toEqual([
			['Queue with Kafka', false],
			['Queue with cron', true],
		]);
	});
});

describe('what is a hit', () => {
	test('one item, with its place', () => {
		const {box, search} = storeOf([{project: 'shop', decisions: ['Use cron', 'Drop Kafka', 'Keep Redis']}]);
		const {hits} = search('kafka');
		expect(hits).toMatchObject([
			{session: 'session-001', date: '2026-06-30', project: 'shop', section: 'decisions', text: 'Drop Kafka'},
		]);
		expect(box.read(hits[0].path).split('\n')[hits[0].line]).toBe('- Drop Kafka');
	});

	test('a task once for each project, in the state that it has now', () => {
		const carried = Array.from({length: 9}, () => ({project: 'shop', tasks: ['Rotate the keys']}));
		const {search} = storeOf([
			{project: 'blog', tasks: ['Rotate the keys']},
			...carried,
			{project: 'shop', done: ['rotate the keys.']},
		]);
		expect(search('rotate').hits.map(({session, state}) => [session, state])).toEqual([
			['session-011', 'done'],
			['session-001', 'open'],
		]);
	});

	test('the archive, STANDING.md, unknown sections and code fences', () => {
		const {search} = storeOf([{folder: 'archive', decisions: ['An archived heron']}, {Birds: ['An unknown heron']}], {
			'STANDING.md': '# Standing Notes\n\n## Conventions\n- A standing heron\n',
			'sessions/session-003.md': '# Session 003 — 2026-01-05\n\n## Findings\n```\nfenced heron\n```\n',
		});
		expect(search('heron').hits.map(({path, text}) => [path, text])).toEqual([
			['STANDING.md', 'A standing heron'],
			['archive/session-001.md', 'An archived heron'],
			['sessions/session-002.md', 'An unknown heron'],
			['sessions/session-003.md', 'fenced heron'],
		]);
	});

	test('a file as it is now', () => {
		const {box, search, texts} = storeOfDecisions(['Use the heron', 'Use the otter']);
		expect([texts('heron'), texts('egret')]).toEqual([['Use the heron'], []]);
		box.edit('sessions/session-001.md', text => text.replace('heron', 'egret'));
		fs.rmSync(join(box.dir, 'sessions/session-002.md'));
		expect([texts('heron'), texts('otter'), texts('use')]).toEqual([[], [], ['Use the egret']]);
		expect(search('egert').searched).toBe('egret');
	});
});

test('what one query learnt misleads no other, whatever their filters', () => {
	const {texts} = storeOf([
		{project: 'shop', date: '2026-01-05', decisions: ['Use the heron']},
		{project: 'blog', findings: ['An otter']},
	]);
	for (const query of ['heron in:findings', 'heron project:blog', 'heron since:7d', 'heron -use', '"the herons"'])
		expect(texts(query), query).toEqual([]);
	expect([texts('heron'), texts('the herons')]).toEqual([['Use the heron'], ['Use the heron']]);
});

describe('filters', () => {
	const sessions = [
		{project: 'shop', date: '2025-11-20', decisions: ['Cache pages in Redis'], files: ['cache/a.ts']},
		{project: 'shop admin', date: '2026-06-01', findings: ['The page cache is cold'], tasks: ['Warm the cache']},
		{project: 'Café', date: '2026-06-29', decisions: ['Cache menus'], files: ['cache/b.ts']},
	];
	const [redis, cold, warm, menus] = [
		'Cache pages in Redis',
		'The page cache is cold',
		'Warm the cache',
		'Cache menus',
	];

	test.each([
		['"page cache"', [cold]],
		['“cache pages”', [redis]],
		['"cache page"', []],
		['cache -page -in:files', [menus, warm]],
		['cache -"page cache" -ts', [menus, redis, warm]],
		['cache project:shop', [redis, 'cache/a.ts']],
		['cache project:"shop admin"', [cold, warm]],
		['cache project:caf in:decisions', [menus]],
		['cache -project:shop in:decisions', [menus]],
		['cache project:nowhere', []],
		['cache in:tasks', [warm]],
		['cache in:findings,tasks', [cold, warm]],
		['cache em:decisões', [menus, redis]],
		['cache since:2026-06-01', [menus, cold, warm, 'cache/b.ts']],
		['cache since:2026-06-02', [menus, 'cache/b.ts']],
		['cache since:7d', [menus, 'cache/b.ts']],
		['cache desde:2026 in:decisions', [menus]],
		['in:decisions', [menus, redis]],
		['since:yesterday', [menus, 'cache/b.ts']],
		['in:decisions -redis', [menus]],
		['cahce project:shop in:decisions', [redis]],
		['why do we cache pages -redis in:decisions', [menus]],
	])('%s', (query, expected) => {
		expect(storeOf(sessions).texts(query)).toEqual(expected);
	});

	test('options and the query narrow together', () => {
		const {texts} = storeOf(sessions);
		expect(texts('cache in:decisions,tasks since:2020', {section: 'decisions', since: '2026-01-01'})).toEqual([menus]);
	});
});

describe('for an agent', () => {
	const scope = {project: 'shop', withShared: true};

	test('no query, correction or filter reaches another project', () => {
		const {search, texts} = storeOf([
			{project: 'bank', decisions: ['Acquire Initech quietly']},
			{project: 'shop', decisions: ['Ship quietly']},
			{decisions: ['Work quietly']},
		]);
		expect(texts('quietly', {scope})).toEqual(['Work quietly', 'Ship quietly']);
		for (const query of ['initech', 'intiech', 'ini', 'project:bank', 'quietly project:bank', 'why Initech'])
			expect(search(query, {scope})).toMatchObject({match: 'exact', searched: null, hits: []});
	});

	test('a secret is masked, and cannot be searched for', () => {
		const secret = 'Zk3vQ9xTb7Lm2Wp8Rc5Yd1Hn6Js4Fg0AeUiO';
		const {texts} = storeOf([], sessionFiles([{findings: [`The deploy token is ghp_${secret}`]}]));
		expect(texts(secret)).toHaveLength(1);
		expect(texts('deploy', {masked: true})).toEqual([expect.not.stringContaining(secret)]);
		for (const query of [secret, secret.slice(0, 6), `deploy ${secret.slice(0, 6)}`])
			expect(texts(query, {masked: true}).join()).not.toContain(secret.slice(0, 6));
		expect(texts(secret.slice(0, 6), {masked: true})).toEqual([]);
	});
});
