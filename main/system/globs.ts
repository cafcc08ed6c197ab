import { Minimatch } from 'minimatch'

const compiled = new Map<string, Minimatch>()

/** As in `.gitignore`, a glob with no slash is a name at any depth, and one that names a folder has all that is in it. */
function matcherOf(glob: string): Minimatch {
  const known = compiled.get(glob)
  if (known) return known
  const anchored = /\/./.test(glob) ? glob.replace(/^\.?\//, '') : `**/${glob}`
  const whole = anchored.endsWith('/') ? `${anchored}**` : `${anchored}{,/**}`
  const matcher = new Minimatch(whole, { dot: true, nocomment: true, platform: 'linux' })
  compiled.set(glob, matcher)
  return matcher
}

export const matchesGlob = (glob: string, path: string): boolean => matcherOf(glob).match(path)
