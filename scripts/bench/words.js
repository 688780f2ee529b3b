// The raw material of generated notes. In a pattern, {n} is a noun, {v} a verb, {a} an adjective, {t} a technology,
// {i} an identifier, {f} a file and {#} a number. Each list starts with its commonest word.
const list = text => text.trim().split(/\s+/);

export const technologies = list(`Postgres Redis Docker React SQLite TypeScript Stripe S3 nginx GraphQL Kafka OAuth JWT
	Terraform Kubernetes Playwright Vite Prisma Sentry Grafana gRPC HMAC Node.js RabbitMQ Django FastAPI pytest ESLint
	Tailwind Elasticsearch Cloudflare Lambda DynamoDB OpenAPI WebSocket Prometheus C++ .NET UTF-8 HTTP/2 v2.4.1 CI/CD`);

export const english = {
	n: list(`test user request query cache error token webhook queue payment index session migration order schema invoice
		endpoint retry build worker config table form page client deploy job timeout report account cart search log event
		upload email backup price customer permission route handler column batch refund cursor metric alert secret lock
		release template filter export import subscription address coupon receipt ledger balance currency tenant role
		certificate proxy replica snapshot bucket thumbnail notification scheduler parser validator serializer fixture
		dashboard widget layout modal tooltip locale timezone checksum signature payload header cookie redirect sitemap
		inventory shipment warehouse supplier discount tax audit quota threshold pipeline artifact container volume
		cluster gateway socket stream buffer transaction constraint trigger view partition shard heartbeat rollback`),
	v: list(`add fix update remove move check use test split rename cache validate retry document migrate replace log
		limit paginate sign encrypt compress merge extract simplify rotate restore schedule batch index profile mock
		deduplicate normalise throttle archive translate upgrade pin isolate monitor inline stream sort backfill`),
	a: list(`new old slow empty missing stale duplicate failed nightly public internal large partial flaky shared default
		expired pending invalid legacy async optional nested remote local monthly signed hidden broken idle unique`),
	topics: ['{a} {n} {n}', '{v} the {n} {n}', '{n} {n} with {t}', '{a} {n}s in the {n}', 'Why the {n} {n} is {a}'],
	decisions: [
		'Use {t} for the {n} {n}, because the {a} {n} cannot {v} more than {#} {n}s a minute',
		'{v} each {n} before we {v} the {n}, so that a {a} {n} never reaches the {n}',
		'Keep the {n} {n} in {f} rather than in {t}: it is easier to {v}',
		'Do not {v} {a} {n}s; `{i}` already does it for every {n}',
		'We chose {t} over {t} for {n}s, since the {n} has to {v} its own {n}',
	],
	tasks: [
		'{v} the {a} {n} {n}',
		'{v} {n}s in the {n} {n}',
		'{v} `{i}` and {v} its {n}',
		'{v} the {t} {n} for {a} {n}s',
	],
	findings: [
		'{t} drops the {n} when the {n} is {a} for more than {#} seconds',
		'The {n} {n} spends {#} ms in `{i}`, most of it on {a} {n}s',
		'A {a} {n} is enough to {v} the whole {n}; see {f}',
	],
	errors: [
		"TypeError: cannot read properties of undefined (reading '{i}') in {f}",
		'{t} timed out after {#} ms on the {a} {n}; fixed with a {n} on the {n}',
	],
	questions: ['Should we {v} the {n} for each {n}, or only for {a} ones?', 'Who owns the {a} {t} {n}?'],
	debt: ['`{i}` still has to {v} the {a} {n} by hand', 'No test covers the {n} {n} in {f}'],
};

export const portuguese = {
	n: list(`teste usuário pedido consulta cache erro token webhook fila pagamento índice sessão migração esquema fatura
		rota tentativa configuração tabela formulário página cliente implantação tarefa relatório conta carrinho busca
		registro evento envio mensagem cópia preço permissão coluna lote reembolso métrica alerta segredo versão modelo
		filtro exportação importação assinatura endereço cupom recibo saldo moeda perfil certificado réplica imagem
		notificação agendador validação painel idioma horário cabeçalho estoque entrega armazém fornecedor desconto
		imposto auditoria cota limite contêiner conexão transação restrição gatilho partição boleto cobrança cadastro
		senha autenticação integração serviço módulo função variável dependência documentação publicação comentário`),
	v: list(`adicionar corrigir atualizar remover mover verificar usar testar dividir renomear validar repetir documentar
		migrar substituir registrar limitar paginar assinar cifrar comprimir juntar extrair simplificar restaurar
		agendar indexar medir normalizar arquivar traduzir fixar isolar monitorar ordenar revisar publicar`),
	a: list(`principal pendente grande parcial instável padrão opcional local mensal simples urgente temporário inválido
		antigo lento vazio duplicado noturno público interno assíncrono remoto único automático`),
	topics: ['{n} de {n} {a}', '{v} {n} de {n}', '{n} de {n} com {t}', 'Revisão de {n} e {n}'],
	decisions: [
		'Usar {t} para {n} de {n}, porque não dá para {v} mais de {#} por minuto sem {n}',
		'Decidimos {v} cada {n} antes de {v} {n}, para que {n} {a} não chegue a {n}',
		'Manter {n} de {n} em {f} e não no {t}: é mais fácil de {v}',
		'Optamos por {t} em vez de {t}, já que `{i}` precisa {v} {n} {a}',
	],
	tasks: ['{v} {n} de {n} {a}', '{v} {n} no módulo de {n}', '{v} `{i}` e {v} {n}', '{v} {n} do {t} para {n} {a}'],
	findings: [
		'O {t} descarta {n} quando {n} fica {a} por mais de {#} segundos',
		'Descobri que {n} de {n} gasta {#} ms em `{i}`, quase tudo com {n}',
	],
	errors: ['Conexão recusada pelo {t} ao {v} {n}; resolvido em {f}', 'Erro {#} ao {v} {n} {a}: faltava `{i}`'],
	questions: ['Vale a pena {v} {n} a cada {n}, ou só no caso {a}?', 'Quem cuida de {n} no {t}?'],
	debt: ['`{i}` ainda precisa {v} {n} à mão', 'Não há testes para {n} de {n} em {f}'],
};

export const syllables = list('ba ce di fo gu la me ni po ru sa te vi zo ka lin mar tor ven dex ril son qua bri cho');
