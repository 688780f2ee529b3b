// Replays the backlog's prompts through `ctx hook prompt`, each against the sessions that had ended by then.
// It prints a line of JSON for each that was answered, for a reader to label.
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import {join} from 'node:path';
import {cleanUp, scratch, shared} from './conformance/harness.js';

const [whole, growing] = [scratch(), scratch()];
execFileSync('tar', ['-xf', join(shared, 'backlog/home.tar.xz'), '-C', whole.home]);
const files = fs.readdirSync(whole.home, {recursive: true}).map(path => join(whole.home, path));
whole.ctx('import', '--yes');

const steps = whole.json('sessions', '--all').flatMap(({id, transcript, project}) => {
	const file = files.find(path => path.endsWith(`${transcript}.jsonl`));
	const times = Array.from(fs.readFileSync(file, 'utf8').matchAll(/"timestamp": ?"([^"]+)"/g), ([, time]) => time);
	const prompts = whole
		.json('show', id, '--conversation')
		.turns.flatMap(({turn, time, parts}) =>
			parts
				.filter(({kind}) => kind === 'prompt')
				.map(({text}) => ({at: Date.parse(time), transcript, project, turn, prompt: text})),
		);
	return [...prompts, {at: Date.parse(times.sort().at(-1)), file}];
});

const counts = {prompts: 0, answered: 0};
for (const {at, file, ...asked} of steps.sort((one, other) => one.at - other.at)) {
	if (file) {
		growing.ctx('save', '--session', file);
		continue;
	}
	const {transcript, project, prompt} = asked;
	const recalled = growing.hook('prompt', {session_id: transcript, cwd: `/home/dev/code/${project}`, prompt});
	counts.prompts++;
	if (!recalled) continue;
	counts.answered++;
	console.log(JSON.stringify({...asked, recalled}));
}
cleanUp();
console.error(`replay: recall spoke at ${counts.answered} of ${counts.prompts} prompts`);
