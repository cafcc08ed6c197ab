import { spawn } from 'node:child_process'
import { findProgram } from './agents/adapter'

/** Keeps the machine from sleeping, and returns the way to let it. */
export type SleepBlocker = (env: NodeJS.ProcessEnv) => () => void

// Each holds its lock for as long as `cat` runs, and `cat` ends with Slipway, however that ends.
const INHIBITORS: Partial<Record<NodeJS.Platform, [string, ...string[]]>> = {
  darwin: ['caffeinate', '-i', 'cat'],
  linux: ['systemd-inhibit', '--what=idle:sleep', '--who=Slipway', '--why=Changes are running', 'cat'],
}

let blocker: SleepBlocker = (env) => {
  const [name, ...args] = INHIBITORS[process.platform] ?? []
  const command = name && findProgram(name, env)
  const child = command ? spawn(command, args, { env, stdio: ['pipe', 'ignore', 'ignore'] }) : null
  // Where the system refuses, the work goes on all the same.
  for (const part of [child, child?.stdin]) part?.on('error', () => undefined)
  return () => void child?.stdin.end()
}

/** For the desktop app, which has a better way of its own. */
export function useSleepBlocker(better: SleepBlocker): void {
  blocker = better
}

export const keepAwake: SleepBlocker = (env) => blocker(env)
