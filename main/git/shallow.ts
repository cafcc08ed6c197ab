import { join } from 'node:path'
import { readText } from '../store/files'
import type { Repository } from './repository'

/** The commits whose parents a shallow clone lacks. */
export const shallowEdge = ({ commonDir }: Repository): string[] =>
  readText(join(commonDir, 'shallow'))?.split('\n').filter(Boolean) ?? []
