import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

// The oldest runtime that the tests use is Electron 25, which holds Node 18 and Chromium 114.
const NODE_TARGET = 'node18'
const BROWSER_TARGET = 'chrome114'
// Libraries are bundled, so their licences have to travel with the bundles.
const license = { fileName: 'LICENSES.md' }

// Octokit's plugins queue through Bottleneck, which sets a timer of no length at each of a dozen steps of a request.
// Node makes each a millisecond, where a turn of the event loop would do.
const NO_EMPTY_WAITS = 'const setTimeout = (task, ms) => (ms ? globalThis.setTimeout(task, ms) : setImmediate(task));'
const promptQueues = {
  name: 'prompt-queues',
  transform: { filter: { id: /\/bottleneck\/light\.js$/ }, handler: (code: string) => NO_EMPTY_WAITS + code },
}

// Older V8 compiles a function in parentheses as it reads it, but no arrow, and so would parse all of React twice.
const eagerLibraries = {
  name: 'eager-libraries',
  renderChunk: (code: string) => code.replace(/(__commonJSMin\(\()(\([\w$, ]*\)) => \{/g, '$1function $2 {'),
}

export default defineConfig({
  main: {
    plugins: [promptQueues],
    build: {
      target: NODE_TARGET,
      license,
      rolldownOptions: {
        input: {
          desktop: 'main/desktop/index.ts',
          engines: 'main/desktop/engines-entry.ts',
          cli: 'main/cli/index.ts',
          host: 'main/host/index.ts',
          runner: 'main/host/runner.ts',
          'demo-agent': 'main/demo/agent.ts',
        },
        // Optional native helpers of `ws`, which works without them.
        external: ['bufferutil', 'utf-8-validate'],
        // One flat folder, so that `__dirname` means the same in every chunk.
        output: { format: 'cjs', chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      target: NODE_TARGET,
      rolldownOptions: { input: 'preload/index.ts', output: { format: 'cjs' } },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [react(), eagerLibraries],
    // The page needs the contract's types alone, and building its schemas would slow every start. This fails the build.
    resolve: { alias: { zod: '/import-only-types-from-a-module-that-uses-zod' } },
    build: {
      target: BROWSER_TARGET,
      license,
      minify: true,
      // The content security policy allows no `data:` fonts.
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 1000,
      rolldownOptions: { input: 'renderer/index.html' },
    },
  },
})
