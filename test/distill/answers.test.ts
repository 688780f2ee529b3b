import {expect, test} from 'vitest';
import {checkAnswer} from '../../source/distill/answer.js';
import {savedSubject} from '../../source/distill/distill.js';
import {linesIn, originOf} from '../../source/model/line-origins.js';
import {filesIn} from '../helpers/sandbox.js';
import {answer, invoices, studio} from './helpers.js';

const key = `ghp_${'a1B2c3D4e5'.repeat(4).slice(0, 36)}`;
const by = (session, origin) =>
	linesIn(session).flatMap(({field, text}) => (originOf(session, field, text) === origin ? text : []));

function saved() {
	const box = studio();
	const talk = invoices(box.claude());
	box.save(talk);
	return {...box, talk, check: given => checkAnswer(given, savedSubject(box.store.read(), box.session()))};
}

test('the answer takes the place of guesses only, and one undo takes it back', () => {
	const box = saved();
	box.edit('sessions/session-001.md', text => `${text}\n## Technical Debt\n- Mine: cents are floats\n`);
	const [before, exact] = [box.truth(), by(box.session(), 'exact')];
	expect(by(box.session(), 'guess')).not.toEqual([]);

	expect(box.from(answer).stdout).toBe('Distilled session-001 into 5 lines\n');
	const session = box.session();
	expect(session).toMatchObject({title: answer.title, stoppedAt: answer.stoppedAt, debt: ['Mine: cents are floats']});
	expect(session.pending).toMatchObject([{text: answer.pending[0].text, followUp: true}]);
	expect([by(session, 'guess'), by(session, 'exact')]).toEqual([[], exact]);
	box.ctx(['undo']);
	expect(box.truth()).toEqual(before);
});

test('a later save keeps the model’s lines and brings no old guess back; another answer replaces them', () => {
	const box = saved();
	const guesses = by(box.session(), 'guess');
	box.from(answer);
	box.save(box.talk.prompt('Now the credit notes').edit('src/credit.ts'));
	expect(box.session()).toMatchObject({title: answer.title, decisions: [answer.decisions[0].text]});
	expect(linesIn(box.session()).filter(({text}) => guesses.includes(text))).toEqual([]);

	box.from({decisions: [{text: 'Credit notes round on the total too', turn: 3}]});
	expect(box.session()).toMatchObject({decisions: ['Credit notes round on the total too'], findings: [], pending: []});
});

test('lines are checked, masked and bounded', () => {
	const {check} = saved();
	const line = (text, turn: unknown = 1) => ({text, turn});
	const {notes, dropped} = check(
		`Here you are {as asked}:\n\`\`\`json\n${JSON.stringify({
			title: ['no text'],
			decisions: [line('Kept'), line('No such turn', 3), line('Half', 1.5), line('None', null), 'Bare', null, line(7)],
			findings: [line(`${'word '.repeat(76)}${key} tail`), line('kept.'), line('Two\n## Lines\u001b[2J', '2')],
			errors: Array.from({length: 50}, (_, index) => line(`Error ${index}`)),
			debt: 'nothing',
		})}\n\`\`\``,
	);
	expect(notes).toMatchObject({topics: [], decisions: ['Kept'], debt: []});
	expect(notes.findings[0]).not.toContain('ghp_');
	expect(notes.findings[0].length).toBeLessThanOrEqual(400);
	expect([notes.findings[1], notes.errors.length, dropped]).toEqual(['Two ## Lines', 20, 38]);
});

test.each([
	['', 'is empty'],
	['I cannot help with that.', 'not a whole JSON object'],
	['{"title": "Cut of', 'not a whole JSON object'],
	['{"summary": "Fine"}', 'none of the fields'],
	['{"decisions": []}', 'holds no notes'],
	['{"decisions": [{"text": "Invented", "turn": 9}]}', 'a real turn'],
	['{"title": "Fine", "pending": [{"text": "Invented", "turn": 0}]}', 'a real turn'],
])('the answer %j changes nothing, and is told why', (given, why) => {
	const box = saved();
	const before = box.truth();
	expect(box.from(given)).toMatchObject({status: 1, stderr: expect.stringContaining(why)});
	expect(box.truth()).toEqual(before);
});

test('an answer that is nested without end is refused like any other', () => {
	const given = `{"decisions": ${'['.repeat(20_000)}${']'.repeat(20_000)}}`;
	expect(saved().from(given)).toMatchObject({status: 1, stderr: expect.stringContaining('nothing was changed')});
});

function offered() {
	const box = studio();
	const [{project}] = [
		box.save(
			box
				.claude(box.cwd, Date.now() - 7_200_000)
				.prompt('Set up the invoices')
				.edit(),
		),
	];
	box.ctx(['task', 'add', 'Mend the VAT rounding', '--project', project]);
	box.from({decisions: [{text: 'Round VAT on each line', turn: 1}]});
	box.save(invoices(box.claude(box.cwd, Date.now() - 60_000)));
	const request = box.ctx(['distill', '2', '--prompt']);
	const idOf = text => new RegExp(`^- (\\w+): ${text}`, 'm').exec(request)[1];
	const full = {
		...answer,
		conventions: [{text: 'Keep money in whole cents', turn: 1}],
		finished: [idOf('Mend the VAT'), 'invented'].map(id => ({id, turn: 2})),
		replaced: [{id: idOf('Round VAT on each'), turn: 2}],
	};
	box.from(full, '2');
	return {...box, full, kinds: () => box.json(['offers']).map(({kind}) => kind)};
}

test('conventions, finished tasks and replaced decisions wait for a yes', () => {
	const box = offered();
	const stale = /Mend the VAT rounding|Round VAT on each line/g;
	expect(box.ctx(['load']).match(stale)).toHaveLength(2);
	expect(box.ctx(['load'])).not.toContain('whole cents');
	expect(box.ctx(['status', '--as-agent', '--json'])).not.toContain('whole cents');
	expect(box.kinds()).toEqual(['done', 'convention', 'replaced']);
	expect(box.json(['offers'])[0].id).toBe(box.json(['tasks', '--looks-done'])[0].id);
	expect(box.json(['tasks', '--looks-done']).map(({text}) => text)).toEqual(['Mend the VAT rounding']);
	expect(box.ctx(['status'])).toContain('1 task looks done · 1 convention suggested · 1 decision looks replaced');

	expect(box.ctx(['offer', 'accept', '--all'])).toBe('Accepted 3 offers\n');
	expect(box.kinds()).toEqual([]);
	expect(box.ctx(['load'])).toContain('Keep money in whole cents');
	expect(box.ctx(['load'])).not.toContain('Round VAT on each line');
	expect(box.json(['tasks']).map(({text}) => text)).not.toContain('Mend the VAT rounding');
	box.ctx(['undo']);
	expect(box.kinds()).toHaveLength(3);
	box.ctx(['undo']);
	expect(box.kinds()).toEqual([]);
});

test('a dismissed convention is not offered again, and offers go with their session', () => {
	const box = offered();
	box.ctx(['offer', 'dismiss', 'whole cents', 'mend the vat']);
	expect(box.kinds()).toEqual(['replaced']);
	box.from({...box.full, conventions: [...box.full.conventions, {text: 'Name the tax office’s rule', turn: 1}]}, '2');
	expect(box.ctx(['offers'])).not.toContain('whole cents');

	box.ctx(['forget', '2', '--purge', '--yes']);
	expect(box.kinds()).toEqual([]);
	expect(Object.values(filesIn(box.dir)).filter(bytes => bytes.includes('tax office’s rule'))).toEqual([]);
});
