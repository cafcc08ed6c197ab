import { join } from 'node:path'
import { z } from 'zod'
import { idOf } from '../changes/names'
import { readYaml } from '../store/yaml-file'
import type { ChangeRun } from './change-run'

const Texts = z.array(z.string()).catch([])
const ReviewResult = z.object({
  verdict: z.string().catch(''),
  findings: z.object({ must_fix: Texts, should_fix: Texts }).catch({ must_fix: [], should_fix: [] }),
})

/** What fab-kit's reviewer found, where its worker left that on disk. Git ignores it, so it may be in the checkout. */
export function fabKitFindings({ worktree, repository, work }: ChangeRun): object | undefined {
  for (const root of [worktree.path, repository.root]) {
    const result = readYaml(join(root, '.fab-dispatch', idOf(work), 'review-result.yaml'), ReviewResult)
    if (result?.verdict === 'fail') return { mustFix: result.findings.must_fix, shouldFix: result.findings.should_fix }
  }
  return undefined
}
