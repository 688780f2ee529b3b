import {decodeText} from '../../source/formats/markdown/encoding.js';
import {parseSession} from '../../source/formats/session/parse.js';

// The ways in which editors save a text. None of them uses the product's own encoders.

const windowsBytes = {'€': 0x80, '—': 0x97, '“': 0x93, '”': 0x94, '…': 0x85};
const marked = text => `\ufeff${text}`;

export const encoders = {
	'UTF-8': text => Buffer.from(text),
	'UTF-8 with a mark': text => Buffer.from(marked(text)),
	'UTF-16LE': text => Buffer.from(marked(text), 'utf16le'),
	'UTF-16LE without a mark': text => Buffer.from(text, 'utf16le'),
	'UTF-16BE': text => Buffer.from(marked(text), 'utf16le').swap16(),
	'Windows-1252': text => Buffer.from([...text].map(letter => windowsBytes[letter] ?? letter.charCodeAt(0))),
};

export const lineEnds = ['\n', '\r\n', '\r\r\n', '\r'];

export const encodedTwice = text =>
	Buffer.from(text)
		.toString('latin1')
		.replace(/[\x80\x93\x94]/g, byte => ({'\x80': '€', '\x93': '“', '\x94': '”'})[byte]);

export const parse = (content, name = 'session-007.md') =>
	parseSession(`sessions/${name}`, decodeText(Buffer.from(content)).lines);

export const read = (content, name?) => parse(content, name).session;

export const sample = `# Sessão 007 — 2026-03-14
**Slug:** estoque | **Duração:** ~45min | **Modelo:** claude-opus-4-6

## Tópicos
- Importação do estoque

## Decisões
- Contar à noite, porque é mais barato

## Tarefas Concluídas
- [x] Ler a planilha

## Tarefas Pendentes
- [ ] Avisar o depósito (prioridade: alta)
- [ ] Apagar as cópias (prioridade: média) (desde session-003)

## Arquivos Modificados
- \`src/stock.ts\` — write

## Descobertas
- Há códigos repetidos

## Erros Resolvidos
- Conexão recusada

## Questões em Aberto
- Quem confere?

## Dívida Técnica
- Não há índice

## Métricas
- Input tokens: 1200
- Mensagens: 46

---
*Sessão anterior: [session-006](session-006.md)*
`;
