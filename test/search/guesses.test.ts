import {expect, test} from 'vitest';
import {storeOf, storeOfDecisions} from './helpers.js';

const notes = [
	'Queue jobs with RabbitMQ rather than Kafka',
	'Sign each webhook with HMAC',
	'Sessions use a JWT with OAuth2',
	'Authentication goes through the gateway',
	'Freeze lib/billing/invoice.rb',
	'Pin the client at 1.4.2',
	'Write the agent in Go',
	'Support one OS, Debian',
	'Apply a rate limit to each tenant',
	'Migração do cadastro em três etapas',
	'Boletos vencem na sexta-feira',
	'订单接口改用消息队列',
	'日志保留三十天',
	'決済処理を非同期にする',
	'画像はサーバで縮小する',
	// Newer, and with the words that questions are made of.
	'We did choose to abandon the old logo, and why not',
	'The rate of failures has no limit',
	'Kafka topics are compacted',
	'Pass the prop down',
	'Por que decidimos manter o menu',
	'我们为什么选择这个颜色',
	'色を選んだ理由を書く',
];
let store: ReturnType<typeof storeOf> | undefined;
function searchNotes(query) {
	store ??= storeOfDecisions(notes);
	return store.search(query);
}
const noteWith = piece => notes.find(text => text.includes(piece));

test.each([
	['rabbtimq', 'rabbitmq', 'RabbitMQ'],
	['webhok', 'webhook', 'webhook'],
	['webhoks', 'webhook', 'webhook'],
	['wwebhook', 'webhook', 'webhook'],
	['ebhook', 'webhook', 'webhook'],
	['qebhook', 'webhook', 'webhook'],
	['athentcation', 'authentication', 'gateway'],
	['authnetic', 'authentication', 'gateway'],
	['sing webhok', 'sign webhook', 'webhook'],
	['jtw', 'jwt', 'JWT'],
	['oauht2', 'oauth2', 'JWT'],
	['web hooks', 'webhooks', 'webhook'],
	['ratelimit', 'rate limit', 'tenant'],
	['billing/invioce.rb', 'billing/invoice.rb', 'Freeze'],
	['migrasao', 'migracao', 'cadastro'],
	['bitmq', 'rabbitmq', 'RabbitMQ'],
])('the typo %s is searched as %s', (query, searched, piece) => {
	const result = searchNotes(query);
	expect([result.match, result.searched, result.hits[0]?.text]).toEqual(['corrected', searched, noteWith(piece)]);
});

test.each(['jws', '1.4.3', 'oauth3', 'xylophone', '"webhok"', 'no-such-tenant', 'lib/billing/refund.rb', '天气'])(
	'%s is not taken for something else',
	query => {
		expect(searchNotes(query)).toMatchObject({match: 'exact', searched: null, hits: []});
	},
);

test('of two corrections, the one that fits the other words is taken', () => {
	const {search} = storeOfDecisions(['Empty the cart', 'Charge the card', 'Mask the card']);
	expect(search('carf').searched).toBe('card');
	expect(search('empty carf').searched).toBe('empty cart');
});

test('a corrected query is ranked as if it had been typed right', () => {
	const {texts} = storeOfDecisions(['Retry webhook calls', 'A webhook may retry']);
	expect(texts('retry webhok')).toEqual(['Retry webhook calls', 'A webhook may retry']);
});

test('a word that only a filter hides is no typo', () => {
	const {texts} = storeOf([{decisions: ['Charge the card'], findings: ['The cart is slow']}]);
	expect(texts('cart in:decisions')).toEqual([]);
});

test.each([
	['why did we choose RabbitMQ?', 'RabbitMQ'],
	['Why did we abandon RabbitMQ', 'RabbitMQ'],
	['why did we abandon rabbitmq', 'RabbitMQ'],
	['why did we drop hmac', 'HMAC'],
	['why rabbitmq instead of kafka', 'RabbitMQ'],
	['why did we pick rabitmq', 'RabbitMQ'],
	['how are webhooks signed?', 'HMAC'],
	['how do we authenticate', 'gateway'],
	["what is the gateway's job here", 'gateway'],
	['why did we choose Go', 'in Go'],
	['why did we choose go?', 'in Go'],
	['which os do we use', 'Debian'],
	['what did we decide about the rate limit', 'tenant'],
	['what about "rate limit" in production', 'tenant'],
	['why is invoice.rb frozen', 'Freeze'],
	['por que decidimos usar RabbitMQ?', 'RabbitMQ'],
	['como migramos?', 'cadastro'],
	['quando vence o boleto', 'Boletos'],
	['我们为什么选择消息队列？', '订单'],
	['日志保留多久', '日志'],
	['为什么用RabbitMQ', 'RabbitMQ'],
	['なぜ非同期を選んだのですか', '決済'],
	['サーバー', '画像'],
	['/srv/shop/lib/billing/invoice.rb:42:7', 'Freeze'],
	['tenant-limit', 'tenant'],
	['hmac OR xylophone', 'HMAC'],
])('%s is matched in part', (query, piece) => {
	const {match, hits} = searchNotes(query);
	expect([match, hits[0]?.text]).toEqual(['partial', noteWith(piece)]);
});

test('a partial match says which words it went by, and holds more of them first', () => {
	const {searched, hits} = searchNotes('why is the zebra on Kafka with RabbitMQ');
	expect(searched).toBe('Kafka RabbitMQ');
	expect(hits.map(({text}) => text)).toEqual([noteWith('RabbitMQ'), noteWith('compacted')]);
});

test('an item that asks the question is followed by those that may answer it', () => {
	const {texts} = storeOf([{decisions: ['Kafka keeps the order']}, {topics: ['Why did we choose Kafka?']}]);
	expect(texts('why did we choose Kafka')).toEqual(['Why did we choose Kafka?', 'Kafka keeps the order']);
});

test("a keyword's punctuation counts", () => {
	const {texts} = storeOfDecisions(['Shard by order_id', 'Show the order id']);
	expect(texts('why order_id?')).toEqual(['Shard by order_id', 'Show the order id']);
});
