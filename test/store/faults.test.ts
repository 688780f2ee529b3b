import fs from 'node:fs';
import {createRequire} from 'node:module';
import {expect, test} from 'vitest';
import {archiveSessions} from '../../source/changes/archive.js';
import {renameProject} from '../../source/changes/projects.js';
import {isRefusal} from '../../source/model/errors.js';
import {filesIn} from '../helpers/sandbox.js';
import {active, foreignSession, notebook, pending} from './notebook.js';

const injector = createRequire(import.meta.url).resolve('./inject-fault.cjs');
const {watchFiles} = createRequire(import.meta.url)(injector);

/** A store with two hand edits waiting, so that one write changes several files. */
function edited() {
	const book = notebook();
	book.save({project: 'shop', pending: [pending('Fix VAT'), pending('Ship')]});
	book.replace(active, '[ ] Fix VAT', '[x] Fix VAT');
	book.replace(active, '- Nenhum', '- No keys');
	return filesIn(book.dir);
}

const unadopted = () => ({
	'sessions/session-001.md': foreignSession(1, '2026-01-01', {'Tarefas Pendentes': ['[ ] Fix VAT', '[ ] Ship']}),
	[active]: '# Contexto Ativo\n## Tarefas Pendentes\n- [x] Fix VAT\n- [ ] Ship\n## Bloqueadores Ativos\n- No keys\n',
});

const crowded = () => ({
	...Object.fromEntries(
		Array.from({length: 21}, (_, index) => [`sessions/session-${100 + index}.md`, `# Sessão — 2026-01-01\n`]),
	),
	...edited(),
	'sessions/session-121.md': '# Sessão — 2026-01-01\n',
});

/** The next write works, nothing is lost or there twice, and nothing is left lying about. */
function expectRecovery(book) {
	book.add('note', 'Afterwards');
	expect(book.states()).toMatchObject({'Fix VAT': 'done', Ship: 'open'});
	expect(book.entries('blocker')).toEqual(['No keys']);
	expect(book.entries('note')).toEqual(['Afterwards']);
	expect(book.read('MEMORY.md')).toContain(book.read(active));
	expect(book.read(active)).toContain('Afterwards');
	expect(Object.keys(filesIn(book.dir)).filter(path => path.endsWith('.ctx-tmp'))).toEqual([]);
	book.store.close();
	fs.rmSync(book.dir, {recursive: true});
}

const save = book => book.save({decisions: ['Use Stripe']});
const isSaved = book => book.entries('decision').length === 1;

test.each([
	['a full disk', 'a session', edited, save, isSaved],
	[
		'a full disk',
		'archiving',
		crowded,
		book => book.store.write(archiveSessions),
		book => book.has('archive/session-100.md'),
	],
	[
		'no permission',
		'a rename',
		edited,
		book => book.store.write(renameProject('shop', 'store')),
		book => !book.project('shop'),
	],
	['no permission', 'an adoption', unadopted, save, isSaved],
])(
	'%s at each file operation of %s loses nothing, and what is reported is so',
	(fault, _, make, write, hasHappened) => {
		const files = make();
		const outcomes = new Set();
		for (let turn = 1, hasFailed = true; hasFailed; turn++) {
			const book = notebook(files);
			const before = book.truth();
			hasFailed = false;
			let changes = 0;
			const restore = watchFiles(book.dir, (count, isChange) => {
				const fails = fault === 'a full disk' ? isChange && ++changes === turn : count === turn;
				hasFailed ||= fails;
				if (fails) throw Object.assign(new Error(fault), {code: fault === 'a full disk' ? 'ENOSPC' : 'EACCES'});
			});
			let error: unknown;
			try {
				write(book);
			} catch (thrown) {
				error = thrown;
			} finally {
				restore();
			}
			outcomes.add(error ? 'refused' : 'saved');
			if (error) expect([turn, isRefusal(error) || error, book.truth()]).toEqual([turn, true, before]);
			expect([turn, hasHappened(book)]).toEqual([turn, !error]);
			expectRecovery(book);
		}
		expect(outcomes).toEqual(new Set(['refused', 'saved']));
	},
);

test.each([
	['hand edits', edited],
	['an adoption', unadopted],
])('a kill before each change of a write with %s leaves whole files and a free lock', (_, make) => {
	const files = make();
	const outcomes = new Set();
	for (let turn = 1, status = null; status === null; turn++) {
		const book = notebook(files);
		const env = {NODE_OPTIONS: `--require ${JSON.stringify(injector)}`, KILL_AT: String(turn), KILL_IN: book.dir};
		({status} = book.run(['new', '--decision', 'Use Stripe', '--debt', 'The last line'], {env}));
		const saved = book.has('sessions/session-002.md');
		if (saved) expect(book.session('2')).toMatchObject({decisions: ['Use Stripe'], debt: ['The last line']});
		outcomes.add(`${status} ${saved}`);
		expectRecovery(book);
	}
	expect(outcomes).toEqual(new Set(['null false', 'null true', '0 true']));
});
