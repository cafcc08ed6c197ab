// A usage limit belongs to an account, so a pause holds for every repository, and across restarts.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { Pause } from '../../contract/workers'
import { digestOf, listFolder } from '../store/files'
import { slipwayHome } from '../store/places'
import { RecordFile } from '../store/record-file'

const PauseRecord = Pause.extend({ version: z.literal(1), since: z.number().default(0) })

const CLOCK_SLACK_MS = 60_000

const folderOf = (env: NodeJS.ProcessEnv): string => join(slipwayHome(env), 'pauses')

export function pauseProvider(env: NodeJS.ProcessEnv, pause: Pause): void {
  RecordFile.create(join(folderOf(env), `${digestOf(pause.provider).slice(0, 16)}.json`), {
    version: 1,
    ...pause,
    since: Date.now(),
  })
}

export function currentPauses(env: NodeJS.ProcessEnv): Pause[] {
  const pauses = listFolder(folderOf(env)).flatMap(({ name }) => {
    try {
      const pause = RecordFile.open(join(folderOf(env), name), PauseRecord)?.data
      // One that begins in the future was timed by a clock that has been put back since, and could last for years.
      return pause && pause.since < Date.now() + CLOCK_SLACK_MS ? Pause.parse(pause) : []
    } catch {
      // Without it, the next job meets the limit again and writes it anew.
      return []
    }
  })
  return pauses.filter(({ until }) => Date.parse(until) > Date.now())
}

export const liftPauses = (env: NodeJS.ProcessEnv): void => rmSync(folderOf(env), { recursive: true, force: true })
