import {lastWorkingDay} from '../../formats/report/period.js';
import {renderShortReport, shortReport} from '../../formats/report/short.js';
import {withFates} from '../../git/session-fates.js';
import {Refusal} from '../../model/errors.js';
import {mapTexts} from '../../model/gate.js';
import {maskSecrets} from '../../model/secrets/mask.js';
import type {App} from '../app.js';
import {bold, dim, line} from '../text/line.js';
import {wrap} from '../text/wrap.js';
import {textWidth} from '../widgets/pane.js';
import {showText} from './pager.js';

/** Copies what `ctx report --short` prints, and shows it, since it is about to be pasted where others read it. */
export function copyStandUp(app: App): void {
	const {journal, place, scope, today} = app;
	const period = {since: lastWorkingDay(today), until: today};
	const report = withFates(journal, place, fates => shortReport(journal, period, scope, fates));
	if (report.work.length === 0)
		throw new Refusal(
			`No work is recorded since ${period.since}; \`ctx report --short --since 7d\` reaches further back.`,
		);
	const lines = renderShortReport(mapTexts(report, maskSecrets));
	app.host.copy(`${lines.join('\n')}\n`);
	showText(app, line(bold('Stand-up'), dim(' copied to the clipboard')), size =>
		lines.flatMap(own =>
			own.startsWith('- ') ? wrap(own.slice(2), textWidth(size), '- ') : wrap(bold(own), textWidth(size)),
		),
	);
}
