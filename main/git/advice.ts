import { DISK_TROUBLES } from '../../contract/disk-trouble'

/** How a shell, `env` and git each say that a filter's or a hook's program is not there. */
const NO_PROGRAM = [
  /: ([^\s:]+): (?:command )?not found$/m,
  /\benv: ['‘]?([^\s'’:]+)['’]?: No such file/,
  /cannot (?:run|exec|spawn) '?(.+?)'?: No such file/,
  /git: '(\S+)' is not a git command/,
]

/** Here git does not pass the cause on. */
const UNWRITTEN = /^(error|fatal): (unable to|could not|couldn't) (write|close)\b/im
const LOCKED = /Unable to create '(.+\.lock)': File exists/i
/** Git names no file here. A worktree has a table of its own, beside the shared one. */
const REFTABLE_LOCKED = /cannot lock references$/m
const REFTABLE_LOCK = "reftable/tables.list.lock in the repository's or the worktree's git folder"
const CONFIG_LOCKED = /could not lock config file (.+?)(?:: File exists)?$/m

/** For a failure that is the machine's, and no hook's. Git's locks are never removed, since a live git may hold one. */
export function adviceOnObstacle(output: string): string | null {
  const trouble = DISK_TROUBLES.find(({ gitSays }) => gitSays.test(output))
  if (trouble) return `Git could not write, since ${trouble.cause}. ${trouble.remedy}, then try again.`
  if (UNWRITTEN.test(output))
    return 'Git could not write. See whether the disk is full. Free some space, then try again.'
  const config = CONFIG_LOCKED.exec(output)?.[1]
  const named = config ? `${config}.lock` : LOCKED.exec(output)?.[1]
  const lock = REFTABLE_LOCKED.test(output) ? REFTABLE_LOCK : named
  return lock
    ? `Another git holds ${lock}, or left it behind. If no git is running there, delete that file. Then try again.`
    : null
}

/** What to do about a failure that git reports in passing, among other lines. */
export function adviceOn(output: string): string | null {
  const program = NO_PROGRAM.map((pattern) => pattern.exec(output)?.[1]).find(Boolean)
  if (program && /hooks\/[\w-]+$/.test(program))
    return `The first line of ${program} names a program that is not there. Install it, or correct that line.`
  if (program)
    return `Git needs ${program} here, and it is not on PATH. Put it on your login shell's PATH, or have slipway.setup install it.`
  if (output.includes('promisor remote'))
    return 'This partial clone fetches files as it needs them, and could not. Make "git fetch" work without a prompt.'
  return adviceOnObstacle(output)
}
