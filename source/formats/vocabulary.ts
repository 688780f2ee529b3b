import type {Language} from '../model/config.js';
import type {ProjectStatus} from '../model/project.js';
import type {Metrics, Section} from '../model/session.js';
import type {Priority} from '../model/task.js';
import {unaccented} from '../model/text.js';

/** How we write a term in each language, then other spellings that we read. */
type Spellings = readonly [pt: string, en: string, others?: string];

/** A label without case, accents, emoji, numbering, emphasis, a colon or a closing remark in brackets. */
const labelKey = (label: string): string =>
	unaccented(label)
		.replace(/(?<=\S\s?)\([^()]*\)[\s:*]*$/, '')
		.replace(/[^a-z0-9\u0400-\u04ff\u3040-\u9fff]+/g, ' ')
		.replace(/^ ?\d+ (?=[a-z])/, '')
		.trim();

function glossary<Term extends string>(terms: Record<Term, Spellings>) {
	let byKey: Map<string, Term> | undefined;
	const seen = new Map<string, Term | null>();
	const index = () =>
		new Map(
			(Object.entries(terms) as Array<[Term, Spellings]>).flatMap(([term, [pt, en, others]]) =>
				[labelKey(pt), labelKey(en), ...(others?.split(', ') ?? [])].map(key => [key, term] as const),
			),
		);
	return {
		write: (term: Term, language: Language): string => terms[term][language === 'pt' ? 0 : 1],
		read(label: string): Term | null {
			if (label.length > 80) return null;
			let term = seen.get(label);
			if (term === undefined) {
				byKey ??= index();
				term = byKey.get(labelKey(label)) ?? null;
				if (seen.size < 1000) seen.set(label, term);
			}
			return term;
		},
	};
}

export type HeadingKind = Exclude<Section, 'other'> | 'metrics' | 'details' | 'projects' | 'recent_sessions';

export const headings = glossary<HeadingKind>({
	topics: [
		'Tópicos',
		'Topics',
		'topico, topic, assuntos, temas, topicos discutidos, topicos abordados, topics discussed',
	],
	decisions: [
		'Decisões',
		'Decisions',
		'decisao, decision, decisoes tomadas, decisoes recentes, decisoes tecnicas, decisoes importantes, recent decisions, key decisions, decisions made',
	],
	tasks_completed: [
		'Tarefas Concluídas',
		'Completed Tasks',
		'concluidas, concluido, feito, tarefas completadas, tarefas realizadas, tarefas feitas, tasks completed, completed, done, tasks done, recently completed',
	],
	tasks_pending: [
		'Tarefas Pendentes',
		'Pending Tasks',
		'pendentes, pendente, pendencias, tarefas, a fazer, tarefas abertas, tarefas em aberto, tasks pending, pending, tasks, open tasks, todo, to do, todos',
	],
	files_modified: [
		'Arquivos Modificados',
		'Files Modified',
		'arquivos, arquivos alterados, ficheiros modificados, modified files, files changed, changed files, files',
	],
	key_findings: [
		'Descobertas',
		'Findings',
		'aprendizados, descobertas importantes, key findings, discoveries, learnings, insights',
	],
	errors: [
		'Erros Resolvidos',
		'Errors Resolved',
		'erros, erros corrigidos, errors, resolved errors, errors fixed, fixed errors',
	],
	open_questions: [
		'Questões em Aberto',
		'Open Questions',
		'questoes, questoes abertas, perguntas, perguntas em aberto, duvidas, questions',
	],
	technical_debt: ['Dívida Técnica', 'Technical Debt', 'dividas tecnicas, debito tecnico, tech debt, debt'],
	metrics: ['Métricas', 'Metrics', 'estatisticas, stats'],
	details: ['Metadados', 'Metadata'],
	conventions: ['Convenções', 'Conventions', 'convencoes estabelecidas, established conventions'],
	blockers: ['Bloqueadores', 'Blockers', 'bloqueadores ativos, bloqueios, impedimentos, active blockers'],
	notes: ['Notas', 'Notes', 'notas permanentes, standing notes'],
	next_actions: ['Próximas Ações', 'Next Actions', 'proxima acao, next action'],
	projects: ['Projetos Ativos', 'Active Projects', 'projetos, projects'],
	recent_sessions: ['Últimas Sessões', 'Recent Sessions', 'sessoes recentes, last sessions, latest sessions'],
});

export const fieldNames = glossary({
	slug: ['Slug', 'Slug'],
	durationMinutes: ['Duração', 'Duration'],
	model: ['Modelo', 'Model'],
	date: ['Data', 'Date'],
	time: ['Início', 'Started', 'hora, time'],
	project: ['Projeto', 'Project', 'projecto'],
	branch: ['Branch', 'Branch', 'ramo'],
	agent: ['Agente', 'Agent'],
	transcript: ['Transcrição', 'Transcript'],
	readTo: ['Lida até', 'Read to'],
	openKey: ['Aberta por', 'Opened by'],
	unreviewed: ['Revisada', 'Reviewed'],
	status: ['Status', 'Status', 'estado, situacao'],
	lastInteraction: [
		'Última Interação',
		'Last Interaction',
		'ultima sessao, last session, ultima atualizacao, last updated',
	],
	nextActions: [
		'Próximas Ações',
		'Next Actions',
		'proxima acao, proximos passos, proximo passo, next action, next steps, next step, next',
	],
});
export type FieldName = NonNullable<ReturnType<typeof fieldNames.read>>;

export const metricLabels = glossary<keyof Metrics>({
	inputTokens: ['Input tokens', 'Input tokens', 'tokens de entrada, tokens in, input'],
	outputTokens: ['Output tokens', 'Output tokens', 'tokens de saida, tokens out, output'],
	cacheTokens: ['Cache tokens', 'Cache tokens', 'tokens de cache, cached tokens, cache'],
	messages: ['Mensagens', 'Messages'],
	toolCalls: ['Tool calls', 'Tool calls', 'chamadas de ferramentas, chamadas de ferramenta'],
});

export const priorityWords = glossary<Priority>({
	high: ['alta', 'high', 'alto, urgente, urgent, critica, critical'],
	medium: ['média', 'medium', 'medio, normal, med'],
	low: ['baixa', 'low', 'baixo'],
});

export const priorityHeadings = glossary<Priority>({
	high: ['Alta Prioridade', 'High Priority', 'prioridade alta, alta, high, urgente, urgent'],
	medium: ['Média Prioridade', 'Medium Priority', 'prioridade media, media, medium'],
	low: ['Baixa Prioridade', 'Low Priority', 'prioridade baixa, baixa, low'],
});

export const statusWords = glossary<ProjectStatus>({
	active: [
		'ativo',
		'active',
		'ativa, activo, em andamento, em progresso, em desenvolvimento, in progress, ongoing, wip',
	],
	paused: [
		'pausado',
		'paused',
		'pausada, em espera, em pausa, parado, suspenso, bloqueado, inativo, on hold, waiting, blocked, inactive',
	],
	done: [
		'concluído',
		'done',
		'concluida, finalizado, completo, encerrado, arquivado, entregue, completed, complete, finished, archived, closed',
	],
});

export const byLanguage = (language: Language, pt: string, en: string): string => (language === 'pt' ? pt : en);
