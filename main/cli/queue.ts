import { isBlockedJob } from '../../contract/attention'
import { ChangeSummary } from '../../contract/change'
import { EXIT_CODES } from '../../contract/errors'
import { type QueueItem, queueOf, setAsideOf } from '../../contract/queue'
import { call } from '../../contract/transport'
import { oneLine, shellWord } from '../../contract/words'
import { readCards } from '../api/cards'
import { listChanges } from '../changes/catalog'
import { type GlobalOptions, print } from './output'
import { openRepository } from './read'

interface QueueOptions extends GlobalOptions {
  all?: boolean
  setAside?: string
  bringBack?: string
}

const QUESTION_CHARS = 200

export async function queue(_argument: string, options: QueueOptions): Promise<number> {
  const change = options.setAside ?? options.bringBack
  if (change !== undefined) {
    const { withSession } = await import('./attend')
    const aside = options.setAside !== undefined
    await withSession(options, (session) => call(session, 'queue.setAside', { change, aside }).then(() => 0))
  }
  const repository = await openRepository(options)
  const entries = (await listChanges(repository)).filter(({ archived }) => !archived)
  const cards = readCards(repository, entries)
  const aside = setAsideOf(cards)
  const items = [...queueOf(cards), ...(options.all ? aside : [])]
  print(
    options.json,
    items.map(({ card, ...matter }) => ({ ...matter, setAside: card.setAside, change: ChangeSummary.parse(card) })),
    () =>
      [
        ...(items.length > 0 ? items.map(describeItem) : ['Nothing needs you.']),
        ...(items[0] ? [`\nTo see your choices: slipway show ${shellWord(items[0].card.id)}`] : []),
        ...(aside.length > 0 && !options.all ? [`\n${aside.length} set aside. --all lists those too.`] : []),
      ].join('\n'),
  )
  return EXIT_CODES.done
}

function describeItem({ card, kind, text }: QueueItem): string {
  const title = `${oneLine(card.title, 70)}${card.setAside ? ' (set aside)' : ''}`
  const unread = kind === 'pull' && card.pullFailure ? ', when GitHub could last be read' : ''
  const about =
    kind === 'question' && card.need && isBlockedJob(card.need) ? oneLine(card.need.message, QUESTION_CHARS) : text
  return `${card.id.padEnd(4)}  ${kind.padEnd(8)}  ${title}\n${' '.repeat(16)}${about}${unread}`
}
