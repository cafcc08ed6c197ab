import { MEMORY_FOLDER } from '../../contract/memory-words'
import { MODES, type TreeChange } from '../git/trees'
import { GUARDED_FILES } from './guard'
import { CHANGES_FOLDER } from './names'

/**
 * - `code` ships only as a review saw it.
 * - `change` and `memory` are the records, which may move on after the review.
 * - `scratch` never ships.
 */
export type PathKind = 'code' | 'change' | 'memory' | 'scratch'

export type Classifier = (change: Pick<TreeChange, 'path' | 'mode'>) => PathKind

const SCRATCH = /^\.fab-(status\.yaml|dispatch\/|runtime)|^fab\/changes\/.*\/(\.status\.yaml\.[^/]+|[^/]+\.lock)$/

/** What an atomic write leaves beside its file, if the process is killed before the rename. */
const HALF_WRITTEN = /\.(md|jsonl)\.tmp-\d{10}[\da-f]{6}$/

export function classifierFor(changeName: string, copied: () => string[]): Classifier {
  const ownFolder = `${CHANGES_FOLDER}/${changeName}/`
  return ({ path, mode }) => {
    if (SCRATCH.test(path) || HALF_WRITTEN.test(path)) return 'scratch'
    if (copied().some((root) => path === root || path.startsWith(`${root}/`))) return 'scratch'
    const own = path.startsWith(ownFolder) ? path.slice(ownFolder.length) : null
    if (own && GUARDED_FILES.includes(own) && mode === MODES.executable) return 'change'
    // A script or a link among the records would ship unread, so anything but a plain record counts as code.
    if (mode !== MODES.plain && mode !== MODES.deleted) return 'code'
    if (own) return own.endsWith('.md') || GUARDED_FILES.includes(own) ? 'change' : 'code'
    return path.startsWith(`${MEMORY_FOLDER}/`) && path.endsWith('.md') ? 'memory' : 'code'
  }
}

export { fingerprint } from '../git/trees'
