import type { KeptReview } from '../../contract/kept-review'
import type { Review } from '../../contract/review'
import { placeOf } from '../../contract/review-words'
import { oneLine } from '../../contract/words'

export interface Fault {
  /** The same for the same fault in a later review. */
  key: string
  kind: 'finding' | 'acceptance' | 'verify'
  text: string
}

const FAULT_CHARS = 200

/** Everything that fails a review. The verdict is `pass` exactly when there is nothing. */
export function faultsOf({
  findings,
  acceptance,
  verify,
}: Pick<Review, 'findings' | 'acceptance' | 'verify'>): Fault[] {
  const fault = (kind: Fault['kind'], id: string, text: string): Fault => ({
    kind,
    key: `${kind}:${id}`,
    text: oneLine(text, FAULT_CHARS),
  })
  return [
    ...findings
      .filter((f) => f.severity === 'must-fix')
      .map((f) => fault('finding', f.id, `${placeOf(f)}: ${f.issue}`)),
    ...acceptance.filter(({ met }) => !met).map(({ id, text }) => fault('acceptance', id, `${id} is not met: ${text}`)),
    ...verify.filter(({ passed }) => !passed).map(({ command }) => fault('verify', command, `${command} failed`)),
  ]
}

export const passOrFail = (facts: Pick<Review, 'findings' | 'acceptance' | 'verify'>): Review['verdict'] =>
  faultsOf(facts).length > 0 ? 'fail' : 'pass'

/** `findings` are the verified ones. A must-fix that could be neither proven nor refuted waits for a person. */
export function verdictOf(
  facts: Pick<Review, 'findings' | 'acceptance' | 'verify' | 'openQuestions'>,
): NonNullable<KeptReview['verdict']> {
  if (faultsOf(facts).length > 0) return 'fail'
  return facts.openQuestions?.some(({ severity }) => severity === 'must-fix') ? 'unsettled' : 'pass'
}
