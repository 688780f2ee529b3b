import type {Journal} from '../../model/journal.js';
import type {Session, SessionSummary} from '../../model/session.js';
import {taskStates} from '../../model/task.js';
import type {App} from '../app.js';
import {memo} from '../memo.js';
import {bold, dim, type Line, line} from '../text/line.js';
import {type SessionLook, sessionLines} from './session-lines.js';

export type SessionRef = Pick<SessionSummary, 'id' | 'path'>;

/** Reads and lays out the session in sight, and does either again only when it has to. */
export class SessionView {
	private readonly read = memo((journal: Journal, id: string, path: string) => {
		const found = journal.sessions({id});
		return journal.session(found.find(summary => summary.path === path) ?? found[0] ?? {id, path});
	});

	private readonly laidOut = memo(
		(session: Session, width: number, height: number, focus?: number, withNoise?: boolean) => {
			const {journal, today} = this.app;
			const scope = session.project ? {project: session.project} : undefined;
			const stateNow = (text: string) => journal.tasks({text, scope, states: taskStates, limit: 1})[0]?.state;
			return sessionLines(session, {width, height, focus, withNoise, today, stateNow});
		},
	);

	constructor(private readonly app: App) {}

	session({id, path}: SessionRef): Session {
		return this.read(this.app.journal, id, path);
	}

	layOut(
		ref: SessionRef,
		{width, height, focus, withNoise}: Omit<SessionLook, 'today'>,
	): {title: Line; lines: Line[]; focusRow: number} {
		const session = this.session(ref);
		return {
			title: line(bold(session.id), session.slug && dim(` ${session.slug}`)),
			...this.laidOut(session, width, height, focus, withNoise),
		};
	}
}
