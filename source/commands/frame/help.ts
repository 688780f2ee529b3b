import {type Command, type CommandGroup, commonFlags, type Flag} from './command.js';
import type {Output} from './output.js';

export const usageOf = ({name, args}: Command): string => ['ctx', name, args].filter(Boolean).join(' ');

export const flagUsage = (name: string, {short, value}: Flag): string =>
	`${short ? `-${short}, ` : ''}--${name}${value ? ` ${value}` : ''}`;

function described(
	out: Output,
	rows: Array<[string, string]>,
	width = Math.max(...rows.map(([name]) => name.length)),
): string[] {
	return rows.flatMap(([name, about]) => out.hanging(`  ${out.paint(name.padEnd(width), 'cyan')}  `, about));
}

const flagLines = (out: Output, flags: Record<string, Flag>) =>
	described(
		out,
		Object.entries(flags).map(([name, flag]) => [
			flagUsage(name, flag),
			flag.about + (flag.repeats ? ' (repeats)' : ''),
		]),
	);

const titled = (out: Output, title: string, lines: string[]) =>
	lines.length > 0 ? ['', out.paint(title, 'bold'), ...lines] : [];

const exampleLines = (out: Output, examples: string[]) =>
	titled(
		out,
		'Examples',
		examples.map(example => `  $ ${example}`),
	);

export const commandHelp = (out: Output, command: Command): string[] => [
	...out.hanging('', command.summary),
	...titled(out, 'Usage', [`  $ ${usageOf(command)}`]),
	...titled(out, 'Options', flagLines(out, {...command.flags, ...commonFlags})),
	...exampleLines(out, command.examples),
];

export const familyHelp = (out: Output, family: Command[]): string[] => [
	out.paint('Usage', 'bold'),
	...described(
		out,
		family.map(command => [usageOf(command), command.summary]),
	),
	...exampleLines(
		out,
		family.flatMap(({examples}) => examples.slice(0, 1)),
	),
];

export const subcommandsOf = (word: string, commands: Command[]): string =>
	commands.flatMap(({name}) => (name.startsWith(`${word} `) ? name.slice(word.length + 1) : [])).join(', ');

/** Subcommands share a line, and choices are left to a command's own help, so that the whole stays near one screen. */
function rowsOf({commands}: CommandGroup): Array<[string, string]> {
	const rows = commands.map(({name, args = '', summary}): [string, string] => {
		const [first = '', second] = name.split(' ');
		if (second) return [`${first} …`, subcommandsOf(first, commands)];
		return [`${name} ${args.includes('|') ? '…' : args}`.trimEnd(), summary];
	});
	return [...new Map(rows)];
}

export function mainHelp(out: Output, groups: CommandGroup[], main: Command): string[] {
	const helpCall = 'ctx help COMMAND';
	const width = Math.max(helpCall.length, ...groups.flatMap(rowsOf).map(([name]) => name.length));
	return [
		...out.hanging('', 'ctx keeps the thread between sessions with a coding agent, in plain Markdown.'),
		...titled(
			out,
			'Usage',
			described(
				out,
				[
					['ctx', main.summary],
					[helpCall, 'Show its options and examples'],
				],
				width,
			),
		),
		...groups.flatMap(group => titled(out, group.title, described(out, rowsOf(group), width))),
		...titled(out, 'Options', flagLines(out, commonFlags)),
		...exampleLines(out, main.examples),
	];
}
