import type { Impact, LineCounts } from '../../contract/impact'
import type { Git } from '../git/git'
import { changedLinesIn } from '../git/numstat'
import type { Settings } from '../settings/settings'

export async function measureImpact(
  git: Git,
  base: string,
  commit: string,
  settings: Settings,
  leftOut = new Set<string>(),
): Promise<Impact> {
  const excludes = settings.true_impact_exclude
  const excluded = excludes.map((path) => `:(exclude)${path}`)
  const tests = settings.test_paths.map((path) => `:(glob)${path}`)
  const measure = async (pathspecs: string[]): Promise<LineCounts> => {
    const output = await git.text([
      'diff-tree',
      '-r',
      '-z',
      '--find-renames',
      '--numstat',
      base,
      commit,
      '--',
      ...pathspecs,
    ])
    const counts = { added: 0, deleted: 0 }
    for (const { path, added, deleted } of changedLinesIn(output)) {
      if (leftOut.has(path)) continue
      counts.added += added
      counts.deleted += deleted
    }
    return counts
  }
  return {
    raw: await measure([]),
    excluding: excludes.length > 0 ? await measure(['.', ...excluded]) : null,
    tests: tests.length > 0 ? await measure([...tests, ...excluded]) : null,
    excludes,
  }
}
