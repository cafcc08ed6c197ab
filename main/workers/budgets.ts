import { appendFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { NeedsPerson } from '../../contract/errors'
import { total } from '../../contract/total'
import { amountOf } from '../../contract/words'
import { Spending } from '../../contract/workers'
import type { Budget } from '../settings/settings'
import { digestOf, makeFolder, readText } from '../store/files'
import type { JobRecord } from '../store/job-record'
import { slipwayHome } from '../store/places'
import { CutOff } from './cut-off'
import { parseEvents } from './streams/stream'
import type { Workbench } from './workbench'

const UNITS = ['minutes', 'tokens', 'usd'] as const

const spendingOf = ({ seconds, tokens, costUsd }: JobRecord): Spending => ({
  minutes: seconds / 60,
  tokens,
  usd: costUsd,
})

export const totalSpent = (all: Spending[]): Spending => ({
  minutes: total(all, ({ minutes }) => minutes),
  tokens: total(all, ({ tokens }) => tokens),
  usd: total(all, ({ usd }) => usd),
})

export const spentOn = (jobs: JobRecord[]): Spending => totalSpent(jobs.map(spendingOf))

/** In the person's own time zone. A clock that jumps can shift the day, and its budget with it. */
const today = (): string => new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10)

/** One line for each job, in any repository. Appending a line is safe from several processes at once. */
const ledgerOf = (env: NodeJS.ProcessEnv): string => join(slipwayHome(env), 'spending', `${today()}.jsonl`)

/** A turn that is charged again counts once. */
export function chargeDay(env: NodeJS.ProcessEnv, job: JobRecord): void {
  const turn = digestOf([job.folder, job.startedAt]).slice(0, 16)
  makeFolder(dirname(ledgerOf(env)))
  // The first line break ends a line that a full disk has cut short.
  appendFileSync(ledgerOf(env), `\n${JSON.stringify({ version: 1, turn, ...spendingOf(job) })}\n`, { flush: true })
}

export function spentToday(env: NodeJS.ProcessEnv): Spending {
  const lines = parseEvents<{ turn?: unknown }>(readText(ledgerOf(env), Infinity) ?? '')
  const byTurn = new Map(lines.map((line, index) => [line.turn ?? index, line]))
  return totalSpent([...byTurn.values()].flatMap((line) => Spending.safeParse(line).data ?? []))
}

/**
 * What the next job may spend. Once a change's or the day's budget is gone, each further one needs a yes. A job that
 * `mayCross` such a budget is stopped only if it spends as much as all of it.
 */
export function allowanceOf(
  { settings, record, repository }: Workbench,
  earlierTurns: JobRecord[],
  mayCross = false,
): Budget & { minutes: number } {
  const { job, change, day } = settings.slipway.budgets
  const allowance = { ...job }
  const spentOnJob = spentOn(earlierTurns)
  for (const unit of UNITS) {
    const limit = job[unit]
    if (limit === undefined) continue
    allowance[unit] = limit - spentOnJob[unit]
    if (allowance[unit] <= 0)
      throw new CutOff(
        `The job has used its budget of ${amountOf(unit, limit)}. Try again to give it another, or raise slipway.budgets.`,
      )
  }
  const scopes = [
    { key: 'change', name: "This change's", budget: change, spent: () => spentOn(record.data.jobs) },
    { key: today(), name: "Today's", budget: day, spent: () => spentToday(repository.env) },
  ]
  for (const { key, name, budget, spent } of scopes) {
    if (UNITS.every((unit) => budget[unit] === undefined)) continue
    const total = spent()
    for (const unit of UNITS) {
      const limit = budget[unit]
      if (limit === undefined) continue
      const used = total[unit]
      const timesOver = Math.floor(used / limit)
      const item = {
        key: `budget:${key}:${unit}:${timesOver}`,
        label: `${amountOf(unit, used)} spent, against a budget of ${amountOf(unit, limit)}`,
      }
      if (timesOver > 0 && !record.data.approved.includes(item.key)) {
        const message = `${name} budget of ${amountOf(unit, limit)} is spent. Approve as much again, or raise slipway.budgets.`
        throw new NeedsPerson({ kind: 'approval', message, items: [item], canDecline: false })
      }
      allowance[unit] = Math.min(allowance[unit] ?? Infinity, mayCross ? limit : (timesOver + 1) * limit - used)
    }
  }
  return allowance
}

/** The budget that stopped a job, if that is what `cause` says. */
export function spentBudgetIn(cause: unknown): { label: string } | undefined {
  if (!(cause instanceof NeedsPerson) || cause.need.kind !== 'approval') return undefined
  return cause.need.items.find(({ key }) => key.startsWith('budget:'))
}
