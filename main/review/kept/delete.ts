import { existsSync, rmSync } from 'node:fs'
import type { Repository } from '../../git/repository'
import { deleteSnapshots } from '../../git/worktree'
import { branchRecordPath } from '../../store/branch-record'
import { reviewFolder } from './store'

/** It reads no record, so a damaged review goes too. The record goes last, so a deletion that fails can be repeated. */
export async function deleteReview(repository: Repository, id: string): Promise<void> {
  const { git, places } = repository
  await repository.inTurn(async () => {
    // A crash left it there.
    if (existsSync(places.worktree(id))) await git.run(['worktree', 'remove', '--force', places.worktree(id)])
    await deleteSnapshots(git, id)
  })
  for (const path of [places.jobs(id), branchRecordPath(places, id), reviewFolder(places, id)])
    rmSync(path, { recursive: true, force: true })
}
