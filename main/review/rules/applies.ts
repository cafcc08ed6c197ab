import { braceExpand } from 'minimatch'
import { LIMITS } from '../../../contract/limits'
import type { Rule } from '../../../contract/rules'
import { matchesGlob } from '../../system/globs'

/** Braces multiply, and each form is matched against every file. */
export function checkGlob(glob: string, line: number): void {
  if (braceExpand(glob, { braceExpandMax: LIMITS.globForms + 1 }).length > LIMITS.globForms)
    throw new Error(`The braces of the glob on line ${line} are over the limit of ${LIMITS.globForms} forms. Use "*".`)
}

/** A glob that begins with `!` leaves files out. The path may be a linked repository's, as `repo:path`. */
export function appliesTo({ globs }: Pick<Rule, 'globs'>, path: string): boolean {
  if (globs.length === 0) return true
  const paths = [path, path.replace(/^[^/:]+:/, '')]
  const matches = (glob: string): boolean => paths.some((each) => matchesGlob(glob, each))
  const wanted = globs.filter((glob) => !glob.startsWith('!'))
  if (globs.some((glob) => glob.startsWith('!') && matches(glob.slice(1)))) return false
  return wanted.length === 0 || wanted.some(matches)
}
