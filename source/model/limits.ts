const megabyte = 1024 * 1024;

export const limits = {
	itemCharacters: 10_000,
	queryCharacters: 1000,
	fileBytes: 10 * megabyte,
	transcriptBytes: 4096 * megabyte,
	transcriptLineBytes: 64 * megabyte,
	undoDepth: 100,
} as const;
