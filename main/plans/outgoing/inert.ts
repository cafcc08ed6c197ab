// Text from a command, a model or a person, made fit to stand in a plan or a record on GitHub.
import { oneLine } from '../../../contract/words'
import { JOINER, withoutReferences } from '../../github/markdown'
import { plainLines } from '../../privacy/plain-lines'
import { ABSOLUTE_PATH, EM_DASH } from '../body/banned'
import { withoutLeaks } from '../../privacy/leaks'

/** The start of a line that Markdown reads as a block, or that a plan's reader takes for a field or a verdict. */
const OPENS_BLOCK = /^(?:[#>|~*+=_<[:$-]|```|\d{1,9}[.)](?!\S)|`*(?:mode|blocked|plan-review|code-review)[`*]*:)/i

/** Each gets a joiner after it: a tag, an entity, a link, or a step's name. */
const JOINS = /<(?=[!?/a-z])|&(?=#|\w{1,32};)|\](?=[([])/gi
const STEP_JOINS = /\bstep(?=:[a-z]|\s+\d)/g

function inertOne(line: string): string {
  const words = line.trim()
  const indent = line.slice(0, line.indexOf(words))
  return indent + (OPENS_BLOCK.test(words) ? JOINER : '') + words.replace(ABSOLUTE_PATH, `${JOINER}$&`)
}

/**
 * The text trips no check, opens no heading, fence, table or comment, and mentions and closes nothing. Keys of well-known
 * shapes and the start of a machine's paths are left out. It keeps its lines, and a second pass changes nothing.
 */
export function inert(text: string): string {
  const plain = plainLines(text)
  return withoutReferences(withoutLeaks(plain.replaceAll(JOINER, '')).replaceAll(EM_DASH, '-'))
    .replace(JOINS, `$&${JOINER}`)
    .replace(STEP_JOINS, `$&${JOINER}`)
    .split('\n')
    .map(inertOne)
    .join('\n')
}

/** Secrets go before the text is cut, since half of one would not be recognised. */
export const inertLine = (text: string, mostChars?: number): string => oneLine(inert(oneLine(inert(text))), mostChars)
