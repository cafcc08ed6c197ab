import type { TreeChange } from '../git/trees'
import { digestOf } from '../store/files'
import { HISTORY_FILE } from './history'
import { CHANGES_FOLDER } from './names'
import { STATUS_FILE } from './status'

export const MEMORY_FOLDER = 'docs/memory'

/**
 * - `code` ships only as a review saw it.
 * - `change` and `memory` are the records, which may move on after the review.
 * - `scratch` never ships.
 */
export type PathKind = 'code' | 'change' | 'memory' | 'scratch'

export type Classifier = (change: TreeChange) => PathKind

const SCRATCH = /^\.fab-(status\.yaml|dispatch\/|runtime)|^fab\/changes\/.*\/(\.status\.yaml\.[^/]+|[^/]+\.lock)$/
const PLAIN_OR_DELETED = ['100644', '000000']

export function classifierFor(changeName: string, copied: () => string[]): Classifier {
  const ownFolder = `${CHANGES_FOLDER}/${changeName}/`
  return ({ path, mode }) => {
    if (SCRATCH.test(path) || copied().some((root) => path === root || path.startsWith(`${root}/`))) return 'scratch'
    // A script or a link among the records would ship unread, so anything but a plain record counts as code.
    if (!PLAIN_OR_DELETED.includes(mode)) return 'code'
    if (path.startsWith(ownFolder)) {
      const file = path.slice(ownFolder.length)
      return file.endsWith('.md') || file === STATUS_FILE || file === HISTORY_FILE ? 'change' : 'code'
    }
    return path.startsWith(`${MEMORY_FOLDER}/`) && path.endsWith('.md') ? 'memory' : 'code'
  }
}

/** Two sets of changes against one base have the same fingerprint exactly when they give the same files. */
export function fingerprint(changes: TreeChange[]): string {
  return digestOf(changes.map(({ path, mode, blob }) => `${path}\0${mode}\0${blob}`).sort())
}
