import {type Refresh, refreshedDraft, refreshSessions} from '../../capture/changes/refresh.js';
import {findRefreshes} from '../../capture/refresh.js';
import {sessionJson} from '../../formats/json.js';
import type {Journal} from '../../model/journal.js';
import {linesIn, type Notes, textsIn} from '../../model/line-origins.js';
import {counted} from '../../model/text.js';
import {confirm} from '../frame/input.js';
import type {Invocation} from '../frame/invocation.js';
import {type Output, writeTo} from '../frame/output.js';
import {progressBar} from '../frame/progress.js';
import {type TableCell, table} from '../frame/table.js';

const onlyIn = (one: Notes, other: Notes) =>
	linesIn(one).flatMap(({field, text}) => (textsIn(other, field).includes(text) ? [] : text));

function previewOf(journal: Journal, refresh: Refresh) {
	const [{session}, draft] = [refresh, refreshedDraft(journal, refresh)];
	const title = draft.topics[0] ?? session.title;
	return {id: session.id, title, removed: onlyIn(session, draft), added: onlyIn(draft, session)};
}
type Preview = ReturnType<typeof previewOf>;

const previewLines = (out: Output, {id, title, removed, added}: Preview): string[] => [
	`${out.paint(id, 'bold', 'cyan')}  ${title}`,
	...removed.flatMap(text => out.hanging(`  ${out.paint('-', 'red')} `, text, 'dim')),
	...added.flatMap(text => out.hanging(`  ${out.paint('+', 'green')} `, text)),
];

export function refreshBacklog(call: Invocation): void {
	const {out} = call;
	const journal = call.journal();
	const refreshes = findRefreshes(journal, {
		scope: call.has('as-agent') || call.has('project') ? call.scope(journal) : undefined,
		since: call.date('since'),
		onProgress: progressBar('Reading transcripts', 200),
		onWarning: message => out.tell(message),
	});
	const previews = call.masked(refreshes.map(refresh => previewOf(journal, refresh)));
	if (call.has('dry-run') || previews.length === 0) {
		out.list(previews, {
			json: () => previews,
			row: ({id, title, removed, added}) => [id, title, removed.length, added.length],
			lines: () => previews.flatMap(preview => previewLines(out, preview)),
			empty: 'There is no unreviewed session of release 0.1.0 whose transcript remains.',
		});
		return;
	}
	if (!call.has('yes')) {
		const rows = previews.map(({id, title, removed, added}): TableCell[] => [
			[id, 'cyan'],
			[`-${removed.length}`, 'red'],
			[`+${added.length}`, 'green'],
			title,
		]);
		writeTo(2, `${table(out, rows, 3).join('\n')}\n`);
		out.tell(
			'Your own lines, ticks and strike-outs stay. `--dry-run` shows every line, and `ctx undo` takes it all back.',
		);
	}
	confirm(`Write ${counted(previews.length, 'session')} anew?`, call.has('yes'));
	call.save(refreshSessions(refreshes), sessions => sessions.map(sessionJson));
}
