import { type CallName, calls, type Handlers } from '../../contract/calls'
import { toFailure, UsageError } from '../../contract/errors'
import type { Reply } from '../../contract/transport'
import { describeIssues } from '../store/yaml-file'

/** Parses a call's input with the contract, runs its handler, and turns whatever happens into a reply. */
export async function dispatch<Names extends CallName>(
  handlers: Handlers<Names>,
  name: string,
  input: unknown,
): Promise<Reply> {
  try {
    if (!Object.hasOwn(handlers, name)) throw new UsageError(`There is no call named "${name}".`)
    const parsed = calls[name as Names].input.safeParse(input)
    if (!parsed.success) {
      // The contract words the mistakes that a person can make as whole sentences, which need no field name.
      const [first] = parsed.error.issues
      throw new UsageError(first?.message.endsWith('.') ? first.message : describeIssues(parsed.error).join('; '))
    }
    const handler = handlers[name as Names] as (input: unknown) => unknown
    return { ok: true, value: await handler(parsed.data) }
  } catch (error) {
    return { ok: false, failure: toFailure(error) }
  }
}
