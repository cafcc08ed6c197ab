// Which failed checks and conflicts are news, and which are in hand. Nothing here runs git, or writes.
import type { PullCheck, PullStanding } from '../../contract/pull'
import { listSome } from '../../contract/words'
import type { BaseMerge, FailedCheck, Trouble } from '../store/trouble'

/** Comments, failed checks and conflicts all draw on these. */
export const FEEDBACK_REPAIRS = 3

type Known = { readonly troubles: Trouble[] }

const isFor = (trouble: Trouble, { name, url }: PullCheck, head: string): boolean =>
  trouble.kind === 'check' && trouble.head === head && trouble.name === name && trouble.url === url

const failedChecks = ({ checks }: PullStanding): PullCheck[] => checks.filter(({ state }) => state === 'failed')

const lacksBase = ({ mergeability }: PullStanding): boolean => mergeability === 'conflict' || mergeability === 'behind'

const isLeftMerge = (trouble: Trouble, pull: PullStanding): boolean =>
  trouble.kind === 'merge' && trouble.state === 'left' && trouble.head === pull.head && lacksBase(pull)

/** Each is judged by itself, so that one which stays broken hides no other. */
export function untriedIn(pull: PullStanding, { troubles }: Known): { merge: boolean; checks: PullCheck[] } {
  if (pull.state !== 'open') return { merge: false, checks: [] }
  const remembered = troubles.filter(({ state }) => state !== 'past')
  return {
    merge: lacksBase(pull) && !troubles.some((trouble) => isLeftMerge(trouble, pull)),
    checks: failedChecks(pull).filter((check) => !remembered.some((trouble) => isFor(trouble, check, pull.head))),
  }
}

export function describeUntried(pull: PullStanding, known: Known): string[] {
  const { merge, checks } = untriedIn(pull, known)
  return [...(merge ? [`the merge of ${pull.base}`] : []), ...checks.map(({ name }) => `the check "${name}"`)]
}

/** Why a failure should not go to an agent, or null if it should. */
export function reasonToLeave(check: Pick<FailedCheck, 'name' | 'digest'>, { troubles }: Known): string | null {
  const same = troubles.findLast(
    (each) =>
      each.kind === 'check' && each.state !== 'past' && each.name === check.name && each.digest === check.digest,
  )
  if (!same) return null
  return same.state === 'left' ? same.why : 'It failed in the same way after its repair.'
}

export const openTroubles = ({ troubles }: Known): Trouble[] => troubles.filter(({ state }) => state === 'open')

export const openChecks = (known: Known): FailedCheck[] => openTroubles(known).filter((each) => each.kind === 'check')

export const openMerge = (known: Known): BaseMerge | undefined =>
  openTroubles(known).find((each) => each.kind === 'merge')

export const closeTroubles = ({ troubles }: Known, state: 'pushed' | 'left', why: string | null = null): Trouble[] =>
  troubles.map((trouble) => (trouble.state === 'open' ? { ...trouble, state, why } : trouble))

export function describeTrouble(trouble: Trouble): string {
  if (trouble.kind === 'check') return `the check "${trouble.name}"`
  const { name, conflicts } = trouble
  return conflicts.length > 0 ? `the conflict with ${name} in ${listSome(conflicts, 3)}` : `the merge of ${name}`
}

/** Those that were given up on, and that the pull request still has. */
export function describeLeft(pull: PullStanding, { troubles }: Known): string[] {
  const stands = (trouble: Trouble): boolean =>
    isLeftMerge(trouble, pull) || failedChecks(pull).some((check) => isFor(trouble, check, pull.head))
  return troubles
    .filter((trouble) => trouble.state === 'left' && stands(trouble))
    .map((trouble) => `Slipway leaves ${describeTrouble(trouble)} to you. ${trouble.why}`)
}

/** What a reviewer must judge of a repair. A merge that code made alone has nothing. */
export function troubleItems(known: Known): { id: string; text: string }[] {
  return openTroubles(known).flatMap((trouble) => {
    const { id, name } = trouble
    if (trouble.kind === 'check') {
      const text = `What made the check "${name}" fail is put right, and no check or test was weakened to that end. Its log is ${id}.log.`
      return [{ id, text }]
    }
    const text = `The conflicts with ${name} are resolved so that what ${name} did and what this change does both hold, in: ${trouble.conflicts.join(', ')}`
    return trouble.conflicts.length > 0 ? [{ id, text }] : []
  })
}
