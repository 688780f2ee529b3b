import {defineConfig} from 'vitest/config';

export default defineConfig({
	test: {
		include: ['test/**/*.test.{ts,tsx}'],
		setupFiles: ['test/helpers/setup.ts'],
		// Many tests start the built program, and a busy machine must not fail them.
		testTimeout: 120_000,
		hookTimeout: 120_000,
	},
});
