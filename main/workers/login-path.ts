import { spawn } from 'node:child_process'
import { delimiter } from 'node:path'

const SHELL_TIME_MS = 5000
const FENCE = '__slipway_path__'

/**
 * Adds the login shell's PATH to this process's, since a desktop launcher gives a bare one. The shell gets no terminal
 * and no input, so a start-up file that asks a question is answered at once with nothing; and no worker is ever
 * started through it. The libraries for this leave stdin open and set no time limit, and so hang on such a file.
 */
export async function adoptLoginPath(env: NodeJS.ProcessEnv): Promise<void> {
  if (process.platform === 'win32' || !env.SHELL) return
  const shell = spawn(env.SHELL, ['-ilc', `echo ${FENCE}; /usr/bin/env; echo ${FENCE}`], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  let output = ''
  await new Promise<void>((resolve) => {
    setTimeout(resolve, SHELL_TIME_MS).unref()
    shell.on('error', () => resolve()).on('close', () => resolve())
    shell.stdout.setEncoding('utf8').on('data', (text: string) => (output += text).split(FENCE).length > 2 && resolve())
  })
  shell.kill('SIGKILL')
  const found = /^PATH=(.*)$/m.exec(output.split(FENCE)[1] ?? '')?.[1]
  if (found)
    env.PATH = [...new Set([...(env.PATH?.split(delimiter) ?? []), ...found.split(delimiter)])]
      .filter(Boolean)
      .join(delimiter)
}
