import type { Git } from '../git/git'
import type { Settings } from '../settings/settings'

export interface LineCounts {
  added: number
  deleted: number
}

export interface Impact {
  raw: LineCounts
  /** Null where the setting that it needs is not there. */
  excluding: LineCounts | null
  tests: LineCounts | null
  excludes: string[]
}

export async function measureImpact(git: Git, base: string, commit: string, settings: Settings): Promise<Impact> {
  const excludes = settings.true_impact_exclude
  const excluded = excludes.map((path) => `:(exclude)${path}`)
  const tests = settings.test_paths.map((path) => `:(glob)${path}`)
  const measure = async (pathspecs: string[]): Promise<LineCounts> => {
    const rows = (
      await git.text(['diff-tree', '-r', '--find-renames', '--numstat', base, commit, '--', ...pathspecs])
    ).split('\n')
    const column = (index: number): number => rows.reduce((sum, row) => sum + (Number(row.split('\t')[index]) || 0), 0)
    return { added: column(0), deleted: column(1) }
  }
  return {
    raw: await measure([]),
    excluding: excludes.length > 0 ? await measure(['.', ...excluded]) : null,
    tests: tests.length > 0 ? await measure([...tests, ...excluded]) : null,
    excludes,
  }
}
