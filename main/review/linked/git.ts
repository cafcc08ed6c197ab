import type { Pin } from '../../../contract/kept-review'
import { shortCommit } from '../../../contract/pull-rules'
import type { Git } from '../../git/git'
import type { Repository } from '../../git/repository'
import { linkNamed, openLink } from './links'

/** Refuses a repository that has lost the pin: a review of the other half alone would look complete. */
export async function linkedGit(repository: Repository, { repo, head }: Pin): Promise<Git> {
  const link = linkNamed(repository, repo ?? '')
  const { git } = await openLink(repository, link)
  if (await git.commitOf(head)) return git.withoutPrograms()
  throw new Error(
    `${link.path} no longer has ${shortCommit(head)}, which this review pinned. Fetch it, or start a new review.`,
  )
}
