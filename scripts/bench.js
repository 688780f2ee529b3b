// Prints the tables of docs/performance.md, and exits with 1 if a target is missed.
// Words pick rows, and a number picks a store: `npm run bench -- search key 1000`.
import fs from 'node:fs';
import os from 'node:os';
import {join} from 'node:path';
import {commandRows} from './bench/commands.js';
import {interfaceRows} from './bench/interface.js';
import {createSubject} from './bench/subject.js';
import {median, timeNode} from './bench/timing.js';
import {transcriptBench} from './bench/transcript.js';

const storeSizes = [1000, 10_000];

const filters = process.argv.slice(2).map(filter => filter.toLowerCase());
const pickedSizes = storeSizes.filter(size => filters.includes(String(size)));
const sizes = pickedSizes.length > 0 ? pickedSizes : storeSizes;
const words = filters.filter(filter => !storeSizes.includes(Number(filter)));
const isPicked = ({name}) => words.length === 0 || words.some(word => name.toLowerCase().includes(word));

const printRow = cells => console.log(`| ${cells.join(' | ')} |`);

function printHeader(...titles) {
	console.log();
	printRow(titles);
	printRow(titles.map(() => '---'));
}

function figureCells({figure, milliseconds}, target, unit = '×') {
	const isMissed = target !== undefined && !(figure <= target);
	if (isMissed) process.exitCode = 1;
	const digits = figure < 2 ? 2 : figure < 20 ? 1 : 0;
	const time = milliseconds ? ` (${milliseconds.toFixed(0)} ms)` : '';
	return [
		`${figure.toFixed(digits)}${unit}${time}${isMissed ? ' **missed**' : ''}`,
		target === undefined ? 'none' : `${target}${unit}`,
	];
}

function printMachine() {
	const node = median(Array.from({length: 21}, () => timeNode(['-e', '0'], {env: {}})));
	const machine = `${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, ${os.type()}, Node ${process.versions.node}`;
	console.log(`${machine}; \`node -e 0\` takes ${node.toFixed(0)} ms.`);
}

async function printStoreTable(root, rows) {
	const subjects = sizes.map(size => createSubject(join(root, String(size)), size));
	printHeader('', ...sizes.flatMap(size => [`${size.toLocaleString('en')} sessions`, 'Target']));
	for (const {name, targets, unit, measure} of rows) {
		const cells = [];
		for (const [index, size] of sizes.entries())
			cells.push(...figureCells(await measure(subjects[index]), targets[storeSizes.indexOf(size)], unit));
		printRow([name, ...cells]);
	}
}

function printTranscriptTable(root) {
	const {time, notesTime, peakMegabytes} = transcriptBench(join(root, 'transcript'));
	printHeader('Saving a transcript of 200 MB', 'Measured', 'Target');
	printRow(['Processor time, over a bare loop of `JSON.parse`', ...figureCells(time, 1.6)]);
	printRow(['The same with conversations off', ...figureCells(notesTime, 1.6)]);
	printRow(['Peak memory', ...figureCells({figure: peakMegabytes}, 150, ' MB')]);
}

// The writes come last, since they change what the interface shows.
const storeRows = [...interfaceRows, ...commandRows].filter(isPicked);
const wantsTranscript = isPicked({name: 'transcript of 200 MB'});
if (storeRows.length === 0 && !wantsTranscript) {
	console.error(`No row has "${words.join('" or "')}" in its name.`);
	process.exit(2);
}

const root = fs.realpathSync(fs.mkdtempSync(join(os.tmpdir(), 'ctx-bench-')));
process.on('exit', () => fs.rmSync(root, {recursive: true, force: true}));
process.on('SIGINT', () => process.exit(130));
printMachine();
if (storeRows.length > 0) await printStoreTable(root, storeRows);
if (wantsTranscript) printTranscriptTable(root);
