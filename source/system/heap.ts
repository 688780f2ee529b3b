const setGrowth = (oldPercent: number, youngFactor: number) =>
	process
		.getBuiltinModule('node:v8')
		.setFlagsFromString(`--heap-growing-percent=${oldPercent} --semi-space-growth-factor=${youngFactor}`);

let holders = 0;

/**
 * V8 lets garbage grow to several times what is in use; this has it collect sooner. Call what it returns before
 * another bundle is loaded, since a code cache serves only the flags that it was made with.
 */
export function keepHeapSmall(): () => void {
	if (holders++ === 0) setGrowth(20, 1);
	return () => --holders === 0 && setGrowth(0, 2);
}
