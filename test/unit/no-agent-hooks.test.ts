import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { builtInAgent } from '../../main/workers/agents/adapter'
import { ADAPTERS } from '../../main/workers/routing'
import { filesUnder, tempFolder } from '../support/folder'

// How each CLI is given a hook: Claude Code's and Gemini's `hooks`, Codex's `notify`, and OpenCode's `plugin`.
const GIVES_A_HOOK = /\b(hooks|notify|plugins?)\b\\?"?\s*[:=.]|--plugin/i

test.each(ADAPTERS.map((adapter) => [adapter.provider, adapter]))(
  'no way of starting %s installs a hook, or passes one',
  (provider, adapter) => {
    const [home, cwd, folder] = [tempFolder(), tempFolder(), tempFolder()]
    const env = { HOME: home }
    const agent = builtInAgent(adapter, provider, { why: '' }, env)
    const programs = ['read', 'write'].flatMap((access) =>
      [null, { provider, id: 'earlier', costUsd: 0, tokens: 0 }].flatMap((resume) => {
        const turn = {
          access,
          cwd,
          folder,
          promptFile: 'prompt.md',
          resultFile: 'result.json',
          schema: {},
          resume,
          env,
        }
        return [agent.headless(turn), agent.interactive(turn, 'Go')]
      }),
    )
    const written = filesUnder(folder).map((file) => readFileSync(file, 'utf8'))
    for (const given of [...programs.map(({ args, env }) => JSON.stringify([args, env])), ...written])
      expect(given).not.toMatch(GIVES_A_HOOK)
    expect([readdirSync(home), readdirSync(cwd)]).toEqual([[], []])
  },
)
