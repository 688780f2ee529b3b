import {importTranscripts, pendingTranscripts, type TranscriptFile} from '../../capture/index.js';
import {counted} from '../../model/text.js';
import {fromHome} from '../../terminal/paths.js';
import type {App} from '../app.js';
import {dim} from '../text/line.js';
import {type Choice, pick} from './picker.js';

function bringIn(app: App, files: TranscriptFile[]): void {
	const sessions = importTranscripts(app.store, files, {
		...app.writer,
		onProgress: (done, total) => app.host.progress('Importing transcripts', done, total),
		onWarning: message => app.say(message),
	});
	app.refresh();
	if (sessions.length === 0) app.say('Those transcripts held nothing to save.');
	else app.say(`Imported ${counted(sessions.length, 'session')}; ◆ marks those that you have not reviewed`, 'done');
}

/** Asks which folder's unsaved transcripts to save. */
export function pickImport(app: App): void {
	const files = app.isDemo ? [] : pendingTranscripts(app.store);
	const choice = (label: string, own: TranscriptFile[]): Choice => ({
		label,
		isPath: true,
		note: dim(counted(own.length, 'transcript')),
		run: () => bringIn(app, own),
	});
	const folders = [...new Set(files.map(({folder}) => folder))].map(folder =>
		choice(
			folder === null ? 'Folder not known' : fromHome(folder),
			files.filter(file => file.folder === folder),
		),
	);
	if (files.length === 0) app.say('Claude Code, Codex and Gemini CLI have no unsaved transcripts here.');
	else
		pick(app, {
			title: 'Import from',
			choices: folders.length > 1 ? [choice('All folders', files), ...folders] : folders,
		});
}
