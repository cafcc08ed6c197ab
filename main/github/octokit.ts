// Loaded on first use, since it is a large part of the engine's code and a board does not need it.
import { retry } from '@octokit/plugin-retry'
import { throttling } from '@octokit/plugin-throttling'
import { Octokit } from '@octokit/rest'
import { setFlagsFromString } from 'node:v8'

// Node's fetch parses HTTP in WebAssembly. After the first reply V8 would optimise that parser, which costs more than
// all of a change's requests do. Nor does a run, which mostly waits, repay the inlining of its functions. Electron's V8
// is also Chromium's, and is left as it is.
if (!process.versions.electron) {
  // Once a flag has changed, V8 rejects all compiled code, Node's own too. So fetch's is loaded first.
  new Headers()
  setFlagsFromString('--wasm-tiering-budget=2000000000')
  setFlagsFromString('--no-turbo-inlining')
}

export const Client = Octokit.plugin(retry, throttling)
