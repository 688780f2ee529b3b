// Preloaded into hooks. It writes + when one starts a process to save, and - when that process ends.
const childProcess = require('node:child_process');
const {appendFileSync} = require('node:fs');

const {spawn} = childProcess;
childProcess.spawn = (...values) => {
	appendFileSync(process.env.ERRAND_TALLY, '+');
	return spawn(...values);
};
if (process.env.CTX_HOOK_ERRAND) process.on('exit', () => appendFileSync(process.env.ERRAND_TALLY, '-'));
