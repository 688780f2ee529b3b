const setFlags = (flags: string) => process.getBuiltinModule('node:v8').setFlagsFromString(flags);

/**
 * V8 lets garbage grow to several times what is in use; this has it collect sooner, and sooner still for what `mostlyWaits`.
 * Call what it returns before another bundle is loaded, since a code cache serves only the flags that it was made with.
 */
export function keepHeapSmall({mostlyWaits = false} = {}): () => void {
	setFlags(`--heap-growing-percent=20 --semi-space-growth-factor=1${mostlyWaits ? ' --optimize-for-size' : ''}`);
	return () => setFlags('--heap-growing-percent=0 --semi-space-growth-factor=2 --no-optimize-for-size');
}
