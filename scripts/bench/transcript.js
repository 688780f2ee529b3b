import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import {join} from 'node:path';
import {createRandom} from './random.js';
import {program} from './subject.js';
import {english} from './words.js';
import {createWriter} from './writer.js';

const rounds = 5;

const bareLoop = `const input = require('node:fs').createReadStream(process.argv[1]);
require('node:readline').createInterface({input}).on('line', line => JSON.parse(line));`;
const usageReport = `process.on('exit', () =>
	require('node:fs').writeFileSync(__filename + '.json', JSON.stringify(process.resourceUsage())));`;

/** Writes a Claude Code transcript of at least so many bytes, and returns the number of its tool calls. */
function writeTranscript(path, cwd, bytes) {
	const random = createRandom(1);
	const {line, file} = createWriter(random, english);
	const prose = (least, most) => random.times(least, most, () => `${line('findings')}.`).join('\n');
	const outputs = random.times(500, 500, () => prose(1, 60));
	const descriptor = fs.openSync(path, 'w');
	let [written, records, calls] = [0, 0, 0];
	const idOf = number => `${String(number).padStart(8, '0')}-5d1c-4c7e-9a40-6f2b8e31c0de`;
	const write = (type, message, more) => {
		const timestamp = new Date(Date.UTC(2026, 0, 5) + records * 2000).toISOString();
		const frame = {parentUuid: idOf(records++), isSidechain: false, cwd, sessionId: idOf(0), gitBranch: 'main'};
		const record = {...frame, type, message: {role: type, ...message}, uuid: idOf(records), timestamp, ...more};
		written += fs.writeSync(descriptor, `${JSON.stringify(record)}\n`);
	};
	const reply = (...blocks) => {
		const usage = {input_tokens: 9, output_tokens: 210, cache_read_input_tokens: 52_000};
		const id = `msg_${idOf(records)}`;
		for (const block of blocks) write('assistant', {id, model: 'claude-opus-4-6', content: [block], usage});
	};
	const useTool = () => {
		const [id, path, output] = [`toolu_${idOf(calls++)}`, join(cwd, file()), random.pick(outputs)];
		const [name, input] = random.pickCommon([
			['Read', {file_path: path}],
			['Bash', {command: `npm test -- ${path}`}],
			['Edit', {file_path: path, old_string: prose(1, 4), new_string: prose(1, 6)}],
		]);
		reply({type: 'text', text: prose(1, 2)}, {type: 'tool_use', id, name, input});
		const content = [{type: 'tool_result', tool_use_id: id, content: output}];
		write('user', {content}, {toolUseResult: {stdout: output}});
	};
	while (written < bytes) {
		write('user', {content: prose(1, 3)});
		random.times(1, 20, useTool);
		reply({type: 'text', text: prose(3, 15)});
	}
	fs.closeSync(descriptor);
	return calls;
}

/** Saves a 200 MB transcript: its processor time over that of a bare loop of `JSON.parse`, and its peak memory. */
export function transcriptBench(folder) {
	const [path, report] = [join(folder, 'transcript.jsonl'), join(folder, 'usage.cjs')];
	fs.mkdirSync(folder, {recursive: true});
	fs.writeFileSync(report, usageReport);
	const calls = writeTranscript(path, folder, 200 * 2 ** 20);
	const run = (...args) => {
		const env = {PATH: process.env.PATH, HOME: folder, USERPROFILE: folder};
		const output = execFileSync(process.execPath, ['--require', report, ...args], {cwd: folder, env, stdio: 'pipe'});
		const {userCPUTime, systemCPUTime, maxRSS} = JSON.parse(fs.readFileSync(`${report}.json`));
		return {output, time: userCPUTime + systemCPUTime, megabytes: maxRSS / 1024};
	};
	const save = (round, conversations) => {
		const store = ['--dir', join(folder, `store-${conversations}-${round}`)];
		if (conversations === 'off') run(program, ...store, 'init', '--conversations', conversations);
		const own = run(program, ...store, '--json', 'save', '--session', path);
		if (JSON.parse(own.output).metrics.toolCalls !== calls) throw new Error('The transcript was not read to its end.');
		return own;
	};
	const runs = Array.from({length: rounds}, (_, round) => ({
		bare: run('--eval', bareLoop, path),
		kept: save(round, 'local'),
		off: save(round, 'off'),
	}));
	fs.rmSync(path);
	// Whatever else the machine does can only add to a time.
	const least = side => Math.min(...runs.map(run => run[side].time));
	const timeOf = side => ({figure: least(side) / least('bare'), milliseconds: least(side) / 1000});
	return {
		time: timeOf('kept'),
		notesTime: timeOf('off'),
		peakMegabytes: Math.max(...runs.map(run => run.kept.megabytes)),
	};
}
