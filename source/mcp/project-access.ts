import type {CallToolResult} from '@modelcontextprotocol/sdk/types.js';
import type {Source} from '../agents/agent.js';
import {agentNamed} from '../agents/all.js';
import {learnFromLive, liveSources} from '../capture/live.js';
import {refuseOff} from '../capture/off.js';
import {refuseIgnored} from '../changes/config.js';
import {openSession, type Recorder} from '../changes/open-session.js';
import type {Change} from '../changes/workspace.js';
import {agentScope} from '../connect/briefing.js';
import {OpenKeys} from '../connect/open-keys.js';
import type {Place} from '../model/config.js';
import {errorMessage, isRefusal} from '../model/errors.js';
import {Gate} from '../model/gate.js';
import type {Journal} from '../model/journal.js';
import type {Scope} from '../model/project.js';
import type {Store} from '../store/store.js';
import {placeOf} from '../system/place.js';
import type {Loose} from '../transcripts/loose-json.js';
import {bounded} from './replies.js';

type View = {journal: Journal; scope: Scope; place: Place};

/** The tools' only way to the store. It keeps them to one project, and their writes to one open session. */
export class ProjectAccess {
	private readonly keys = new OpenKeys();
	/** The key of the session that its last write left open. */
	private opened: string | undefined;
	/** It lasts as long as the server, so what one call marks private is known in the next. */
	readonly gate = new Gate();

	constructor(
		private readonly store: Store,
		private readonly folder: string,
		private readonly agent: () => string | undefined,
	) {}

	read(answer: (view: View) => string[], offset?: number): CallToolResult {
		return this.replying(() => bounded(answer(this.viewOf(this.store.read())), offset));
	}

	/** As `read`, for what a conversation that is off goes without. */
	brief({_meta: meta = {}}: {_meta?: Loose}, answer: (view: View) => string[]): CallToolResult {
		return this.read(view => {
			this.callerOf(meta, liveSources(view.place));
			return answer(view);
		});
	}

	/** The reply ends with the open session's key, by which the transcript later finds that session. */
	write(
		{_meta: meta = {}}: {_meta?: Loose},
		intent: (recorder: Recorder, view: View) => Change<unknown>,
	): CallToolResult {
		return this.replying(() => {
			const agent = this.agent();
			const live = liveSources(placeOf(this.folder));
			learnFromLive(this.gate, live);
			const {own, stated} = this.callerOf(meta, live);
			const {summary, value} = this.store.write(
				work => {
					const view = this.viewOf(work.journal);
					refuseIgnored(work, view.place);
					const isOpen = (key: string) => openSession(work.journal, key, view.scope.project) !== undefined;
					// Its conversation was saved to the end, and could claim whatever comes under that key.
					if (this.opened && !isOpen(this.opened)) this.keys.retire();
					const openKey = this.keys.next(view.place, own, stated);
					const outcome = intent({place: view.place, openKey, agent}, view)(work);
					return {summary: outcome.summary, value: {openKey, isOpen: isOpen(openKey)}};
				},
				{author: 'agent', gate: this.gate},
			);
			this.opened = value.isOpen ? value.openKey : undefined;
			return `${bounded([summary])} [ctx ${value.openKey}]`;
		});
	}

	/** The conversations that a call may come from, and the one that it names. Throws a Refusal if that is off. */
	private callerOf(meta: Loose, live: Source[]): {own: Source[]; stated: string | undefined} {
		const agent = this.agent();
		const own = live.filter(source => source.agent === (agent ?? source.agent));
		const stated = agentNamed(agent ?? '')?.conversationIn?.(meta);
		refuseOff(stated, own[0]?.id);
		return {own, stated};
	}

	/** The branch, and even the project, may change while the server runs. */
	private viewOf(journal: Journal): View {
		const place = placeOf(this.folder);
		return {journal, place, scope: agentScope(journal, place)};
	}

	private replying(work: () => string): CallToolResult {
		try {
			return {content: [{type: 'text', text: work()}]};
		} catch (error) {
			const lines = isRefusal(error) ? [error.inToolTerms ?? error.message, ...error.details] : [errorMessage(error)];
			return {content: [{type: 'text', text: bounded(lines)}], isError: true};
		} finally {
			this.store.close();
		}
	}
}
