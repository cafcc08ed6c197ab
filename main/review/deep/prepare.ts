// S0: all that can be known of the pins without a model, or a checkout.
import type { KeptReview } from '../../../contract/kept-review'
import type { Repository } from '../../git/repository'
import { takeInventory } from '../inventory'
import { sweep } from '../rules/sweep'
import { filesOfCommit } from './commit-files'
import type { Material } from './material'
import { notesOnUnread } from './notes'

export async function gatherMaterial(
  repository: Repository,
  { pins: [pin, ...linked], rules }: Pick<KeptReview, 'pins' | 'rules'>,
  signal: AbortSignal,
): Promise<Material> {
  const { git } = repository
  const [files, head, base] = await Promise.all([
    takeInventory(git, pin.base, pin.head),
    filesOfCommit(git, pin.head, signal),
    filesOfCommit(git, pin.base, signal),
  ])
  let material: Omit<Material, 'hits'> = {
    files,
    symbols: [],
    notes: [],
    has: (path) => head.has(path),
    read: (side, path) => (side === 'new' ? head : base).read(path),
  }
  for (const each of linked) {
    // It brings a parser, which no other review needs.
    const { withLinked } = await import('../linked/material')
    material = await withLinked(material, repository, { reviewed: pin, pin: each }, signal)
  }
  const swept = await sweep(rules, material.files, signal)
  return { ...material, hits: swept.hits, notes: [...material.notes, ...swept.notes, ...notesOnUnread(material.files)] }
}
