import { LIMITS } from '../../contract/limits'
import { type Git, GitOutputTooLarge } from '../git/git'
import { MODES, type TreeChange, treeChanges } from '../git/trees'
import type { Overlap } from '../store/overlaps'
import { carry, type Hunk, hunksIn, touch } from './lines'

/** One change's files as they stand. */
export interface Draft {
  name: string
  base: string
  tree: string
  /** False for the records, and whatever else is not the change's own code. */
  counts: (change: TreeChange) => boolean
  /** For each change that it is stacked on, however far down, the commit of that change which it holds. */
  holds: Map<string, string>
}

const DIFF = ['diff', '--unified=0', '--inter-hunk-context=0', '--no-color', '--no-ext-diff', '--no-textconv']

/** Remembers what the last round asked for, so that a round in which nothing has changed runs no git. */
class Answers<Answer> {
  private earlier = new Map<string, Answer>()
  private current = new Map<string, Answer>()

  nextRound(): void {
    this.earlier = this.current
    this.current = new Map()
  }

  async to(question: string, ask: () => Promise<Answer>): Promise<Answer> {
    const known = [this.current, this.earlier].find((answers) => answers.has(question))
    const answer = known ? (known.get(question) as Answer) : await ask()
    this.current.set(question, answer)
    return answer
  }
}

/** Finds the changes that edit the same lines. Paths are compared first, and only a shared file is diffed. */
export class Comparer {
  private readonly edits = new Answers<Map<string, TreeChange>>()
  private readonly hunks = new Answers<Hunk[] | null>()

  constructor(private readonly git: Git) {}

  async overlaps(drafts: Draft[]): Promise<Overlap[]> {
    this.edits.nextRound()
    this.hunks.nextRound()
    const editors = new Map<string, Draft[]>()
    const found = new Map<string, Overlap>()
    for (const draft of drafts) {
      for (const path of (await this.editsOf(draft, draft.base)).keys()) {
        const others = editors.get(path) ?? []
        for (const other of others) {
          if (!(await this.collide(other, draft, path))) continue
          const key = `${other.name}/${draft.name}`
          const overlap = found.get(key) ?? { changes: [other.name, draft.name], files: [] }
          overlap.files.push(path)
          found.set(key, overlap)
        }
        editors.set(path, [...others, draft])
      }
    }
    return [...found.values()]
  }

  private async collide(one: Draft, other: Draft, path: string): Promise<boolean> {
    // What a stacked change already holds of the one below it is shared work.
    const ours = (await this.editsOf(one, other.holds.get(one.name) ?? one.base)).get(path)
    const theirs = (await this.editsOf(other, one.holds.get(other.name) ?? other.base)).get(path)
    if (!ours || !theirs) return false
    if (isWholeFile(ours) || isWholeFile(theirs)) return true
    const ourHunks = await this.hunksBetween(ours.baseBlob, ours.blob)
    const theirHunks = await this.hunksBetween(theirs.baseBlob, theirs.blob)
    const betweenBases = await this.hunksBetween(ours.baseBlob, theirs.baseBlob)
    if (!ourHunks || !theirHunks || !betweenBases) return true
    const [ourSpans, theirSpans] = [ourHunks.map(({ before }) => before), theirHunks.map(({ before }) => before)]
    return touch(carry(ourSpans, betweenBases), theirSpans)
  }

  private editsOf({ name, tree, counts }: Draft, from: string): Promise<Map<string, TreeChange>> {
    return this.edits.to(`${name} ${from} ${tree}`, async () => {
      const changes = (await treeChanges(this.git, from, tree)).filter(counts)
      return new Map(changes.map((change) => [change.path, change]))
    })
  }

  /** Null for a file that cannot be compared by line: a binary one, or one whose diff is over the limit. */
  private hunksBetween(from: string, to: string): Promise<Hunk[] | null> {
    return this.hunks.to(`${from} ${to}`, async () => {
      if (from === to) return []
      try {
        const hunks = hunksIn(await this.git.text([...DIFF, from, to, '--'], { mostBytes: LIMITS.diffBytes }))
        return hunks.length > 0 ? hunks : null
      } catch (error) {
        if (error instanceof GitOutputTooLarge) return null
        throw error
      }
    })
  }
}

const isWholeFile = ({ added, mode }: TreeChange): boolean =>
  added || mode === MODES.deleted || mode === MODES.submodule
