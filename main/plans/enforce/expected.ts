// What code can settle of an Expected cell. Anything that could be read two ways is the reviewer's.
import type { AcceptanceRow } from '../../../contract/review'
import { oneLine } from '../../../contract/words'

const CODE = String.raw`(?:\d{1,3}|zero|non-?zero)`
/** A whole clause such as "exit 0" or "it should exit with code 1 or 2". Its group has the codes. */
const EXIT = new RegExp(
  String.raw`(?:^|[,;.] |(?:^| )and )(?:(?:it|the command) )?(?:(?:should|must|returns?|fails with|ends with) )?` +
    String.raw`exit(?:s|ed)?(?: with)?(?: an?)?(?: exit)?(?: code| status)?(?: is| of| ?[:=])? ` +
    String.raw`(${CODE}(?: or ${CODE})*)(?: exit)?(?: code| status)?(?=$|[,;:.] | (?:and|with|[-—–]) | \()`,
)
const PLAIN_SUCCESS = /^(?:it |(?:all )?(?:the )?tests )?(?:pass(?:es)?|succeeds?|success)$/
const CONDITION = /\b(?:if|unless|when|before|otherwise|or|exit\w*)\b/

interface Demand {
  codes: string[]
  /** The cell asks for nothing else. */
  isAll: boolean
}

function demandIn(expected: string): Demand | null {
  const words = oneLine(expected.toLowerCase().replace(/[`*]/g, '')).replace(/\.$/, '')
  if (PLAIN_SUCCESS.test(words)) return { codes: ['0'], isAll: true }
  const found = EXIT.exec(words)
  if (!found?.[1]) return null
  const rest = words.replace(found[0], ' ').trim()
  const isQuoted = /["“]/.test(words.slice(0, found.index)) && /["”]/.test(words.slice(found.index))
  return isQuoted || CONDITION.test(rest) ? null : { codes: found[1].split(' or '), isAll: rest === '' }
}

const isCode = (word: string, exitCode: number): boolean =>
  word.startsWith('non') ? exitCode !== 0 : exitCode === (word === 'zero' ? 0 : Number(word))

/** `exitCode` is null for a command that was stopped at its time limit, which meets nothing. */
export function outcomeOf(expected: string, exitCode: number | null): AcceptanceRow['outcome'] {
  if (exitCode === null) return 'missed'
  const demand = demandIn(expected)
  if (!demand) return 'open'
  if (!demand.codes.some((word) => isCode(word, exitCode))) return 'missed'
  return demand.isAll ? 'met' : 'open'
}
