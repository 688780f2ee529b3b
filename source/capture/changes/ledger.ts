import type {Workspace} from '../../changes/workspace.js';
import {localPath} from '../../formats/local-files.js';
import type {Journal} from '../../model/journal.js';
import type {SessionSummary} from '../../model/session.js';

/** The id of every transcript that was saved on this machine, so that one whose file was deleted stays forgotten. */
export const ledgerPath = localPath('ledger');

export function enterInLedger(work: Workspace, ids: string[]): void {
	const lines = work.lines(ledgerPath) ?? [];
	const missing = ids.filter(id => !lines.includes(id));
	if (missing.length > 0) work.write(ledgerPath, [...lines, ...missing]);
}

export const sessionOf = (journal: Journal, transcript: string): SessionSummary | undefined =>
	journal.sessions({transcript, limit: 1})[0];

export const isForgotten = (journal: Journal, ledger: ReadonlySet<string>, id: string): boolean =>
	(ledger.has(id) || journal.config.ignoredTranscripts.includes(id)) && !sessionOf(journal, id);
