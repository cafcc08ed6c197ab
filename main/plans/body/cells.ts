// What the cells of a step mean.
import { piecesOf, withoutBackticks } from './spans'
import { textIn, wordIn } from './table'

export const STEP_CELLS = {
  number: 0,
  id: 1,
  task: 2,
  files: 3,
  depends: 4,
  effect: 5,
  status: 6,
  doneWhen: 7,
} as const

const saysNone = (word: string): boolean => /^(\\?-|[–—]|none|)$/.test(word)

export function numberIn(raw: string): number | null {
  const word = wordIn(raw)
  return /^\d{1,9}$/.test(word) && Number(word) > 0 ? Number(word) : null
}

// A comma inside braces belongs to a pattern, as in `src/{a,b}.ts`.
const ENTRY = /(?:\{[^{}]*\}|[^,])+/g

/** Beside a path in backticks, other words are a remark, as in "`a.ts` (new)". */
export function filesIn(raw: string): string[] {
  if (saysNone(wordIn(raw).trim()) && !raw.includes('*')) return []
  const entries: { code: string[]; bare: string }[] = [{ code: [], bare: '' }]
  for (const { text, isCode } of piecesOf(textIn(raw))) {
    if (isCode) entries.at(-1)?.code.push(...withoutBackticks(text).split(', '))
    const parts = isCode ? [] : (` ${text.replace(/<br ?\/?>/gi, ',')} `.match(ENTRY) ?? [])
    parts.forEach((part, index) => {
      const last = entries.at(-1)
      if (index === 0 && last) last.bare += part
      else entries.push({ code: [], bare: part })
    })
  }
  // Prettier puts a backslash before these marks.
  const paths = entries.flatMap(({ code, bare }) => (code.length > 0 ? code : [bare.replace(/\\(?=[*_[\]])/g, '')]))
  return paths.map((path) => path.trim()).filter(Boolean)
}

/** Each entry is a step's number or its id. */
export function dependsIn(raw: string): string[] {
  const plain = raw.replace(/[`*]/g, '').trim().toLowerCase()
  if (saysNone(plain)) return []
  const entries = plain.split(/[\s,]+/).filter(Boolean)
  return entries.map((entry) => entry.replace(/^(#|step:)/, ''))
}

/** Gives the number of the step that an entry of Depends names. */
export function stepFinder(steps: { number: number; id: string }[]): (entry: string) => number | undefined {
  const byId = new Map(steps.map(({ id, number }) => [id.toLowerCase(), number]))
  const numbers = new Set(steps.map(({ number }) => number))
  return (entry) => (/^\d+$/.test(entry) && numbers.has(Number(entry)) ? Number(entry) : byId.get(entry))
}

/** It starts from the root, a home folder, a drive or an address. */
const ROOTED = /^([/\\]|~[^/\\]*[/\\]|~$|[a-z]:|[a-z]+:\/\/)/i

export function leavesRepository(path: string): boolean {
  if (ROOTED.test(path)) return true
  let depth = 0
  for (const part of path.split(/[/\\]/)) {
    if (part === '..') depth--
    else if (part !== '.' && part !== '') depth++
    if (depth < 0) return true
  }
  return false
}
