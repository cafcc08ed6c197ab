import { spawnSync } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { stripVTControlCharacters } from 'node:util'
import { EXIT_CODES, UsageError } from '../../contract/errors'
import { followTerminal } from '../../contract/follow-terminal'
import { controlStringFilter } from '../../contract/terminal-guard'
import { lastOpenStage } from '../../contract/stage-rules'
import { call } from '../../contract/transport'
import { amountOf, clockTime, count, printable, shellWord } from '../../contract/words'
import { PLAIN_MODES, type Workforce } from '../../contract/workers'
import { devServerOf, shellOf } from '../../contract/works'
import type { Session } from '../api/session'
import { folderForShell, shellProgram } from '../pipeline/take-over'
import { openChangeRecord, readableRecord } from '../store/change-record'
import { settleTrust, withSession } from './attend'
import { seeThrough } from './changes'
import { type GlobalOptions, note, print } from './output'

const DETACH_KEY = '\x1d'
const LOOK_MS = 300

export function workers(_argument: string, options: GlobalOptions & { unpause?: boolean }): Promise<number> {
  return withSession(
    options,
    async (session) => {
      if (options.unpause) await call(session, 'workers.unpause', {}).then(() => note('No agent is paused now.'))
      const workforce = await call(session, 'workers.list', {})
      print(options.json, workforce, () => describeWorkforce(workforce))
      return EXIT_CODES.done
    },
    { isQuiet: true },
  )
}

function describeWorkforce({ workers, queued, pauses, today }: Workforce): string {
  const width = Math.max(0, ...[...workers.map(({ work }) => work), ...queued].map(({ length }) => length))
  const minutes = amountOf('minutes', Number(today.minutes.toFixed(1)))
  return [
    ...workers.map(
      ({ work, label, pid, since, alert }) =>
        `${work.padEnd(width)}  ${label}  process ${pid}, since ${clockTime(Date.parse(since))}${alert ? `\n  ${alert.message}` : ''}`,
    ),
    ...queued.map((work) => `${work.padEnd(width)}  waits for a free worker`),
    workers.length > 0
      ? '"slipway stop CHANGE" stops one, and "slipway stop --all" all of them.'
      : 'No worker is running.',
    ...pauses.map(
      ({ provider, until, message }) =>
        `${provider} is paused until ${clockTime(Date.parse(until))}; --unpause lifts that. ${message}`,
    ),
    `Today: ${[minutes, amountOf('tokens', today.tokens), amountOf('usd', today.usd)].join(', ')}`,
  ].join('\n')
}

export async function stop(typed: string, options: GlobalOptions & { all?: boolean }): Promise<number> {
  if (Boolean(typed) === Boolean(options.all)) throw new UsageError('Name a change, or give --all.')
  return withSession(
    options,
    async (session) => {
      const { workers } = await call(session, 'workers.list', {})
      const isHeld = (name: string): boolean => workers.some(({ work }) => work === name)
      const card = options.all || isHeld(typed) ? null : (await call(session, 'change.get', { change: typed })).card
      const named = card?.name ?? typed
      const wasAtRest =
        card &&
        !card.running &&
        !card.activity &&
        !isHeld(named) &&
        !readableRecord(session.repository.places, named)?.wanted
      const stopped = await call(session, 'work.stop', { work: named || undefined })
      const beside = workers.filter(({ work }) => [shellOf(named), devServerOf(named)].includes(work))
      for (const { work } of beside) await call(session, 'work.stop', { work })
      print(options.json, { stopped }, () => {
        if (stopped.length === 0) return 'Nothing was running.'
        const resume =
          card && `\nTo go on: slipway continue ${shellWord(card.id)} --until ${lastOpenStage(card.progress)}`
        if (!wasAtRest)
          return `Stopped ${named || count(stopped.length, 'run')}. The work so far is kept.${resume ?? ''}`
        if (beside.length === 0) return `${named} was not running, so there was nothing to stop.`
        return `${named} was not running. Ended its ${beside.map(({ label }) => label).join(' and its ')}.`
      })
      return EXIT_CODES.done
    },
    { isQuiet: true },
  )
}

export function log(change: string, options: GlobalOptions & { job?: number }): Promise<number> {
  return withSession(
    options,
    async (session) => {
      const drawn = stripVTControlCharacters(await call(session, 'job.transcript', { change, job: options.job }))
      const transcript = printable(drawn)
      if (!transcript.trim()) note('That job printed nothing. "slipway show" lists the finished jobs.')
      print(options.json, { transcript }, () => transcript.trimEnd())
      return EXIT_CODES.done
    },
    { isQuiet: true },
  )
}

export async function shell(change: string, options: GlobalOptions): Promise<number> {
  const { card } = await withSession(options, (session) => call(session, 'change.get', { change }), { isQuiet: true })
  const cwd = folderForShell(card)
  const { error } = spawnSync(shellProgram(process.env).command, { cwd, stdio: 'inherit' })
  if (error) throw new Error(`No shell could be started in ${cwd}: ${error.message}`)
  return EXIT_CODES.done
}

export async function attach(
  change: string,
  options: GlobalOptions & { takeOver?: boolean; job?: number },
): Promise<number> {
  if (!process.stdin.isTTY || !process.stdout.isTTY)
    throw new UsageError('attach needs a terminal. "slipway log" prints what a job said.')
  return withSession(options, async (session) => {
    const { name } = (await call(session, 'change.get', { change })).card
    const held = async (): Promise<string | undefined> =>
      (await call(session, 'workers.list', {})).workers.find(({ work }) => work === name)?.folder
    if (options.takeOver) {
      await settleTrust(session, options)
      await call(session, 'change.takeOver', { change: name, job: options.job })
    }
    const folder = await held()
    if (!folder && !options.takeOver)
      throw new UsageError(`No worker of ${name} is running. --take-over opens its last conversation.`)
    await relay(session, name, async () => folder === undefined || (await held()) !== folder)
    if (!options.takeOver) return EXIT_CODES.done

    if ((await held()) === folder) await session.send('change.handBack', { change: name })
    else if (await wasStopped(session, name)) {
      note('Stopped. The work so far is kept.')
      return EXIT_CODES.failed
    }
    note('Handed back.')
    return seeThrough(session, options, () => call(session, 'change.continue', { change: name, until: 'target' }), name)
  })
}

/** A person who leaves the agent sets the change running, which clears `takenOver`. A stop does neither. */
async function wasStopped(session: Session, name: string): Promise<boolean> {
  const { running, error } = (await call(session, 'change.get', { change: name })).card
  return !running && !error && Boolean(openChangeRecord(session.repository.places, name)?.data.takenOver)
}

/** Joins this terminal to a work's, until Ctrl-] or until `isOver`. */
async function relay(session: Session, work: string, isOver: () => Promise<boolean>): Promise<void> {
  const { stdin, stdout } = process
  const drawingIn = controlStringFilter()
  let isClosed = false
  const resize = (): void => void session.send('terminal.resize', { work, columns: stdout.columns, rows: stdout.rows })
  const type = (data: string): void => {
    if (data.includes(DETACH_KEY)) isClosed = true
    else void session.send('terminal.type', { work, data })
  }
  resize()
  stdout.on('resize', resize)
  stdin.setRawMode(true).setEncoding('utf8').on('data', type).resume()
  void followTerminal(session, work, {
    draw: (data) => new Promise((resolve) => stdout.write(drawingIn(data), () => resolve())),
    pause: () => sleep(LOOK_MS),
    isClosed: () => isClosed,
  })
  try {
    while (!isClosed && !(await isOver())) await sleep(LOOK_MS)
  } finally {
    isClosed = true
    stdin.setRawMode(false).off('data', type).pause()
    stdout.off('resize', resize).write(`${PLAIN_MODES}\r\n`)
  }
}
