import {isTerminal, writeTo} from './output.js';

const barWidth = 24;

/** A bar on standard error, drawn once the work has lasted `after` milliseconds and wiped when it is done. */
export function progressBar(label: string, after = 700): (done: number, total: number) => void {
	let startedAt: number | undefined;
	let drawnAt: number | undefined;
	return (done, total) => {
		const now = Date.now();
		startedAt ??= now;
		if (done >= total) {
			if (drawnAt !== undefined && isTerminal(2)) writeTo(2, '\r\u001b[K');
			[startedAt, drawnAt] = [undefined, undefined];
			return;
		}
		if (now - startedAt < after || now - (drawnAt ?? 0) < 100) return;
		const filled = Math.round((done / total) * barWidth);
		if (isTerminal(2))
			writeTo(2, `\r${label} ${'█'.repeat(filled)}${'░'.repeat(barWidth - filled)} ${done}/${total}\u001b[K`);
		else if (drawnAt === undefined) writeTo(2, `${label} (${total})…\n`);
		drawnAt = now;
	};
}
