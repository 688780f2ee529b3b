export const priorities = ['high', 'medium', 'low'] as const;
export type Priority = (typeof priorities)[number];

export const taskStates = ['open', 'unconfirmed', 'done', 'dropped'] as const;
export type TaskState = (typeof taskStates)[number];

export const isClosed = (state: TaskState): boolean => state === 'done' || state === 'dropped';

/** What a checkbox line says besides its text. */
export type TaskFields = {
	state: TaskState;
	/** Null where the line states none. */
	priority: Priority | null;
	/** When the line was last touched, by this machine's clock. */
	stamp: string | null;
	/** The session that a `(desde session-N)` names. */
	since: string | null;
};

/** What the points under a checkbox line say. A note of several lines is fenced code. */
export type TaskDetails = {due: string | null; notes: string[]};

/** One checkbox line, in a session or in STANDING.md. */
export type Mention = TaskFields &
	TaskDetails & {
		text: string;
		project: string | null;
		path: string;
		line: number;
		session: string | null;
		/** Its session's place in time, as `sessionOrder` gives it; empty in STANDING.md. */
		order: string;
		/** The day it was copied from a transcript, if nobody has looked at it since. */
		capturedOn: string | null;
		followUp: 0 | 1;
		section: string;
		/** The one that its session was saved from. */
		transcript: string | null;
	};

/** All the mentions of one text in one project. */
export type Task = TaskDetails & {
	id: string;
	text: string;
	priority: Priority;
	state: TaskState;
	project: string | null;
	since: string | null;
	/** The day of the earliest mention. */
	sinceDate: string | null;
	/** Oldest first. */
	sessions: string[];
	/** What it was in the transcript, as long as nothing but a transcript says that it is open. */
	captured: 'todo' | 'follow-up' | null;
};

/** `due` are the open ones due today or before. */
export type TaskCounts = Record<TaskState, number> & {urgent: number; due: number};

export type OpenTaskCounts = Pick<TaskCounts, 'open' | 'urgent' | 'due'>;
