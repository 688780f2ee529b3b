import {counted, oneLine} from '../../model/text.js';
import type {Finding, Level} from '../../store/doctor/finding.js';
import type {Style} from '../../terminal/styles.js';
import type {Output} from '../frame/output.js';

export type Report = {findings: Finding[]; fixed: Finding[]; canUndo: boolean; showsAll: boolean};

const shownOfAKind = 5;
const shownLines = 6;

const groups: Array<[level: Level, title: string, colour: Style]> = [
	['note', 'Odd, but harmless', 'blue'],
	['fixable', 'Can be mended with `ctx doctor --fix`', 'yellow'],
	['problem', 'Needs you', 'red'],
];

/** `path:line`, which editors and terminals can follow. */
export const pathAndLine = ({path, lines}: Finding): string => `${path ?? ''}${lines[0] ? `:${lines[0]}` : ''}`;

function otherLines({lines}: Finding): string {
	if (lines.length < 2) return '';
	const more = lines.length > shownLines ? ` and ${lines.length - shownLines} more` : '';
	return ` (also ${lines.slice(1, shownLines).join(', ')}${more})`;
}

function group(out: Output, title: string, findings: Finding[], most: number): string[] {
	const counts = new Map<string, number>();
	const shown = findings.filter(({kind}) => {
		const earlier = counts.get(kind) ?? 0;
		counts.set(kind, earlier + 1);
		return earlier < most;
	});
	const lines = shown.map(finding => {
		const place = finding.path ? `${out.paint(oneLine(pathAndLine(finding)), 'cyan')} ` : '';
		return `  ${place}${oneLine(finding.message)}${out.paint(otherLines(finding), 'dim')}`;
	});
	const hidden = findings.length - shown.length;
	if (hidden > 0) lines.push(out.paint(`  and ${hidden} more like these; \`ctx doctor --all\` lists them`, 'dim'));
	return findings.length > 0 ? [title, ...lines, ''] : [];
}

/** The gravest comes last, where it stays on the screen. */
export function reportLines(out: Output, {findings, fixed, canUndo, showsAll}: Report): string[] {
	const at = (level: Level) => findings.filter(finding => finding.level === level);
	const most = (level: Level) => (showsAll || level === 'problem' ? Number.POSITIVE_INFINITY : shownOfAKind);
	const problems = at('problem').length;
	const verdict = problems > 0 ? `${counted(problems, 'thing needs', 'things need')} you.` : 'Nothing needs you.';
	return [
		...group(out, out.paint('Mended', 'green', 'bold'), fixed, most('fixable')),
		...groups.flatMap(([level, title, colour]) => group(out, out.paint(title, colour, 'bold'), at(level), most(level))),
		canUndo ? `${verdict} \`ctx undo\` takes back what was mended.` : verdict,
	];
}
