import {fateLabel, mostCommitsCounted} from '../../model/fate.js';
import {inScope} from '../../model/project.js';
import {lastActive, type SessionSummary} from '../../model/session.js';
import {counted} from '../../model/text.js';
import {shown} from '../derived/shown.js';
import {type Recap, recapOf} from './recaps.js';
import {hasUsualDefault, isSameSession, type Survey} from './survey.js';

/** A session that the briefing opens with. One that `isRemote` is on another branch, or `isOvertaken` by many later ones. */
export type Lead = {session: Recap; facts: string; since: string | null; isRemote: boolean; isOvertaken: boolean};

/** Where git cannot say what changed, this many later sessions overtake one on the default branch. */
const overtakingSessions = 10;
const mostPassedOver = 5;

/** Whether the branch that is checked out holds a session's work. Without git, only its name tells. */
export function isOnBranch(survey: Survey, session: SessionSummary, branch: string | null): boolean {
	const fate = survey.fateOf(session);
	if (!branch || fate.branch === branch) return true;
	return fate.state === 'unknown' ? fate.branch === null : survey.fates.commitsSince(session) !== null;
}

/** A session that is only a note or two, recorded in passing, is followed by the latest that says where the work stands. */
function latestAccount(survey: Survey, sessions: SessionSummary[], isWanted = (_: SessionSummary) => true): Recap[] {
	const passed: Recap[] = [];
	for (const summary of sessions) {
		if (!isWanted(summary)) continue;
		const recap = recapOf(survey.journal, summary);
		if (recap.isAccount) return [...passed.slice(0, 1), recap];
		if (passed.push(recap) === mostPassedOver) break;
	}
	return passed.slice(0, 1);
}

/** The session last active whose work is on this branch, and the branch's own last one if that is another. */
export function leadSessions(survey: Survey, branch: string | null): Lead[] {
	const {journal, scope, recent} = survey;
	const own = scope && {project: scope.project};
	const ofProject = recent.filter(({project}) => inScope(project, own));
	const named = branch ? journal.sessions({scope: own, branch, byActivity: true, limit: mostPassedOver}) : [];
	const candidates = [...ofProject, ...named.filter(one => !ofProject.some(other => isSameSession(one, other)))];
	const here = latestAccount(survey, candidates, session => isOnBranch(survey, session, branch));
	const isOutranked = named[0] && !hasUsualDefault(named[0]) && !here.some(session => session.branch === branch);
	const sessions =
		here.length > 0
			? [...here, ...(isOutranked ? latestAccount(survey, named).slice(-1) : [])]
			: latestAccount(
					survey,
					ofProject.length > 0 ? ofProject : recent,
					one => survey.fateOf(one).state !== 'unmerged',
				);

	return sessions.map(session => {
		const fate = survey.fateOf(session);
		const commits = branch && here.length > 0 ? survey.fates.commitsSince(session) : null;
		const later = candidates.findIndex(other => isSameSession(other, session));
		const isOvertaken = commits === null && later >= overtakingSessions && hasUsualDefault(session);
		const isElsewhere = here.length === 0 && session.branch !== null && session.branch !== branch;
		const place = fate.branch && `on ${isElsewhere && branch ? 'another branch, ' : ''}${shown(fate.branch, 60)}`;
		const facts = [session.date && lastActive(session).slice(0, 10), place, fateLabel(fate), !scope && session.project];
		return {
			session,
			facts: facts.filter(Boolean).join(', '),
			since:
				commits === null
					? isOvertaken
						? `${later >= ofProject.length ? 'at least ' : ''}${later} sessions on other branches`
						: null
					: commitCount(commits),
			isRemote: isOvertaken || (isElsewhere && session.unreviewed),
			isOvertaken,
		};
	});
}

function commitCount(count: number): string {
	if (count === 0) return 'no commits';
	return count > mostCommitsCounted ? `more than ${mostCommitsCounted} commits` : counted(count, 'commit');
}
