// Reads only, and starts no git command, so a window can ask after every change to a card.
import type { JobSummary } from '../../contract/change'
import { UsageError } from '../../contract/errors'
import type { Round } from '../../contract/round'
import type { LedgerRow, RoundsView } from '../../contract/rounds'
import { total } from '../../contract/total'
import type { ChangeEntry } from '../changes/catalog'
import type { Repository } from '../git/repository'
import { type ChangeRecord, openChangeRecord } from '../store/change-record'
import type { Goal } from '../store/goal'
import { pendingRequests, type SteeringRequest } from '../store/steering'
import { isRunning } from '../workers/running'
import { fixedSlices } from './advance'
import { archivesOf } from './handoff/journal'
import { nitsOf } from './judge/findings'
import { isMet } from './person'
import { assumptionsOf, finalReport } from './report'
import { nextStepOf, type Standing } from './standing'
import { routingLines } from './tiers'
import { describeWish, withRequests } from './wishes'
import { ledgerLine } from './words'

export const noRoundsError = (name: string): UsageError =>
  new UsageError(`${name} has no rounds. A change has them once it was started with --rounds, and has reached apply.`)

export function readRounds(repository: Repository, { name, archived }: ChangeEntry): RoundsView | null {
  const record = openChangeRecord(repository.places, name)?.data
  if (!record?.goal) return null
  const pending = pendingRequests(repository.places, name, record.goal)
  const archives = archivesOf(repository.places, name)
  return viewOf(record, record.goal, pending, { running: isRunning(repository, record), archived, archives })
}

export function viewOf(record: ChangeRecord, goal: Goal, pending: SteeringRequest[], standing: Standing): RoundsView {
  const { isStrict, persist, budget, spent, run, ledger, open } = goal
  return {
    ...{ goal: record.sentence ?? record.name, isStrict, persist, budget, spent, run, isMet: isMet(goal) },
    slices: shownSlices(goal, pending),
    pending: pending.map(({ wish }) => describeWish(wish)),
    ledger: ledger.map((round) => rowOf(round, record.jobs.slice(...round.jobs))),
    open: open && { number: open.number, role: open.role, startedAt: open.startedAt },
    advice: goal.adopted.flatMap(({ round, about, isVetoed }) => {
      const { advice, isUndone } = ledger[round - 1] ?? {}
      return advice ? [{ round, about, advice, state: isVetoed ? 'vetoed' : isUndone ? 'undone' : 'adopted' }] : []
    }),
    assumptions: assumptionsOf(goal),
    nits: nitsOf(goal),
    routing: routingLines(record),
    next: nextStepOf(record, goal, standing),
    report: finalReport(record, standing),
  }
}

/** As they will be once what is pending is taken in, so that one edit can build on another. */
function shownSlices(goal: Goal, pending: SteeringRequest[]): RoundsView['slices'] {
  const { course } = withRequests(goal, pending).goal
  const fixed = new Set(fixedSlices(course))
  const stored = new Map(goal.course.slices.map((slice) => [slice.id, slice]))
  return course.slices.map((slice) => {
    const was = stored.get(slice.id)
    return {
      ...slice,
      isInHand: course.gate?.slices.includes(slice.id) ?? false,
      isFixed: fixed.has(slice),
      isPending: was?.title !== slice.title || was.acceptance !== slice.acceptance || was.hard !== slice.hard,
    }
  })
}

/** Its time is that of its jobs and commands, so a night asleep or a wait for a usage limit is not counted. */
function rowOf(round: Round, jobs: JobSummary[]): LedgerRow {
  const commands = round.checks.length > 0 ? round.checks : (round.review?.verify ?? [])
  const workers = jobs.map(({ agent, model, effort }) => [agent, model, effort].filter(Boolean).join(', '))
  return {
    ...round,
    line: ledgerLine(round),
    seconds: total([...jobs, ...commands], ({ seconds }) => seconds),
    costUsd: total(jobs, ({ costUsd }) => costUsd),
    tokens: total(jobs, ({ tokens }) => tokens),
    worker: [...new Set(workers)].join('; then '),
  }
}
