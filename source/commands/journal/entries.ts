import {acceptText} from '../../changes/accept-text.js';
import {addDecision, addStandingEntry, withdrawEntry} from '../../changes/entries.js';
import {recordInOpenSession} from '../../changes/open-session.js';
import {entryJson} from '../../formats/json.js';
import {type Entry, type EntryKind, entryKinds} from '../../model/entry.js';
import {findEntry} from '../../model/find-by-name.js';
import type {Journal} from '../../model/journal.js';
import {type Command, globalFlag} from '../frame/command.js';
import type {Invocation} from '../frame/invocation.js';

const samples = {
	decision: 'Sign webhooks with HMAC, because the partner has no mTLS',
	finding: 'The bank retries for 72 hours',
	done: 'Record each delivery attempt',
	convention: 'Money is stored in cents',
	blocker: 'Waiting for the sandbox credentials',
	note: 'Staging is reset on Mondays',
};

const named = (call: Invocation, journal: Journal, kind: EntryKind, typed: string) =>
	findEntry(journal, kind, typed, call.reach(journal));

/** The new decision may be for every project, or begin one; the old one is then looked for everywhere. */
function replaced(call: Invocation, journal: Journal, typed: string): Entry {
	const project = call.text('project');
	const isAnywhere = call.has('global') || (project !== undefined && journal.projectNamed(project) === null);
	return isAnywhere ? findEntry(journal, 'decision', typed) : named(call, journal, 'decision', typed);
}

const addCommand = (
	kind: keyof typeof samples,
	summary: string,
	run: (call: Invocation, text: string) => void,
): Command => ({
	name: `add ${kind}`,
	args: 'TEXT…',
	summary,
	flags: globalFlag,
	examples: [`ctx add ${kind} "${samples[kind]}"`],
	run: call => run(call, call.args.join(' ')),
});

const inOpenSession = (kind: 'finding' | 'done', field: 'findings' | 'completed', summary: string) =>
	addCommand(kind, summary, (call, typed) =>
		call.save(work => {
			const text = acceptText(work, typed, kind === 'done' ? 'task' : kind);
			const {id, project, date} = recordInOpenSession({[field]: [text]}, call.target(work.journal))(work).value;
			return {
				summary: `${kind === 'done' ? 'Done, in' : 'Added finding to'} ${id}: ${text}`,
				value: {kind, text, project, session: id, date, struck: false},
			};
		}, entryJson),
	);

const standing = (kind: Exclude<EntryKind, 'decision'>, summary: string) =>
	addCommand(kind, summary, (call, text) =>
		call.save(work => addStandingEntry(kind, text, call.target(work.journal))(work), entryJson),
	);

export const entryCommands: Command[] = [
	{
		...addCommand('decision', 'Record a decision in today’s open session', (call, text) =>
			call.save(work => {
				const old = call.text('replaces');
				const target = call.target(work.journal);
				const replaces = old === undefined ? undefined : replaced(call, work.journal, old);
				return addDecision(text, target, replaces)(work);
			}, entryJson),
		),
		flags: {
			replaces: {value: 'OLD', about: 'Strike through this earlier decision, named by a piece of its text'},
			...globalFlag,
		},
		examples: [
			`ctx add decision "${samples.decision}"`,
			'ctx add decision "Sign webhooks with Ed25519" --replaces HMAC',
		],
	},
	inOpenSession('finding', 'findings', 'Record a finding in today’s open session'),
	inOpenSession('done', 'completed', 'Record finished work in today’s open session'),
	standing('convention', 'Add a convention, which every briefing repeats'),
	standing('blocker', 'Add a blocker'),
	standing('note', 'Add a standing note'),
	...entryKinds.map(
		(kind): Command => ({
			name: `remove ${kind}`,
			args: 'TEXT…',
			summary: `Withdraw a ${kind}, named by its text or a piece of it`,
			flags: {global: {about: 'Look only among those that belong to no project'}},
			examples: [`ctx remove ${kind} "${samples[kind].split(' ').slice(0, 3).join(' ')}"`],
			run: call =>
				call.save(work => withdrawEntry(named(call, work.journal, kind, call.args.join(' ')))(work), entryJson),
		}),
	),
];
