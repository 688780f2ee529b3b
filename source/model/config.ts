export type Language = 'pt' | 'en';

/** How a project is recognised, on any machine. */
export type ProjectHome = {
	name: string;
	remotes: string[];
	/** Folders that the user gave it, with all that is below them. */
	paths: string[];
	/** Folders in which it was met. These never take in another repository below them. */
	detected: string[];
};

/** config.json. Keys that this version does not know are kept when it is rewritten. */
export type Config = {
	language: Language;
	projects: ProjectHome[];
	/** Folders whose transcripts are never captured. */
	ignoredPaths: string[];
	/** Ids of the transcripts of forgotten sessions. */
	ignoredTranscripts: string[];
};

/** Where someone is working, as the disk and git tell it. */
export type Place = {
	/** The working folder. */
	folder: string;
	/** The top of its checkout, which a session's file paths are relative to. */
	checkout: string | null;
	/** The main repository: for a worktree, not the checkout. */
	repository: string | null;
	/** Its origin as `host/owner/name`, without credentials. */
	remote: string | null;
	branch: string | null;
	/** The user's home folder. */
	home: string;
};
