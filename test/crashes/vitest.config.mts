import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ['sweep.test.ts'],
    testTimeout: 3_600_000,
    disableConsoleIntercept: true,
  },
})
