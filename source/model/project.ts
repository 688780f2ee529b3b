export const projectStatuses = ['active', 'paused', 'done'] as const;
export type ProjectStatus = (typeof projectStatuses)[number];

export type Project = {
	name: string;
	status: ProjectStatus;
	lastDate: string | null;
	lastSession: string | null;
	/** Those that the user set, else its most urgent open tasks. */
	nextActions: string[];
	hasOwnNextActions: boolean;
	openTasks: number;
	urgentTasks: number;
	sessionCount: number;
	paths: string[];
};

/** Names that differ only in case are one project. No project is the empty key. */
export const projectKey = (name: string | null): string => name?.toLowerCase() ?? '';

export const sameProject = (one: string | null, other: string | null): boolean => projectKey(one) === projectKey(other);

/** Narrows a question to one project (null: to what has none). Without a scope it covers the whole store. */
export type Scope = {
	project: string | null;
	/** Also take what has no project, as an agent sees it. */
	withShared?: boolean;
};

export const inScope = (project: string | null, scope?: Scope): boolean =>
	!scope || sameProject(project, scope.project) || (project === null && scope.withShared === true);
