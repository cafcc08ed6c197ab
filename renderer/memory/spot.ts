import { createStore } from '../kit/store'
import { go } from '../places/place'

/** What the Memory screen shows. It outlives a look elsewhere. */
export interface Spot {
  /** The change whose worktree is shown, or none for the checkout. */
  change?: string
  /** A file's path, or `HEALTH`. With none, the first file is shown. */
  path?: string
  /** Where in the file to start: at a heading's anchor, or at the words of a search. */
  anchor?: string
  words?: string
  from?: Spot
}

export const HEALTH = 'health'

export const spot = createStore<Spot>({})

export function visit(to: Pick<Spot, 'path' | 'anchor' | 'words'>): void {
  const from = spot.get()
  spot.set({ ...to, change: from.change, from })
}

export function goBack(): void {
  spot.set(spot.get().from ?? spot.get())
}

export function browseMemoryOf(change: string): void {
  spot.set({ change })
  go({ screen: 'memory' })
}
