import {describe, expect, test} from 'vitest';
import {storeOfDecisions} from './helpers.js';

// Each case is a query, the decision that it must put first, and newer ones that look like it.

function putsFirst(cases: string[][]) {
	test.each(cases)('%s', (query, wanted, ...newer) => {
		const {match, hits} = storeOfDecisions([wanted, ...newer]).search(query);
		expect([match, hits[0]?.text]).toEqual(['exact', wanted]);
		expect(hits[0].highlights).not.toEqual([]);
	});
}

describe('paths', () =>
	putsFirst([
		['mailer.py', 'Keep templates out of app/mailer.py', 'The mailer py port is late', 'Delete mailer.py.orig'],
		['lib/tax/rates.rb', 'Freeze lib/tax/rates.rb', 'Move lib/rates/tax.rb', 'Freeze lib/tax/rates.rbs'],
		['./lib/tax/', 'Freeze lib/tax/rates.rb', 'Tax lib is slow'],
		['lib\\tax\\rates.rb', 'Freeze lib/tax/rates.rb', 'Rates of tax in lib'],
		['.npmrc', 'Commit the .npmrc file', 'Write an npmrc', 'Ignore .npmrc.local'],
		['.sql', 'Keep one schema.sql', 'Write plain SQL'],
		['*.snap', 'Review *.snap by hand', 'Snap to the grid'],
		['app/[slug]/page.tsx', 'Cache app/[slug]/page.tsx', 'Cache app/slug/page.tsx'],
		['~/.ssh/config', 'Hosts go in ~/.ssh/config', 'The ssh config is generated'],
		['https://example.com/a?b=1', 'Call https://example.com/a?b=1 first', 'Call https://example.com/a/b/1'],
	]));

describe('identifiers', () =>
	putsFirst([
		['order_id', 'Shard by order_id', 'Show the order id', 'Drop old_order_id', 'Hash order_id_text'],
		['order_id', 'Shard by orderId'],
		['orderId', 'Shard by ORDER_ID'],
		['parse header', 'Inline parseHeader'],
		['http client', 'One HTTPClient for all'],
		['parseheader', 'Inline parseHeader'],
		['flush()', 'Call flush() at exit', 'Flush the buffer'],
		['std::vector<int>', 'Return std::vector<int> by value', 'A std vector of int'],
		['@scope/ui', 'Publish @scope/ui', 'The scope UI is gone'],
		['$HOME', 'Never write below $HOME', 'The home page is static'],
		['__init__', 'Keep __init__ empty', 'Run init once'],
		['#482', 'Revert #482', 'Allow 482 rows'],
		['--no-verify', 'Forbid --no-verify', 'No verify step'],
		['rm -rf', 'Never run rm -rf in scripts', 'Alias rm to trash'],
	]));

describe('versions and punctuation', () =>
	putsFirst([
		['1.4.2', 'Pin 1.4.2', 'Pin 1.4.20', 'Pin 1.4.2-rc.1', 'Pin 2.1.4.2', 'Try 1 of 4 and 2'],
		['1.4.2', 'Pin v1.4.2'],
		['v1.4.2', 'Pin 1.4.2'],
		['utf8', 'Files are UTF-8'],
		['C#', 'Tools are in C#', 'Tools are in C', 'Tools are in C++'],
		['C', 'Tools are in C', 'Tools are in C#', 'Tools are in C++'],
		['c++17', 'Build as C++17', 'Build as C17'],
		['.NET', 'Target .NET 8', 'Net of tax'],
		['10.0.0.7:5432', 'Reach it at 10.0.0.7:5432', 'Reach it at 10.0.0.70:5432'],
		['=>', 'Write => for callbacks', 'Write = once'],
		['99.9%', 'Promise 99.9% uptime', 'Wait 99.9 ms'],
		['can’t merge', "A bot can't merge", 'A bot can merge'],
		['KeyError: tenant', 'Log KeyError: tenant as fatal', 'A tenant may see KeyError'],
		['dry-run', 'Default to dry-run', 'Do a dry run'],
		['dry run', 'Do a dry run', 'Default to dry-run', 'Run it dry'],
		['e-mail', 'Send email at night'],
		['🚀', 'Releases start with 🚀'],
		['NOT NULL', 'Columns are NOT NULL', 'Null is not zero'],
		['in:memory', 'Tests use in:memory'],
	]));

describe('half-typed words and quotes', () =>
	putsFirst([
		['k', 'Queue with Kafka'],
		['elasticse', 'Index with Elasticsearch'],
		['elas*', 'Index with Elasticsearch'],
		['conf fil', 'One configuration file'],
		['dead let', 'Add a dead letter queue', 'Letters to the dead'],
		['"dead letter', 'Add a dead letter queue', 'A letter to the dead'],
		['"dead let', 'Add a dead letter queue'],
		['lib/ta', 'Freeze lib/tax/rates.rb'],
		['mailer.', 'Split mailer.py'],
		['flush(', 'Call flush() at exit'],
		['queue -', 'Add a queue'],
		['queue in:', 'Add a queue'],
		['queue since:20', 'Add a queue'],
		['log', 'Rotate the log', 'Shorten the login', 'Rotate logs'],
	]));

describe('accents and case', () =>
	putsFirst([
		['CONCILIACAO', 'Conciliação à noite'],
		['relatório', 'Relatorio em PDF'],
		['cafe\u0301', 'Sem café'],
		['strasse', 'Keep Straße as typed'],
		['ПОИСК', 'Быстрый поиск'],
		['ｒｅｄｉｓ', 'Drop Redis'],
	]));

describe('plurals and verbs', () =>
	putsFirst([
		['invoices', 'Number each invoice'],
		['policy', 'Version the policies'],
		['batches', 'One batch a night'],
		['indices', 'Drop the index'],
		['statuses', 'Add a status'],
		['caching', 'Cache the rates'],
		['retry', 'Jobs are retried twice'],
		['logged', 'Stop logging bodies'],
		['worker pools', 'One worker pool', 'Pool each worker'],
		['transações', 'Uma transação por pedido'],
		['notificacao', 'Agrupar notificações'],
		['mensagens', 'Assinar cada mensagem'],
		['variavel', 'Ler variáveis do ambiente'],
		['perfis', 'Um perfil por conta'],
		['servidores', 'Um servidor basta'],
	]));

describe('Chinese, Japanese and Korean', () =>
	putsFirst([
		['缓存', '订单接口加缓存层', '缓慢的存储'],
		['锁', '使用分布式锁'],
		['订单 缓存', '订单接口加缓存层'],
		['Redis缓存', '改用 Redis 缓存', '缓存不用Redis'],
		['kafka', '消息队列用Kafka实现'],
		['決済', '決済処理を非同期にする'],
		['ログイン', 'ログイン画面を分ける', 'ログをインデックスする'],
		['ﾃﾞｰﾀﾍﾞｰｽ', 'データベースを分ける'],
		['バス', 'イベントバスを使う', 'パスを短くする'],
		['決済\u3000非同期', '決済処理を非同期にする'],
		['결제', '결제를 비동기로 처리한다'],
	]));

test.each([
	['webhook', 'Sign Webhooks and the webhook_url', ['Webhooks', 'webhook']],
	['acao', '🚀 Uma ação só', ['ação']],
	['header', 'Inline parseHeader', ['Header']],
	['.npmrc', 'Commit the .npmrc file', ['.npmrc']],
	['缓存', '订单接口加缓存层', ['缓存']],
])('%s is highlighted where it stands', (query, text, pieces) => {
	const [{highlights}] = storeOfDecisions([text]).search(query).hits;
	expect(highlights.map(([start, end]) => text.slice(start, end))).toEqual(pieces);
});
