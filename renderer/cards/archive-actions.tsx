import type { ReactNode } from 'react'
import type { Move } from '../../contract/archive'
import { isSweepable, mayAbandon, mayArchive } from '../../contract/archive-rules'
import type { Card } from '../../contract/change'
import { toFailure } from '../../contract/errors'
import { count } from '../../contract/words'
import { useCommands } from '../commands/commands'
import { ask } from '../engine/transport'
import { confirm, say } from '../kit/overlays'
import { go, place } from '../places/place'
import { offerBacklog } from './backlog'
import type { Offers } from './offers'

const WAYS = {
  archive: { call: 'change.archive', verb: 'Archive', done: 'Archived' },
  abandon: { call: 'change.abandon', verb: 'Abandon', done: 'Abandoned' },
} as const

function Particulars({ lead, items }: { lead: string; items: string[] }): ReactNode {
  return (
    <>
      <p className="prose">{lead}</p>
      <ul className="particulars" tabIndex={0}>
        {items.map((item, index) => (
          <li key={index}>{item}</li>
        ))}
      </ul>
    </>
  )
}

function announce(done: string, { card, moved, notes }: Move): void {
  // The archived card lists where everything is kept. Its first line, about the branch, is enough for a message.
  const news = notes.filter((note) => !card.notices.slice(1).includes(note))
  say([...(moved ? [`${done} "${card.title}".`] : []), ...news].join(' ') || 'That was done already.')
}

/** A yes covers what was shown. If more has turned up by then, the person is asked again. */
export async function putAway(card: Card, way: keyof typeof WAYS, accepted: string[] = []): Promise<void> {
  const { call, verb, done } = WAYS[way]
  try {
    const move = await ask(call, { change: card.name, accepted })
    announce(done, move)
    if (place.get().screen === 'board' && place.get().change === card.name) go({ change: null })
    await offerBacklog(move)
  } catch (error) {
    const { need } = toFailure(error)
    if (need?.kind !== 'approval') throw error
    const lead = 'Its branch and its work are kept, and Restore brings it back. Before it goes:'
    const particulars = <Particulars lead={lead} items={need.items.map(({ label }) => label)} />
    const keys = need.items.map(({ key }) => key)
    if (await confirm(`${verb} "${card.title}"?`, particulars, verb)) await putAway(card, way, keys)
  }
}

async function restore({ name }: Card): Promise<void> {
  announce('Restored', await ask('change.restore', { change: name }))
  if (place.get().screen === 'archive') go({ screen: 'board', change: name })
}

export const archiveActions: Offers = (card) => [
  !card.archived &&
    mayArchive(card) && {
      id: 'change.archive',
      label: 'Archive',
      button: card.pull?.state === 'merged' ? 'primary' : undefined,
      hint: 'Takes it off the board. Its branch and its work are kept',
      run: () => putAway(card, 'archive'),
    },
  !card.archived &&
    mayAbandon(card) && {
      id: 'change.abandon',
      label: 'Abandon',
      hint: 'Puts it in the archive unfinished. Restore brings it back',
      run: () => putAway(card, 'abandon'),
    },
  card.archived && { id: 'change.restore', label: 'Restore', key: 'R', button: 'primary', run: () => restore(card) },
]

async function archiveFinished(cards: Card[]): Promise<void> {
  const finished = cards.filter(isSweepable)
  if (finished.length === 0) return say('No finished change is left to archive.')
  const lead = 'Branches and pull requests stay as they are, and each change can be restored.'
  const particulars = <Particulars lead={lead} items={finished.map(({ title }) => title)} />
  if (!(await confirm(`Archive ${count(finished.length, 'finished change')}?`, particulars, 'Archive'))) return

  const { archived, left, notes } = await ask('archive.finished', {})
  const news = [`Archived ${count(archived.length, 'change')}.`, ...notes].join(' ')
  if (left.length === 0) return say(news)
  const reasons = left.slice(0, 3).map(({ name, reason }) => `${name}: ${reason.split('\n')[0]}`)
  throw new Error(
    [`${news} Archive the other ${left.length} one by one, to see what each needs.`, ...reasons].join('\n'),
  )
}

export const ARCHIVE_FINISHED = { id: 'archive.finished', label: 'Archive all finished' }

export function useArchiveCommands(cards: Card[]): void {
  useCommands('Archive', [{ ...ARCHIVE_FINISHED, run: () => archiveFinished(cards) }])
}
