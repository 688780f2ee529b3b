import {EventEmitter} from 'node:events';

// The alternate screen, no cursor, no wrapping at the edge, and pastes marked as such.
const enterSequence = '\u001b[?1049h\u001b[?25l\u001b[?7l\u001b[?2004h';
const leaveSequence = '\u001b[0m\u001b[?2004l\u001b[?7h\u001b[?25h\u001b[?1049l';
const [beginFrame, endFrame] = ['\u001b[?2026h', '\u001b[?2026l'];

/**
 * The real terminal, and the output stream that Ink is given. Ink hands over whole frames, and only the rows that differ
 * are written: left to itself, it would clear a screen that is as tall as the terminal on every draw.
 */
export class Terminal extends EventEmitter {
	private frame: string[] = [];
	private shown: string[] = [];
	private isEntered = false;

	get columns(): number {
		return process.stdout.columns || 80;
	}

	get rows(): number {
		return process.stdout.rows || 24;
	}

	enter(): void {
		if (!this.isEntered) process.stdout.write(enterSequence);
		this.isEntered = true;
		process.stdin.setRawMode(true);
	}

	/** Safe at any time, also when the terminal has been closed. */
	leave(): void {
		if (!this.isEntered) return;
		this.isEntered = false;
		this.shown = [];
		try {
			process.stdout.write(leaveSequence);
			process.stdin.setRawMode(false);
		} catch {
			// There is nothing left to restore.
		}
	}

	/** Gives the terminal to another program until that returns. */
	lend<T>(use: () => T): T {
		this.leave();
		try {
			return use();
		} finally {
			this.enter();
			this.repaint();
		}
	}

	write(frame: string, done?: () => void): boolean {
		if (frame !== '') this.frame = frame.split('\n');
		this.paint();
		done?.();
		return true;
	}

	/** Draws over the last row at once, for work that keeps React from running. */
	writeStatus(text: string): void {
		this.frame[this.rows - 1] = text;
		this.paint();
	}

	repaint(): void {
		this.shown = [];
		this.paint();
	}

	private paint(): void {
		if (!this.isEntered) return;
		const rows = Array.from({length: this.rows}, (_, index) => this.frame[index] ?? '');
		const changes = rows
			.map((row, index) => (row === this.shown[index] ? '' : `\u001b[${index + 1};1H\u001b[2K${row}`))
			.join('');
		this.shown = rows;
		if (changes !== '') process.stdout.write(beginFrame + changes + endFrame);
	}
}
