// Apart from `places.ts`, since the desktop app needs these before anything else is loaded.
import envPaths from 'env-paths'
import { join, resolve } from 'node:path'

export function slipwayHome(env: NodeJS.ProcessEnv): string {
  return env.SLIPWAY_HOME ? resolve(env.SLIPWAY_HOME) : envPaths('slipway', { suffix: '' }).data
}

/** Electron's own data, for the desktop app. */
export const windowFolder = (env: NodeJS.ProcessEnv): string => join(slipwayHome(env), 'window')

/** Holds the process id of an app that quit in good order and then had to kill itself, which no exit code can say. */
export const cleanEndFile = (env: NodeJS.ProcessEnv): string => join(windowFolder(env), 'ended-cleanly')

/** A program that is built beside this one, such as the runner. */
export const builtProgram = (name: string): string => join(__dirname, `${name}.js`)

export const rendererFolder = (): string => join(__dirname, '..', 'renderer')
