import type { Input, Output } from '../../contract/calls'
import { type Card, ChangeSummary, type Decision } from '../../contract/change'
import { EXIT_CODES, stoppedBefore, toFailure, UsageError } from '../../contract/errors'
import type { PlanMode } from '../../contract/plan-words'
import type { Persistence } from '../../contract/rounds-words'
import { type ChangeType, isSettled, type Lane, LANES, type RepairAction, type Stage } from '../../contract/stages'
import type { Wait } from '../../contract/ties'
import { call } from '../../contract/transport'
import { readCard } from '../api/cards'
import type { Session } from '../api/session'
import { findChange } from '../changes/catalog'
import { checkLaneOf, goalTermsIn, TERMS_ARE_FIXED } from '../pipeline/rounds-rules'
import { attend, settleTrust, withSession } from './attend'
import { describeChange, describeReview } from './describe'
import { type GlobalOptions, note, print } from './output'

interface WaitOptions extends GlobalOptions {
  after?: string
  on?: string
  type?: ChangeType
  trustAcceptance?: boolean
}

interface RoundsOptions {
  rounds?: boolean
  budget?: number
  standard?: boolean
  persist?: Persistence
}

export interface RunOptions extends WaitOptions, RoundsOptions {
  beside?: boolean
  until?: Stage
  light?: boolean
  full?: boolean
  approvePlan?: boolean
  reviewPlan?: boolean
  deep?: boolean
  force?: boolean
  anyway?: boolean
  ticket?: string
  issue?: string
  publish?: boolean
  planOnly?: boolean
  implement?: boolean
}

interface ContinueOptions extends WaitOptions, RoundsOptions {
  now?: boolean
  light?: boolean
  full?: boolean
  until?: Stage
  answer?: string
  force?: boolean
  rework?: RepairAction
  note?: string
  reviewAgain?: boolean
  reviewPlan?: boolean
  regardless?: boolean
  approve?: boolean
  decline?: boolean
  deep?: boolean
  confirm?: boolean
  dismiss?: string
  only?: string[]
  copilot?: boolean
  repair?: boolean
  comments?: boolean
  openPr?: boolean
  unstack?: boolean
  implement?: boolean
}

function waitIn({ after, on }: WaitOptions): Wait | undefined {
  if (after !== undefined) return { kind: 'after', change: after }
  return on === undefined ? undefined : { kind: 'on', change: on }
}

const laneIn = (options: ContinueOptions): Lane | undefined => LANES.find((lane) => options[lane])

export function startOptionsIn(options: RunOptions): Omit<Input<'change.start'>, 'sentence'> {
  const { budget, standard, persist, beside } = options
  const ofLane = { lane: laneIn(options), budget, standard, persist, beside }
  // Before trust is asked for, or granted.
  goalTermsIn({ ...ofLane, reviewPlan: options.reviewPlan })
  const { until, force, approvePlan, reviewPlan, deep, anyway, ticket, type, trustAcceptance } = options
  return {
    until,
    ...ofLane,
    force,
    approvePlan,
    reviewPlan,
    deep,
    anyway,
    ticket,
    type,
    trustAcceptance,
    wait: waitIn(options),
  }
}

export const modeIn = ({ planOnly, implement }: Pick<RunOptions, 'planOnly' | 'implement'>): PlanMode | undefined =>
  planOnly ? 'plan-only' : implement ? 'plan-and-implement' : undefined

export async function run(sentence: string, options: RunOptions): Promise<number> {
  const start = startOptionsIn(options)
  const { issue, publish, planOnly, implement } = options
  const mode = modeIn(options)
  if (options.reviewPlan === false && (issue !== undefined || publish))
    throw new UsageError('A plan on an issue is always reviewed. Leave out --no-review-plan.')
  if (planOnly && issue === undefined && !publish)
    throw new UsageError(
      '--plan-only goes with --issue or --publish. To see a plan before any code, use --approve-plan.',
    )
  if (implement && issue === undefined)
    throw new UsageError('--implement goes with --issue, or with "slipway continue".')
  return withSession(options, async (session) => {
    await settleTrust(session, options)
    note('Checking the agent, the remote and GitHub')
    return seeThrough(session, options, () =>
      issue === undefined
        ? call(session, 'change.start', {
            ...start,
            sentence,
            publish: publish ? (mode ?? 'plan-and-implement') : undefined,
          })
        : call(session, 'issue.start', { ...start, issue, mode, guidance: sentence || undefined }),
    )
  })
}

export async function resume(typed: string, options: ContinueOptions, all: string[] = []): Promise<number> {
  if (all.length > 1) throw new UsageError('"continue" takes one change. An answer goes after --answer, in quotes.')
  const decision = decisionIn(options)
  if (options.standard || options.persist !== undefined)
    throw new UsageError(`${TERMS_ARE_FIXED} --standard and --persist go with "slipway run --rounds".`)
  return withSession(options, async (session) => {
    const { card } = await call(session, 'change.get', { change: typed })
    const { name, progress, running, waitsFor } = card
    const [lane, budget] = [laneIn(options), options.budget]
    // The engine would refuse these too, but only after the other flags had taken effect.
    checkLaneOf(card, { lane, budget })
    // A script may pass the same flags every time, so `--force` on a change that is past the gate is no mistake.
    const needed = decision?.kind === 'force' && isSettled(progress.intake) ? undefined : decision
    if (running && !needed && !budget) note(`${name} is already running, so this follows it. Ctrl-C stops the change.`)
    await settleTrust(session, options)
    if (options.type) await call(session, 'change.setType', { change: name, type: options.type })
    if (options.reviewPlan !== undefined)
      note(await call(session, 'plan.setReviewed', { change: name, reviewed: options.reviewPlan }))
    if (options.deep !== undefined)
      note((await call(session, 'change.setDeep', { change: name, deep: options.deep })).outcome)
    const wait = options.now ? null : waitIn(options)
    if (wait !== undefined) await call(session, 'change.setWait', { change: name, wait })
    // A change that waits has not begun what it was asked to do, so it goes that far.
    const isUnbegun = wait || waitsFor || options.implement
    // Whoever gets a goal going again leaves it to run, as they did at its start.
    const isRevived = budget || (needed && card.rounds?.isMet === false)
    const until = options.until ?? (isUnbegun || isRevived ? 'target' : 'next')
    const mode = modeIn(options)
    const start = (): Promise<Output<'change.continue'>> =>
      call(session, 'change.continue', {
        change: name,
        until,
        decision: needed,
        lane,
        budget,
        mode,
        trustAcceptance: options.trustAcceptance,
      })
    return seeThrough(session, options, start, name)
  })
}

function decisionIn(options: ContinueOptions): Decision | undefined {
  if (options.note !== undefined && !options.rework)
    throw new UsageError('--note goes with --rework. To answer a question, use --answer.')
  if (options.confirm) return { kind: 'settle', ruling: 'confirmed', only: options.only }
  if (options.dismiss !== undefined)
    return { kind: 'settle', ruling: 'dismissed', reason: options.dismiss, only: options.only }
  if (options.only && !options.approve && !options.decline)
    throw new UsageError('--only goes with --approve or --decline, or with --confirm or --dismiss.')
  if (options.answer !== undefined) return { kind: 'answer', text: options.answer }
  if (options.rework) return { kind: 'rework', action: options.rework, note: options.note }
  if (options.force) return { kind: 'force' }
  if (options.reviewAgain) return { kind: 'review-again' }
  if (options.regardless) return { kind: 'regardless' }
  if (options.approve) return { kind: 'approve', only: options.only }
  if (options.decline) return { kind: 'decline', only: options.only }
  if (options.copilot) return { kind: 'ask-copilot' }
  if (options.repair) return { kind: 'repair-pull' }
  if (options.unstack) return { kind: 'unstack' }
  if (options.openPr) return { kind: 'open-pull' }
  return options.comments ? { kind: 'check-comments' } : undefined
}

export const resumedNote = (id: string, { name }: Card): string => `${id} already has a change, so ${name} is resumed.`

/** Judges a change that has come to rest. */
export function endingOf(card: Card, until: Stage): { card: Card; exitCode: number } {
  if (card.error || card.problem) return { card, exitCode: EXIT_CODES.failed }
  if (card.need) return { card, exitCode: EXIT_CODES.needs }
  if (card.waitsFor && card.waiting) {
    const needs = `${card.waiting}, and nothing that is running will end that wait.`
    return { card: { ...card, needs }, exitCode: EXIT_CODES.needs }
  }
  if (isSettled(card.progress[until]) || card.planIssue?.isResting) return { card, exitCode: EXIT_CODES.done }
  return { card: { ...card, error: stoppedBefore(until) }, exitCode: EXIT_CODES.failed }
}

/** Starts a run, follows it to its end, and prints the change however it ended. */
export function seeThrough(
  session: Session,
  { json }: GlobalOptions,
  start: () => Promise<Output<'change.start'>>,
  known?: string,
): Promise<number> {
  const report = (card: Card, exitCode: number): number => {
    const reason = card.problem ?? card.error ?? card.needs
    if (json && exitCode !== EXIT_CODES.done && reason) note(reason)
    print(json, ChangeSummary.parse(card), () => `\n${describeChange(card)}`)
    return exitCode
  }

  return attend(session, async (follow) => {
    let name = known
    try {
      const { card, until, started, resumed } = await start()
      if (resumed) note(resumedNote(resumed, card))
      if (!started) {
        note(`Nothing to do: ${until} is already ${card.progress[until]}.`)
        return report(card, EXIT_CODES.done)
      }
      follow((name = card.name))
      if (card.waitsFor)
        note(`It starts once ${card.waitsFor.change} has ${card.waitsFor.kind === 'on' ? 'shipped' : 'merged'}.`)
      const ending = endingOf(await call(session, 'change.wait', { change: name }), until)
      if (ending.card.adopted && ending.card.progress.review === 'failed') {
        // These findings are the person's to act on, so they get them whole.
        const review = (await call(session, 'change.get', { change: name })).reviews.at(-1)
        if (review) note(`\n${describeReview(review)}`)
      }
      if (ending.card.rounds) await (await import('./rounds')).printReport(session.repository, name, json)
      return report(ending.card, ending.exitCode)
    } catch (error) {
      if (name === undefined) throw error
      const { kind, message, need } = toFailure(error)
      if (kind === 'usage' && !json) throw error
      const card = readCard(session.repository, await findChange(session.repository, name))
      // The card's problem is what gets shown, but this is what keeps it from being put right.
      if (card.problem && card.problem !== message) note(message)
      return report({ ...card, ...(need ? { need, needs: message } : { error: message }) }, EXIT_CODES[kind])
    }
  })
}
