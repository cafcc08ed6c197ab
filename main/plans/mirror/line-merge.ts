// A three-way merge of lines. Git's takes edits to neighbouring lines for a conflict, and a plan's steps are neighbours.
import { diffArrays } from 'diff'

export interface Clash {
  ours: string[]
  theirs: string[]
}

/** Lines `from` up to `to` of the base give way to `lines`. */
interface Hunk {
  from: number
  to: number
  lines: string[]
}

// The search takes the square of this many steps. Past it the whole text is one hunk, which can only add a conflict.
const MOST_CHANGED_LINES = 2000

function hunksOf(base: string[], side: string[]): Hunk[] {
  const runs = diffArrays(base, side, { maxEditLength: MOST_CHANGED_LINES })
  if (!runs) return [{ from: 0, to: base.length, lines: side }]
  const hunks: Hunk[] = []
  let at = 0
  for (const { added, removed, value } of runs) {
    const from = at
    if (!added) at += value.length
    if (!added && !removed) continue
    // A removal and an addition at one place are one edit.
    const hunk = hunks.at(-1)?.to === from ? hunks.pop() : undefined
    hunks.push({ from: hunk?.from ?? from, to: at, lines: added ? value : (hunk?.lines ?? []) })
  }
  return hunks
}

function applied(base: string[], from: number, to: number, hunks: Hunk[]): string[] {
  const kept = (index: number): string[] => base.slice(hunks[index - 1]?.to ?? from, hunks[index]?.from ?? to)
  return [...hunks.flatMap(({ lines }, index) => [...kept(index), ...lines]), ...kept(hunks.length)]
}

/** The merged lines, with a `Clash` wherever both sides changed the same lines, or added different ones at one place. */
export function mergeLines(base: string[], ours: string[], theirs: string[]): (string | Clash)[] {
  const own = new Set(hunksOf(base, ours))
  const groups: { from: number; to: number; hunks: Hunk[] }[] = []
  for (const hunk of [...own, ...hunksOf(base, theirs)].sort((a, b) => a.from - b.from || a.to - b.to)) {
    const last = groups.at(-1)
    if (last && (hunk.from < last.to || (hunk.from === last.from && hunk.to === last.to))) {
      last.hunks.push(hunk)
      last.to = Math.max(last.to, hunk.to)
    } else groups.push({ from: hunk.from, to: hunk.to, hunks: [hunk] })
  }

  const pieces = groups.flatMap(({ from, to, hunks }, index): (string | Clash)[] => {
    const above = base.slice(groups[index - 1]?.to ?? 0, from)
    const [here, there] = [hunks.filter((hunk) => own.has(hunk)), hunks.filter((hunk) => !own.has(hunk))]
    if (here.length === 0 || there.length === 0) return [...above, ...applied(base, from, to, hunks)]
    const clash = { ours: applied(base, from, to, here), theirs: applied(base, from, to, there) }
    return [...above, ...(clash.ours.join('\n') === clash.theirs.join('\n') ? clash.ours : [clash])]
  })
  return [...pieces, ...base.slice(groups.at(-1)?.to ?? 0)]
}

/** Each place where two texts differ. */
export function differences(ours: string, theirs: string): Clash[] {
  const lines = ours.split('\n')
  return hunksOf(lines, theirs.split('\n')).map((hunk) => ({
    ours: lines.slice(hunk.from, hunk.to),
    theirs: hunk.lines,
  }))
}
