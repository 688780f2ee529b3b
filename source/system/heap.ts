const setFlags = (flags: string) => process.getBuiltinModule('node:v8').setFlagsFromString(flags);

let holders = 0;

/**
 * V8 lets garbage grow to several times what is in use; this has it collect sooner. Call what it returns before
 * another bundle is loaded, since a code cache serves only the flags that it was made with.
 */
export function keepHeapSmall(): () => void {
	if (holders++ === 0) setFlags('--optimize-for-size --heap-growing-percent=20 --semi-space-growth-factor=1');
	return () => {
		if (--holders === 0) setFlags('--no-optimize-for-size --heap-growing-percent=0 --semi-space-growth-factor=2');
	};
}
