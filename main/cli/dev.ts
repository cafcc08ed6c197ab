import { setTimeout as sleep } from 'node:timers/promises'
import { stripVTControlCharacters } from 'node:util'
import { EXIT_CODES } from '../../contract/errors'
import { followTerminal } from '../../contract/follow-terminal'
import type { DevServer } from '../../contract/preview'
import { UNREVIEWED_WRITES } from '../../contract/review-words'
import { call } from '../../contract/transport'
import { listSome, printable } from '../../contract/words'
import type { Session } from '../api/session'
import { onStopSignal, settleTrust, withSession } from './attend'
import { type GlobalOptions, note, print } from './output'

const LOOK_MS = 200

export function dev(change: string, options: GlobalOptions & { stop?: boolean }): Promise<number> {
  return withSession(options, (session) => (options.stop ? stop : serve)(session, change, options), { isQuiet: true })
}

async function stop(session: Session, change: string, { json }: GlobalOptions): Promise<number> {
  const wasRunning = await call(session, 'dev.stop', { change })
  const server = await call(session, 'dev.get', { change })
  print(json, server, () => (wasRunning ? `Stopped ${server.work}.` : `${server.work} was not running.`))
  return EXIT_CODES.done
}

async function serve(session: Session, typed: string, options: GlobalOptions): Promise<number> {
  await settleTrust(session, options)
  const { change, work } = await call(session, 'dev.get', { change: typed })
  // Its setup may have to run first.
  const stopListening = session.listen((event) => {
    if (event.type === 'progress' && event.work === change) note(event.text)
  })
  const starting = call(session, 'dev.start', { change }).finally(stopListening)
  // The terminal host outlives this process, so even a Ctrl-C during the start must reach the server.
  const stopper = new AbortController()
  const end = (): void => {
    stopper.abort()
    void session.send('dev.stop', { change })
  }
  const releaseSignals = onStopSignal(end)
  let server = await starting
  const { url } = server
  if (stopper.signal.aborted && url === null) {
    print(options.json, server, () => 'Stopped before the server started.')
    return EXIT_CODES.done
  }
  if (server.state === 'starting') note(`Waiting for ${url} to answer. The command must listen on $PORT, or on {port}.`)

  const waitWhile = async (state: DevServer['state']): Promise<void> => {
    while (server.state === state) server = await sleep(LOOK_MS).then(() => call(session, 'dev.get', { change }))
  }
  const draw = (data: string): Promise<void> =>
    new Promise((resolve) => process.stderr.write(printable(stripVTControlCharacters(data)), () => resolve()))
  void followTerminal(session, work, { draw, pause: () => sleep(LOOK_MS), isClosed: () => server.url === null })

  await waitWhile('starting')
  const wasReady = server.state === 'ready'
  if (server.wrote.length > 0) note(`! As it started, ${listSome(server.wrote)} changed. ${UNREVIEWED_WRITES}`)
  if (wasReady || options.json) print(options.json, server, () => `${url} is ready. Ctrl-C stops it.`)
  await waitWhile('ready')
  releaseSignals()

  const { ending } = server
  if (!ending || (wasReady && ending.exitCode === 0)) return EXIT_CODES.done
  note(`\nThe dev command ended with exit code ${ending.exitCode}${wasReady ? '' : ', before its port answered'}.`)
  note(`Its last output:\n${ending.output.replace(/^/gm, '  │ ')}`)
  return EXIT_CODES.failed
}
