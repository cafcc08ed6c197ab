// The one rule for whether a change needs a person. No zod, so that `--help` and the tray can load it.
import type { Card } from './change'
import type { Need } from './need'
import { type PullStep, stepOf } from './pull-rules'
import { count, firstLine, listSome, oneLine } from './words'

export interface Attention {
  kind: 'question' | 'review' | 'pull' | 'error'
  /** Stays the same while it is the same matter, and differs when a new one arises. */
  key: string
  /** One line. */
  text: string
}

const TEXT_CHARS = 160

export const attentionOf = (card: Card): Attention | null => (card.setAside ? null : matterOf(card))

/** What a change wants of a person, even if they have set it aside. */
export function matterOf(card: Card): Attention | null {
  const { need, activity, problem, error, stage, repairs, tokens } = card
  if (card.archived) return null
  // A worker's screen moves while it waits, so only its message tells one wait from another.
  if (need?.kind === 'worker') return matter('question', need.message, [stage, tokens])
  if (activity) return null
  if (problem) return matter('error', problemHeadline(card), problem)
  // The same words after more work are a new matter.
  const moment = [stage, repairs.used, tokens]
  if (error) return matter('error', error, [moment, error])
  const step = shippedStepOf(card)
  if (need && !step)
    return matter(['rework', 'unsettled'].includes(need.kind) ? 'review' : 'question', textOf(need), [moment, need])
  if (step?.turn !== 'go' && step?.turn !== 'fault') return null
  return matter('pull', step.text, [card.pull?.head, step.evidence])
}

export const problemHeadline = ({ isWorktreeLost }: Card): string =>
  isWorktreeLost ? 'Its worktree is missing' : 'Its files cannot be read'

/** Where a change stands once it has shipped. Null while the pipeline has work in hand, or a question of its own. */
export function shippedStepOf(card: Card): PullStep | null {
  const { need, pull, finished, mergeInto, mergeConflicts, compareUrl, stackedOn } = card
  if (card.archived || card.running || (need && !awaitsReview(need))) return null
  if (pull && pull.state !== 'open') return stepOf(pull)
  if (card.commentsToFix > 0 || card.watch?.repairing.length) return null
  if (pull && card.progress.ship === 'done') {
    if (!awaitsReview(need) || pull.awaitedReviewers.length > 0)
      return stepOf(pull, Boolean(stackedOn), card.watch !== null)
    return {
      turn: 'go',
      text: `#${pull.number} has had its review`,
      advice: 'Continue, to have any comments answered.',
    }
  }
  if (finished && mergeInto && stackedOn) return { turn: 'wait', text: 'Waits for the change below it', advice: '' }
  if (finished && mergeConflicts) {
    const advice = `A repair merges ${mergeInto} in, runs the tests, and has the conflicts resolved and reviewed.`
    return { turn: 'fault', text: `Conflicts with ${mergeInto} in ${listSome(mergeConflicts, 3)}`, advice }
  }
  if (finished && mergeInto) return { turn: 'go', text: `Ready to merge into ${mergeInto}`, advice: '' }
  if (!finished || !compareUrl) return null
  return { turn: 'go', text: 'Pushed, with no pull request', advice: 'Open it on GitHub, or give Slipway a token.' }
}

/** With no pull request, review-pr runs only to repair a local merge that conflicted. */
export const isRepairingMerge = ({ mergeInto, progress }: Card): boolean =>
  Boolean(mergeInto) && progress['review-pr'] === 'active'

/** An agent has asked something. A plan review or a goal that stops is `blocked` too, and is not meant here. */
export const isBlockedJob = (need: Need | null): boolean => need?.kind === 'blocked' && !need.planReview && !need.rounds

function textOf(need: Need): string {
  if (need.kind === 'questions') return `${count(need.questions.length, 'question')} for you`
  if (isBlockedJob(need)) return 'Blocked on your decision'
  return need.message
}

function matter(kind: Attention['kind'], message: string, particulars: unknown): Attention {
  const text = oneLine(firstLine(message.trim()), TEXT_CHARS)
  return { kind, key: `${kind}:${digest(JSON.stringify([text, particulars]))}`, text }
}

/** FNV-1a. A key is stored and sent with every card, and an error can be pages long. */
function digest(text: string): string {
  let hash = 0x811c9dc5
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193)
  return (hash >>> 0).toString(16)
}

/** The next move is a reviewer's on GitHub, and not the person's. */
export const awaitsReview = (need: Need | null): boolean => need?.kind === 'attention' && need.awaitsReview === true
