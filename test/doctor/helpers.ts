import {examine} from '../../source/store/doctor/examine.js';

export const session = (number, body = '## Topics\n- Stock\n') => `# Session ${number} — 2026-03-14\n${body}`;

/** What doctor finds, each as `level kind path:lines`, but for derived files that are merely missing. */
export const findingsIn = box =>
	examine(box.open())
		.filter(({message}) => message !== 'is missing')
		.map(({level, kind, path, lines}) => `${level} ${kind} ${path}${lines.length > 0 ? `:${lines}` : ''}`);
