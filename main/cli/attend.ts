// What the commands that start work have in common: trust, progress, Ctrl-C, and leaving properly.
import { createInterface } from 'node:readline/promises'
import { EXIT_CODES } from '../../contract/errors'
import { call } from '../../contract/transport'
import { count, printable } from '../../contract/words'
import { ownerLacks } from '../api/owner-environment'
import { Session } from '../api/session'
import { Repository } from '../git/repository'
import { adoptLoginPath } from '../workers/login-path'
import { describeTrust, type GlobalOptions, note } from './output'

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
const STILL_WORKING_MS = 30_000

/** Returns the way to stop listening. */
export function onStopSignal(handler: () => void): () => void {
  for (const signal of STOP_SIGNALS) process.on(signal, handler)
  return () => STOP_SIGNALS.forEach((signal) => process.off(signal, handler))
}

let pathAdopted: Promise<void> | undefined

/** A person at a terminal already has their shell's PATH. A launcher or a scheduler does not. */
export const findPrograms = async (): Promise<void> =>
  void (process.stderr.isTTY || (await (pathAdopted ??= adoptLoginPath(process.env))))

export async function withSession<Result>(
  options: GlobalOptions,
  task: (session: Session) => Promise<Result>,
  { isQuiet = false } = {},
): Promise<Result> {
  await findPrograms()
  const session = new Session(await Repository.open(options.repo ?? '.', process.env))
  const lack = !isQuiet && ownerLacks(session.repository)
  if (lack) note(lack)
  try {
    return await task(session)
  } finally {
    await leave(session)
  }
}

export async function leave(session: Session): Promise<void> {
  const others = session.runningHere.length
  if (others > 0)
    note(
      `Staying until ${count(others, 'run')} that began here, for another Slipway call or after a wait, can end. Ctrl-C stops them.`,
    )
  onStopSignal(() => void session.stopEverythingHere())
  await session.close()
}

export const canAsk = (): boolean => process.stdin.isTTY && process.stderr.isTTY

/** Grants trust on `--trust`, or asks a person who is at the terminal. Otherwise the engine will refuse. */
export async function settleTrust(session: Session, options: GlobalOptions): Promise<void> {
  const { trust, root } = await call(session, 'repository.get', {})
  if (!trust || !(options.trust || canAsk())) return
  note(describeTrust(trust))
  if (options.trust || (await confirm(`Trust ${root}?`)))
    await call(session, 'repository.trust', { digest: trust.digest })
}

export const isYes = (answer: string): boolean => /^y(es)?$/i.test(answer.trim())

/** With nobody at a terminal, the answer is no. */
export async function confirm(question: string): Promise<boolean> {
  if (!canAsk()) return false
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')))
  const answer = await Promise.race([terminal.question(`${printable(question)} [y/N] `).catch(() => ''), closed])
  terminal.close()
  return isYes(answer)
}

/** Prints the progress of the work that a task says to follow, each line after its prefix, and stops it on Ctrl-C. */
export async function attend<T>(
  session: Session,
  task: (follow: (work: string, prefix?: string) => void) => Promise<T>,
): Promise<T> {
  const started = performance.now()
  const followed = new Map<string, string>()
  let isStopping = false
  // A new change makes progress before its name has come back.
  const early: { work: string; text: string }[] = []

  const heartbeat = setInterval(
    () => note(`  … still working, ${Math.round((performance.now() - started) / 1000)}s in`),
    STILL_WORKING_MS,
  )
  const stopListening = session.listen((event) => {
    if (event.type !== 'progress') return
    if (followed.size === 0) early.push(event)
    if (!followed.has(event.work)) return
    note(followed.get(event.work) + event.text)
    heartbeat.refresh()
  })
  const stop = (): void => {
    // Before there is any work to stop, a second Ctrl-C just leaves.
    if (isStopping && followed.size === 0) process.exit(EXIT_CODES.failed)
    isStopping = true
    for (const work of followed.keys()) void session.send('work.stop', { work })
  }
  const releaseSignals = onStopSignal(stop)

  try {
    return await task((work, prefix = '') => {
      followed.set(work, prefix)
      for (const event of early) if (event.work === work) note(prefix + event.text)
      if (isStopping) void session.send('work.stop', { work })
    })
  } finally {
    clearInterval(heartbeat)
    stopListening()
    releaseSignals()
  }
}

/** `--trust` for a command that starts no work itself. */
export async function trustOnly(options: GlobalOptions): Promise<void> {
  if (options.trust) await withSession(options, (session) => settleTrust(session, options))
}
