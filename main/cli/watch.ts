import { shippedStepOf } from '../../contract/attention'
import { type Card, ChangeSummary } from '../../contract/change'
import { EXIT_CODES, UsageError } from '../../contract/errors'
import { call } from '../../contract/transport'
import { describeWatch, isPaused, watchEnding } from '../../contract/watch-rules'
import { count } from '../../contract/words'
import type { Session } from '../api/session'
import { onStopSignal, settleTrust, withSession } from './attend'
import { describeChange } from './describe'
import { type GlobalOptions, note, print } from './output'

interface WatchOptions extends GlobalOptions {
  on?: boolean
  off?: boolean
}

type Ending = NonNullable<ReturnType<typeof watchEnding>>

const NOTHING = 'No pull request is watched. To watch one: slipway watch CHANGE'

export function watch(change: string, options: WatchOptions, named: string[]): Promise<number> {
  const isSwitch = options.on || options.off
  if (isSwitch && named.length === 0)
    throw new UsageError('Name the change. For all of them, use the setting slipway.watch.')
  return withSession(options, async (session) => {
    if (!options.off) await settleTrust(session, options)
    if (named.length === 0) {
      const cards = await call(session, 'changes.list', {})
      return keepGreen(
        session,
        cards.filter(({ watch, archived }) => watch?.on && !archived),
        options,
      )
    }
    const card = await call(session, 'pull.setWatch', { change, on: !options.off })
    if (!isSwitch) return keepGreen(session, [card], options)
    print(options.json, [ChangeSummary.parse(card)], () => `${card.name}: ${describeWatch(card) ?? 'Not watched'}`)
    return EXIT_CODES.done
  })
}

async function keepGreen(session: Session, cards: Card[], { json }: GlobalOptions): Promise<number> {
  if (cards.length > 0) note(`Watching ${count(cards.length, 'pull request')}. Ctrl-C stops.`)
  const endings = await follow(session, cards)
  const summaries = endings.map(([card, { kind, text }]) => ({
    ...ChangeSummary.parse(card),
    ...(kind === 'needs' && { needs: text }),
    ...(kind === 'failed' && !card.problem && { error: text }),
  }))
  print(json, summaries, () => endings.map(([card]) => `\n${describeChange(card)}`).join('\n') || NOTHING)
  const worst = (['failed', 'needs'] as const).find((kind) => endings.some(([, ending]) => ending.kind === kind))
  return EXIT_CODES[worst ?? 'done']
}

/** Prints what happens to each change, until none has anything left to watch. */
async function follow(session: Session, first: Card[]): Promise<[Card, Ending][]> {
  const cards = new Map(first.map((card) => [card.name, card]))
  const changes = [...cards.keys()]
  const said = new Map<string, string>()
  const state = { isStale: true, isStopped: false, wake: (): void => undefined }
  const stopListening = session.listen((event) => {
    if (event.type === 'progress' && cards.has(event.work)) note(`${cards.get(event.work)?.id}  ${event.text}`)
    if (event.type === 'card' && cards.has(event.card.name)) cards.set(event.card.name, event.card)
    // The owner may have gone, and its watch with it.
    if (event.type === 'stale') state.isStale = true
    state.wake()
  })
  const stop = (): void => {
    state.isStopped = true
    void session.stopEverythingHere().then(() => state.wake())
  }
  const releaseSignals = onStopSignal(stop)

  try {
    for (const { name } of first.filter(isPaused))
      await call(session, 'change.continue', { change: name, until: 'review-pr' })
    // With no first reading there is nothing to go by. A later failure may pass.
    let unread: Set<string> | undefined
    for (;;) {
      const woken = new Promise<void>((resolve) => (state.wake = resolve))
      if (state.isStale && !state.isStopped) {
        state.isStale = false
        const read = await call(session, 'pulls.watch', { changes })
        for (const card of read) cards.set(card.name, card)
        unread ??= new Set(read.filter((card) => card.pullFailure && !card.running).map(({ name }) => name))
      }
      const endings = [...cards.values()].flatMap((card): [Card, Ending][] => {
        const failure = state.isStopped ? 'The watch was stopped.' : unread?.has(card.name) && card.pullFailure
        const ending = watchEnding(card) ?? (failure ? ({ kind: 'failed', text: failure } as const) : null)
        const news = ending?.text ?? card.pullFailure ?? shippedStepOf(card)?.text
        if (news && news !== said.get(card.name)) note(`${card.id}  ${news}`)
        if (news) said.set(card.name, news)
        return ending ? [[card, ending]] : []
      })
      if (endings.length === cards.size) return endings
      await woken
    }
  } finally {
    stopListening()
    releaseSignals()
  }
}
