import { LIMITS } from '../../../contract/limits'
import { NOT_FROZEN } from '../../changes/frozen'
import { readBlobs } from '../../git/blobs'
import { type Git, GitOutputTooLarge } from '../../git/git'

/** The text files of a commit that hold any of these strings, read with two git processes however many there are. */
export async function textsHolding(
  git: Git,
  commit: string,
  { strings, pathspecs }: { strings: string[]; pathspecs: string[] },
  signal?: AbortSignal,
): Promise<Map<string, string>> {
  const search = ['grep', '-l', '-z', '-I', '-F', '-f', '-', commit, '--']
  const listing = await git.text([...search, ...pathspecs, NOT_FROZEN], {
    input: `${strings.join('\n')}\n`,
    expect: [1],
    signal,
  })
  const objects = listing.split('\0').filter((entry) => entry !== '' && !/[\r\n]/.test(entry))
  if (objects.length === 0) return new Map()
  const texts = await readBlobs(git, objects, { mostBytes: LIMITS.tracedBytes, signal }).catch((error: unknown) => {
    const tooLarge =
      `The scripts in ${git.folder} are over the limit of ${LIMITS.tracedBytes / 2 ** 20} MB for tracing exports. ` +
      'Review the two repositories apart.'
    throw error instanceof GitOutputTooLarge ? new Error(tooLarge) : error
  })
  return new Map(objects.map((object, index) => [object.slice(commit.length + 1), texts[index] ?? '']))
}
