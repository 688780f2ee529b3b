import type {Entry} from '../../model/entry.js';
import {defaultBranchNames} from '../../model/fate.js';
import {originOf} from '../../model/line-origins.js';
import {sameProject} from '../../model/project.js';
import {lastActive, type SessionSummary} from '../../model/session.js';
import type {Task} from '../../model/task.js';
import {recentDecisions, recentSessions} from '../derived/selection.js';
import {shown} from '../derived/shown.js';
import {isOnBranch} from './lead.js';
import {hasUsualDefault, isSameSession, type Survey} from './survey.js';

const mostFromElsewhere = 3;
/** In sessions. */
const lately = 10;
const mostLookedAt = 50;

/** Which of the lines that were taken from transcripts still bear on a branch. It never holds back what somebody recorded. */
export class Relevance {
	/** The one that is checked out, or else the one last worked on. */
	private readonly branch: string | null;

	constructor(
		private readonly survey: Survey,
		branch: string | null,
	) {
		this.branch = branch ?? (survey.scope ? (survey.recent[0]?.branch ?? null) : null);
	}

	/** It was done on some other branch, and git cannot say what became of it. */
	private isAdrift(session: SessionSummary): boolean {
		return (
			this.survey.fateOf(session).state === 'unknown' &&
			!hasUsualDefault(session) &&
			!isOnBranch(this.survey, session, this.branch)
		);
	}

	/** Why what a session says may not hold here. */
	caveat(session: SessionSummary | undefined, {unlessHere = false} = {}): string | null {
		if (!session) return null;
		const {state, branch} = this.survey.fateOf(session);
		const place = branch ? `on ${shown(branch, 60)}` : '';
		if (state === 'unmerged') return unlessHere && branch === this.branch ? null : `unmerged, ${place}`;
		if (state === 'reverted') return 'its work was reverted';
		if (state === 'gone') return 'its work is gone';
		return this.isAdrift(session) ? place : null;
	}

	/** Where git cannot say, a branch's todos last until work goes on there, or until another branch leads. */
	private isLeftBehind(origin: SessionSummary, leads: SessionSummary[]): boolean {
		const {survey} = this;
		if (survey.fateOf(origin).state !== 'unknown' || hasUsualDefault(origin)) return false;
		if (this.isAdrift(origin)) return !leads.some(lead => isSameSession(lead, origin));
		const isLater = (other: SessionSummary) => other.transcript && lastActive(other) > lastActive(origin);
		return survey.recent.some(
			other => other.branch === origin.branch && sameProject(other.project, origin.project) && isLater(other),
		);
	}

	/** The leftover todos whose work is merged or left behind, and all but the first few of another branch's. */
	staleTodos(leads: SessionSummary[]): Task[] {
		const counts = new Map<string | null, number>();
		return this.survey.leftovers().filter(task => {
			const origin = this.survey.originOf(task);
			if (!origin) return false;
			if (this.survey.isMerged(task) || this.isLeftBehind(origin, leads)) return true;
			if (!this.caveat(origin, {unlessHere: true})) return false;
			const count = (counts.get(origin.branch) ?? 0) + 1;
			counts.set(origin.branch, count);
			return count > mostFromElsewhere;
		});
	}

	private isOwn(session: SessionSummary | undefined): boolean {
		return session?.branch === this.branch && !hasUsualDefault(session);
	}

	/** The first of each of a few branches worked on lately. The rest may since have been turned around there. */
	private sampled<Line>(lines: Line[], adriftIn: (line: Line) => SessionSummary | undefined): Line[] {
		const branches = new Set<string | null>();
		return lines.filter(line => {
			const session = adriftIn(line);
			if (!session) return true;
			if (!this.survey.recent.slice(0, lately).some(other => isSameSession(other, session))) return false;
			return !branches.has(session.branch) && branches.add(session.branch).size <= mostFromElsewhere;
		});
	}

	/** The newest, and the older ones of this branch. */
	decisions(newest: Entry[]): Entry[] {
		const {survey} = this;
		const isDefault = !this.branch || defaultBranchNames.includes(this.branch);
		const own = (
			isDefault ? [] : survey.journal.entries('decision', {scope: survey.scope, limit: mostLookedAt})
		).filter(
			({session, text}) => this.isOwn(survey.sessionNamed(session)) && !newest.some(entry => entry.text === text),
		);
		const bearing = [...newest, ...own].filter(entry => !this.isBeside(entry));
		return this.sampled(bearing, entry => {
			const session = survey.sessionNamed(entry.session);
			return session?.unreviewed && this.isAdrift(session) ? session : undefined;
		}).slice(0, recentDecisions);
	}

	/** The rules took it from a branch that may have nothing to do with this one, or it only names a plan, as in 0.1.0. */
	private isBeside({session: id, text}: Entry): boolean {
		const session = this.survey.sessionNamed(id);
		if (!session?.unreviewed) return false;
		if (/^(?:Approved plan|Plano aprovado): /.test(text)) return true;
		return this.isAdrift(session) && originOf(this.survey.journal.session(session), 'decisions', text) !== null;
	}

	/** This branch's earlier sessions, then the latest of all. */
	sessions(isListed: (session: SessionSummary) => boolean): SessionSummary[] {
		const {recent} = this.survey;
		const wanted = [...new Set([...recent.filter(session => this.isOwn(session)), ...recent.slice(0, recentSessions)])];
		const kept = this.sampled(
			wanted.filter(session => session.title && !isListed(session)),
			session => (session.unreviewed && this.isAdrift(session) ? session : undefined),
		);
		return kept.slice(0, recentSessions);
	}
}
