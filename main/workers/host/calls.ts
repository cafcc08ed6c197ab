// What a repository's owner can ask of its terminal host. A host outlives an update of Slipway, so only add to this.
import type { TerminalPiece, Worker } from '../../../contract/workers'
import type { Ending, Program } from '../program'
import type { RunnerOrder } from './runner-protocol'

export interface Order {
  work: string
  /** The job's folder, which also names the program to the host. */
  folder: string
  label: string
  /** With its whole environment. */
  program: Program
  cwd: string
  /** Both are null for a program that a person is using. */
  minutes: number | null
  stallMinutes: number | null
  budget: RunnerOrder['budget']
  /** For an agent's own screen, which is ended once this file holds JSON. */
  answerFile?: string
  /** A person's own shell, of which no log is kept, and whose daemons may stay. */
  isPersonal?: boolean
}

export interface HostCalls {
  start(order: Order): null
  /** Null if the host does not hold that program. */
  wait(input: { folder: string }): Promise<Ending | null>
  /** One work's program, or all of them. Resolves once no process of theirs is left. */
  stop(input: { work?: string }): Promise<null>
  list(input: object): Worker[]
  print(input: { work: string; data: string }): null
  type(input: { work: string; data: string }): null
  resize(input: { work: string; columns: number; rows: number }): null
  read(input: { work: string; cursor: string | null; lacksScrollback: boolean }): Promise<TerminalPiece>
}
