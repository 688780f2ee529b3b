import {contentText, fields, type Loose, text} from '../../transcripts/loose-json.js';

// What the person typed, among all that Claude Code writes in their name.

const notTyped = /^\s*(?:<(?:local-command-|bash-|task-notification|teammate-)|\[Request interrupted by user)/;
const injectedSpan = /<(system[-_][a-z]+|ide_[a-z_]+|[a-z-]+-hook)>[\s\S]*?(?:<\/\1>|$)/g;
const oldInjections =
	/^(?:Caveat: The messages below|This session is being continued from|Stop hook feedback:|Warmup$)/;
/** Their arguments are settings, not requests. */
const settingCommands =
	/^\/?(?:model|compact|clear|resume|rename|effort|config|add-dir|export|mcp|plugin|theme|login)$/;

/** A slash command that asks for work. */
export function commandIn(raw: string): {name: string; args: string} | undefined {
	const part = (name: string) => raw.split(`<command-${name}>`)[1]?.split('</command-')[0]?.trim() ?? '';
	const name = raw.startsWith('<command-') ? part('name') : '';
	return name === '' || settingCommands.test(name) ? undefined : {name, args: part('args')};
}

export function typedText(raw: string): string {
	if (notTyped.test(raw) || oldInjections.test(raw)) return '';
	const own = raw.replace(injectedSpan, '').trim();
	if (!own.startsWith('<command-')) return own;
	return commandIn(own)?.args ?? '';
}

export const isFromPerson = ({promptSource, origin}: Loose) =>
	promptSource !== 'system' && (fields(origin).kind ?? 'human') === 'human';

const refusal = /^[^\n]{0,300}\bthe user said:\s*([\s\S]*?)(?:\n\nNote: The user's next message[\s\S]*)?$/;

/** The words typed when a tool call was refused or, as a block beside its result, allowed. */
export function remarkIn(block: Loose): string {
	if (block.type === 'text') return typedText(text(block.text));
	const output = block.is_error ? contentText(block.content) : '';
	const said = /^(?:The user doesn't want|Permission for this tool use)/.test(output) ? refusal.exec(output)?.[1] : '';
	return !said || said.startsWith('The user wants to clarify') ? '' : said;
}

const isRemark = (queued: string) => !/^\/[\w:-]+(?:\s|$)/.test(queued) && typedText(queued) !== '';

/** Prompts typed while the agent works wait in a queue. Some versions write them nowhere else. */
export class PromptQueue {
	private waiting: string[] = [];
	private handedOver: string[] = [];
	private dequeued = 0;
	private isRedundant = false;

	read({operation, content}: Loose): void {
		const queued = contentText(content);
		if (operation === 'enqueue') this.waiting.push(queued);
		else if (operation === 'dequeue') this.dequeued++;
		else if (operation === 'popAll') this.waiting = [];
		else if (operation === 'remove') {
			// A person's words go before notifications.
			const index = queued ? this.waiting.indexOf(queued) : Math.max(this.waiting.findIndex(isRemark), 0);
			if (index >= 0) this.handedOver.push(...this.waiting.splice(index, 1));
		}
	}

	/** This version writes each as an attachment too. */
	attached(): void {
		this.isRedundant = true;
	}

	/** A message began a turn: from the queue, or typed when nothing was left in it. */
	sent(message: string): void {
		const isUnsent = (queued: string) => !message.includes(queued.trim());
		const left = this.waiting.filter(isUnsent);
		const unmatched = Math.max(this.dequeued - (this.waiting.length - left.length), 0);
		this.waiting = this.dequeued > 0 ? left.slice(unmatched) : [];
		this.handedOver = this.handedOver.filter(queued => queued.trim() !== message.trim());
		this.dequeued = 0;
	}

	/** Those that the agent was handed since this was last asked. */
	take(): string[] {
		if (this.handedOver.length === 0) return [];
		const handed = this.handedOver.splice(0);
		return this.isRedundant ? [] : handed.filter(isRemark).map(typedText);
	}
}
