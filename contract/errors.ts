import { explainDiskError } from './disk-trouble'
import type { Need } from './need'
import { STAGES } from './stages'

export const EXIT_CODES = { done: 0, failed: 1, usage: 2, needs: 3 } as const

/** An error as plain data, which is how it crosses a process boundary. */
export interface Failure {
  kind: 'failed' | 'usage' | 'needs'
  message: string
  need?: Need
}

/** The request itself is wrong, and nothing was done. */
export class UsageError extends Error {
  override readonly name = 'UsageError'
}

/** Why work is stopped when Slipway closes, as against a person stopping that work. */
export class Quitting extends Error {
  override readonly name = 'Quitting'
  constructor() {
    super('Slipway is closing.')
  }
}

export class NeedsPerson extends Error {
  override readonly name = 'NeedsPerson'
  constructor(readonly need: Need) {
    super(need.message)
  }
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? (explainDiskError(error) ?? error.message) : String(error)

export function toFailure(error: unknown): Failure {
  if (error instanceof NeedsPerson) return { kind: 'needs', message: error.message, need: error.need }
  return { kind: error instanceof UsageError ? 'usage' : 'failed', message: messageOf(error) }
}

export function fromFailure({ kind, message, need }: Failure): Error {
  if (need) return new NeedsPerson(need)
  return kind === 'usage' ? new UsageError(message) : new Error(message)
}

export const STOPPED = 'It was stopped.'

export const stoppedBefore = (stage: string): string => `It stopped before ${stage} was done.`

/** Scripts find a stop in `error`, as they do a failure. A person must not be told that it is one. */
export const isStop = (error: string): boolean =>
  error === STOPPED || STAGES.some((stage) => error === stoppedBefore(stage))
