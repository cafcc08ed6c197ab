import { NeedsPerson, UsageError } from '../../contract/errors'
import type { PullStanding } from '../../contract/pull'
import { concernsOf, type MergeMethod, shortCommit, stepOf } from '../../contract/pull-rules'
import { shellWord } from '../../contract/words'
import { requireNothingBelow } from '../changes/ties'
import { closedPull, mergePull } from '../github/merge'
import { readStanding } from '../github/standing'
import type { PullWork } from './pull-work'
import { keepReading } from './reading'
import { proveReviewed, requireBaseIn } from './reviewed-commit'

interface Wishes {
  method?: MergeMethod
  head?: string
  accepted: string[]
  wait?: boolean
}

export async function mergeReviewed(work: PullWork, wishes: Wishes): Promise<void> {
  const { record, github, number } = work
  let pull = await provenPull(work, wishes)
  let hasPassed = false
  if (pull && (wishes.wait || record.data.tracked)) {
    const { failed, hasWaited } = await (await import('./await-checks')).awaitChecks(work, pull)
    // The word to merge was for that head, and anything else may have changed meanwhile.
    if (hasWaited) pull = await provenPull(work, { ...wishes, head: pull.head })
    if (pull && record.data.tracked) (await import('../plans/landing/merge')).requireGreen(work, pull, failed)
    hasPassed = failed.length === 0
  }
  if (!pull) return

  const items = concernsOf(pull, hasPassed).filter(({ key }) => !wishes.accepted.includes(key))
  if (items.length > 0) {
    const message = `#${number} is merged only if you say yes to this:\n${items.map(({ label }) => `- ${label}`).join('\n')}`
    throw new NeedsPerson({ kind: 'approval', message, items, canDecline: false })
  }
  await mergePull(github, pull, methodFor(pull, wishes.method))
  keepReading(record, { ...pull, state: 'merged' })
}

/** The pull request as it is now, unless something forbids its merge. Null if it is merged already. */
async function provenPull(work: PullWork, wishes: Wishes): Promise<PullStanding | null> {
  const { repository, record, github, number, signal } = work
  const pull = await readStanding(github, number, record.data.tip)
  keepReading(record, pull)
  if (pull.state === 'merged') return null
  requireNothingBelow(repository.places, record.data)
  if (record.data.stackedOn) {
    throw new Error(`The change below #${number} has merged. Continue this one, to move it to ${pull.defaultBranch}.`)
  }
  checkMergeable(record.data.name, pull, wishes)
  if (!work.hasShipped || record.data.feedback || record.data.takenOver || record.data.recordsOwed) {
    throw new Error(`Work on #${number} is still in hand, and a merge would leave it out. Continue the change first.`)
  }
  methodFor(pull, wishes.method)
  const code = await proveReviewed(repository, record.data, pull.head, signal)
  // Any other base is among the concerns.
  if (pull.base === pull.defaultBranch) await requireBaseIn(repository, record.data, pull.base, signal)
  if (record.data.tracked) await (await import('../plans/landing/merge')).requireIssueAgrees(work, pull, code)
  return pull
}

function checkMergeable(name: string, pull: PullStanding, { head = pull.head }: Wishes): void {
  const { number } = pull
  if (pull.state === 'closed') throw closedPull(number)
  if (pull.isReadOnly)
    throw new Error(`Only someone with write access can merge #${number}. Ask a maintainer: ${pull.url}`)
  if (head !== pull.head) {
    const move = `from ${shortCommit(head)} to ${shortCommit(pull.head)}`
    throw new Error(`#${number} has moved ${move} since you looked, so nothing was merged. Look at it again.`)
  }
  if (pull.draft) throw new Error(`#${number} is a draft. Mark it ready first: slipway pr ${shellWord(name)} --ready`)
  if (pull.mergeability !== 'conflict') return
  const { text, advice } = stepOf(pull)
  throw new Error(`${text}. ${advice}\nTo repair it now: slipway pr ${shellWord(name)} --repair`)
}

function methodFor({ methods }: PullStanding, asked = methods[0] ?? 'merge'): MergeMethod {
  if (methods.includes(asked)) return asked
  throw new UsageError(`The repository does not allow the ${asked} method. It allows: ${methods.join(', ')}.`)
}
