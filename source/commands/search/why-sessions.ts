import fs from 'node:fs';
import {resolve} from 'node:path';
import {Authors, longestReview, type Recorded} from '../../git/authors.js';
import {day, spanOf} from '../../git/decide-fate.js';
import type {Logged} from '../../git/graph.js';
import {blame, commitNamed, commitsChanging, commitsWithin, filesOf, mergeOf} from '../../git/lookup.js';
import {fatesOf} from '../../git/session-fates.js';
import type {Commit} from '../../model/commits.js';
import type {Place} from '../../model/config.js';
import {defaultBranchNames} from '../../model/fate.js';
import type {Journal} from '../../model/journal.js';
import {forwardSlashes, relativeTo} from '../../model/paths.js';
import {inScope, type Scope} from '../../model/project.js';
import {projectHere} from '../../model/project-at.js';
import {type SessionSummary, sessionOrder} from '../../model/session.js';
import {localDate} from '../../model/time.js';
import {placeOf} from '../../system/place.js';
import {sessionsChanging} from './changed-paths.js';

/** A session behind what was asked about. One that `made` the commit or pull request comes before the others. */
export type Origin = {session: SessionSummary; paths: string[]; commits: Commit[]; made: boolean};

export type Origins = {
	origins: Origin[];
	/** The commit that was named, or that last changed the line. */
	commit?: Logged;
	/** Words that the reason is likely to share. */
	about: string;
	isPath: boolean;
	isByName: boolean;
};

const revision = /^(?:[\da-f]{4,64}|HEAD)(?:[~^]\d*)*$/i;
const pullRequest = /^(?:#?|https?:\/\/\S+\/(?:pulls?|merge_requests|pull-requests)\/)(\d{1,9})(?:\/\w*)?$/;
const fileAndLine = /^(.+?):(\d{1,9})(?::\d+)?:?$/;

/** People commit by hand within this many seconds of a session's end. */
const afterwards = 3600;

const dateAt = (time: number) => localDate(new Date(time * 1000));
const orderOf = ({session: {date, time, number, id}}: Origin) => sessionOrder(date, time, number, id);
const from =
	(made: boolean) =>
	(found: Pick<Recorded, 'session'> & Partial<Recorded>): Origin => ({
		session: found.session,
		paths: [],
		commits: found.commit ? [found.commit] : [],
		made,
	});

/** One for each session, where it first stands. */
function joined(origins: Origin[]): Origin[] {
	const bySession = new Map<string, Origin>();
	for (const origin of origins) {
		const key = `${origin.session.path} ${origin.session.id}`;
		const {paths, commits, ...first} = bySession.get(key) ?? origin;
		bySession.set(key, {
			...first,
			paths: [...new Set([...paths, ...origin.paths])],
			commits: [...new Set([...commits, ...origin.commits])],
		});
	}
	return [...bySession.values()];
}

/** The sessions of one repository's project, or of a scope where there is no repository. */
class Tracer {
	private readonly scope: Scope | undefined;
	/** Null unless its project is in reach. */
	readonly checkout: string | null;
	private readonly authors: Authors;

	constructor(
		private readonly journal: Journal,
		private readonly place: Place,
		asked: Scope | undefined,
	) {
		const project = projectHere(journal, place);
		const isInReach = project !== null && inScope(project, asked);
		this.scope = isInReach ? {project, withShared: true} : asked;
		this.checkout = isInReach ? place.checkout : null;
		this.authors = new Authors(journal, this.scope);
	}

	/** Where no session recorded it: those whose work it holds, or else those that were changing its files just then. */
	private likelyAuthors(checkout: string, commit: Logged): SessionSummary[] {
		const {journal} = this;
		const {hash, authored, committed} = commit;
		const sessions = journal.sessions({
			scope: this.scope,
			since: dateAt(authored - longestReview),
			until: dateAt(committed + day),
		});
		const fates = fatesOf(journal, this.place, sessions);
		const holding = sessions.filter(
			(_, index) => fates[index]?.state !== 'direct' && fates[index]?.commits.includes(hash),
		);
		const files = new Set(filesOf(checkout, commit));
		const changing = sessions.filter(session => {
			const {start, end} = spanOf(session);
			const isThen = authored >= start && authored <= end + afterwards;
			return (
				isThen && journal.items(session).some(({section, text}) => section === 'files_modified' && files.has(text))
			);
		});
		return [...changing, ...holding];
	}

	ofLogged(commit: Logged | undefined): Origin[] {
		const {checkout} = this;
		if (!commit || !checkout) return [];
		const recorded = commitsWithin(checkout, commit).flatMap(one => this.authors.of(one));
		const found = recorded.length > 0 ? recorded : this.likelyAuthors(checkout, commit).map(session => ({session}));
		return found.map(from(true));
	}

	ofRevision(name: string) {
		const commit = this.checkout ? commitNamed(this.checkout, name) : undefined;
		return {commit, origins: commit ? this.ofLogged(commit) : this.authors.ofHash(name.toLowerCase()).map(from(true))};
	}

	/** The session that opened it, those whose commits it merged, and the others on its branch. */
	ofPullRequest(number: number) {
		const opened = this.authors.ofPullRequest(number);
		const commit = this.checkout ? mergeOf(this.checkout, number) : undefined;
		const alongside = opened.flatMap(({session}) => {
			const {project, branch} = session;
			const {start} = spanOf(session);
			const during = {since: dateAt(start - longestReview), until: dateAt(commit?.committed ?? start + longestReview)};
			return branch && !defaultBranchNames.includes(branch)
				? this.journal.sessions({scope: {project}, branch, ...during})
				: [];
		});
		return {
			commit,
			origins: [
				...opened.map(from(true)),
				...this.ofLogged(commit),
				...alongside.map(session => from(false)({session})),
			],
		};
	}

	/** Also those that changed it through the shell, which only their commits show. */
	ofPath(path: string): Origin[] {
		const commits = this.checkout && !this.authors.isEmpty ? commitsChanging(this.checkout, path) : [];
		return commits.flatMap(commit => this.authors.of(commit)).map(found => ({...from(false)(found), paths: [path]}));
	}
}

function ofPath(journal: Journal, here: Place, typed: string, scope: Scope | undefined): Origins {
	const [, file = typed, line] = (!fs.existsSync(resolve(here.folder, typed)) && fileAndLine.exec(typed)) || [];
	const {touches, isByName} = sessionsChanging(journal, file, here, scope);
	const place = placeOf(resolve(here.folder, file));
	const listed = touches.map((touch): Origin => ({...touch, commits: [], made: false}));
	if (!place.checkout) return {origins: listed, about: '', isPath: true, isByName};

	const path = forwardSlashes(relativeTo(place.folder, place.checkout));
	const tracer = new Tracer(journal, place, scope);
	const committing = tracer.ofPath(path);
	const others = joined([...(committing.length > 0 && isByName ? [] : listed), ...committing]);
	if (committing.length > 0) others.sort((one, other) => (orderOf(one) < orderOf(other) ? 1 : -1));
	const isFile = fs.statSync(place.folder, {throwIfNoEntry: false})?.isFile();
	const {commit, text = ''} = line && isFile && tracer.checkout ? blame(place.checkout, path, Number(line)) : {};
	// Of the sessions in a squash, those that changed this file come first.
	const changesIt = ({session}: Origin) => Number(listed.some(other => other.session.id === session.id));
	const makers = tracer.ofLogged(commit).sort((one, other) => changesIt(other) - changesIt(one));
	return {
		origins: joined([...makers, ...others]),
		commit,
		about: text,
		isPath: true,
		isByName: isByName && committing.length === 0,
	};
}

/** The sessions behind a path, a line, a commit or a pull request. A path that exists wins. */
export function originsOf(journal: Journal, here: Place, typed: string, scope: Scope | undefined): Origins {
	const number = pullRequest.exec(typed)?.[1];
	if (fs.existsSync(resolve(here.folder, typed)) || !(number || revision.test(typed)))
		return ofPath(journal, here, typed, scope);
	const tracer = new Tracer(journal, here, scope);
	let found = number ? tracer.ofPullRequest(Number(number)) : undefined;
	if (!found?.origins.length && !found?.commit && revision.test(typed)) found = tracer.ofRevision(typed);
	const origins = joined(found?.origins ?? []);
	const asPath = origins.length === 0 ? ofPath(journal, here, typed, scope) : undefined;
	return asPath?.origins.length ? asPath : {origins, commit: found?.commit, about: '', isPath: false, isByName: false};
}
