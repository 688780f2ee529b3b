/** A failure that the user can act on. Its message is one sentence: the cause, then the way out. */
export class Refusal extends Error {
	override name = 'Refusal';

	constructor(
		message: string,
		/** Lines shown under the sentence, such as the candidates of an ambiguous name. */
		readonly details: string[] = [],
		readonly exitCode = 1,
	) {
		super(message);
	}
}

export const wrongUsage = (message: string): Refusal => new Refusal(message, [], 2);

/** By name, because each bundle has its own copy of the class. */
export const isRefusal = (error: unknown): error is Refusal => error instanceof Error && error.name === 'Refusal';

export const errorCode = (error: unknown): string | undefined =>
	error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;

export const errorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));
