import type {Language} from '../../model/config.js';
import type {Project} from '../../model/project.js';
import {maskSecrets} from '../../model/secrets/mask.js';
import {escapeCell} from '../markdown/escape.js';
import {writeLastInteraction} from '../standing/edit.js';
import {byLanguage, statusWords} from '../vocabulary.js';
import {seal} from './seal.js';
import {shown, shownLength} from './shown.js';

export const tableRow = (cells: Array<string | null>): string => `| ${cells.map(cell => cell || '—').join(' | ')} |`;

export const tableHead = (labels: string[]): string[] => [
	tableRow(labels),
	`|${labels.map(label => '-'.repeat(label.length + 2)).join('|')}|`,
];

export const actionCell = (action: string): string =>
	escapeCell(shown(action, shownLength.cell)).replaceAll(';', '\\;');

export const nameCell = (project: Project): string => escapeCell(maskSecrets(project.name));

export const updatedTitle = (title: string, now: string, language: Language): string =>
	`# ${title} — ${byLanguage(language, 'Atualizado em', 'Updated')} ${now.slice(0, 16)}`;

export function renderRegistry(projects: readonly Project[], now: string, language: Language): string[] {
	const labels = byLanguage(
		language,
		'Projeto,Status,Última Interação,Próximas Ações',
		'Project,Status,Last Interaction,Next Actions',
	);
	return seal([
		updatedTitle(byLanguage(language, 'Registro de Projetos', 'Project Registry'), now, language),
		'',
		...tableHead(labels.split(',')),
		...projects.map(project =>
			tableRow([
				nameCell(project),
				statusWords.write(project.status, language),
				escapeCell(writeLastInteraction(project) ?? ''),
				project.nextActions.map(actionCell).join('; '),
			]),
		),
	]);
}
