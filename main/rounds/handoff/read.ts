// Reads a handoff that someone else wrote. No syntax is fixed for one, so both labels and headings are taken.
import { lstatSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { UsageError } from '../../../contract/errors'
import { LIMITS } from '../../../contract/limits'
import { ACTIVE_HANDOFF } from '../../changes/handoff-paths'
import { fenceAfter } from '../../store/fences'
import { unlessGone } from '../../store/gone'
import type { Inherited } from '../../store/inherited'

const NAME = '(goal|established|current[ _]state|acceptance|next|tried)'
/** What may follow a name, as in "Next step (optional)**". */
const TAIL = String.raw`(?: (?:facts|action|step|slice|criteria|commands?|so far))?(?: \([^)]{0,80}\))?[*_]{0,2}`
// The groups of both are the name, and whatever follows its colon on the same line.
const HEADING = new RegExp(String.raw`^#{1,6} +[*_]{0,2}${NAME}${TAIL}(?: ?:[*_]{0,2}(.*)| #+|)$`, 'i')
const LABEL = new RegExp(String.raw`^(?:[-*] )?[*_]{0,2}${NAME}${TAIL}(?: ?:[*_]{0,2}(.*)|)$`, 'i')

interface Section {
  name: string
  line: number
  /** Of its heading. A label is ended by any heading. */
  depth: number
  lines: string[]
}

function sectionsOf(text: string, isAnyCase: boolean): Section[] {
  const sections: Section[] = []
  let open: Section | null = null
  let fence: string | null = null
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const words = line.replace(/[^\S\n]+/g, ' ').trim()
    fence = fenceAfter(line, fence)
    const depth = fence ? 0 : (/^#{1,6}(?= )/.exec(words)?.[0].length ?? 0)
    const [, name, rest = ''] = (fence ? null : (depth ? HEADING : LABEL).exec(words)) ?? []
    if (name && (depth || isAnyCase || name === name.toUpperCase())) {
      const first = rest && line.slice(line.indexOf(':') + 1).replace(/^[*_]{1,2}(?=\s)/, '')
      open = { name: name.toLowerCase().replace('_', ' '), line: index + 1, depth: depth || 6, lines: [first] }
      sections.push(open)
    } else if (depth && open && depth <= open.depth) open = null
    else open?.lines.push(line.trimEnd())
  }
  return sections.filter(({ lines }) => lines.join('').trim() !== '')
}

const damaged = (cause: string): UsageError =>
  new UsageError(`${ACTIVE_HANDOFF} ${cause}, so nothing was started. Repair it or move it away, then try again.`)

export function parseHandoff(text: string): Inherited {
  if (text.includes('\0')) throw damaged('is not UTF-8 text')
  if (/^(?:<{7}|>{7})(?: |\r?$)/m.test(text)) throw damaged('has the markers of a merge conflict')
  // Where labels are in capitals, a sentence that begins with "Next:" is only a sentence.
  const inCapitals = sectionsOf(text, false)
  const sections = inCapitals.some(({ name }) => name === 'goal') ? inCapitals : sectionsOf(text, true)
  const named = (wanted: string): Section[] => sections.filter(({ name }) => name === wanted)
  for (const name of ['GOAL', 'NEXT']) {
    const found = named(name.toLowerCase()).map(({ line }) => line)
    if (found.length === 0) throw damaged(`has no ${name}`)
    if (found.length > 1) throw damaged(`has more than one ${name}, on lines ${found.slice(0, 2).join(' and ')}`)
  }
  const textOf = (name: string): string =>
    named(name)
      .map(({ lines }) => lines.join('\n').trim())
      .join('\n')
      .replace(/\n{2,}/g, '\n')
  return {
    ...{ goal: textOf('goal'), next: textOf('next'), acceptance: textOf('acceptance'), tried: textOf('tried') },
    ...{ established: textOf('established'), state: textOf('current state'), isBrought: false },
  }
}

/** Null when the checkout has none. */
export function readHandoff(root: string): Inherited | null {
  const path = join(root, ACTIVE_HANDOFF)
  const stats = lstatSync(path, { throwIfNoEntry: false })
  if (!stats) return null
  if (!stats.isFile()) throw damaged(stats.isSymbolicLink() ? 'is a link' : 'is not a regular file')
  if (stats.size > LIMITS.handoffBytes) throw damaged(`is over the limit of ${LIMITS.handoffBytes / 1024} KB`)
  const bytes = unlessGone(() => readFileSync(path))
  return bytes ? parseHandoff(new TextDecoder().decode(bytes)) : null
}
