// Tells an agent that cannot be used as it was asked for from one that failed at its work.
import type { AgentFailure } from './agents/agent'
import { SHELL_COULD_NOT_RUN } from './agents/command'
import { JobFailure } from './cut-off'
import type { Ending } from './program'

/** The agent did no work, and asking it again in the same way would do none. */
export class RouteRefused extends JobFailure {}

const REFUSALS = [
  /model.?not.?found/i,
  /\b(unknown|invalid|unsupported|unrecogni[sz]ed|no such|no access to)\b.{0,60}(\bmodel\b|effort)/i,
  /(\bmodels?\b|effort).{0,100}\b(not (exist|found|supported|available)|is (invalid|unknown|unavailable))\b/i,
  /\bnot supported\b.{0,60}\bmodel\b/i,
]

export const isRefusal = ({ kind, message }: AgentFailure, { exitCode }: Pick<Ending, 'exitCode'>): boolean =>
  kind === 'login' ||
  (kind === 'crash' && (SHELL_COULD_NOT_RUN.includes(exitCode) || REFUSALS.some((words) => words.test(message))))
