interface ChangedLines {
  path: string
  added: number
  deleted: number
}

// A rename has an empty path, and then the old and the new one. A binary file has dashes for numbers.
const ENTRY = /([\d-]+)\t([\d-]+)\t(?:\0[^\0]+\0)?([^\0]+)\0/g

/** Reads what `git diff-tree -z --numstat` prints. */
export function* changedLinesIn(output: string): Generator<ChangedLines> {
  for (const [, added, deleted, path = ''] of output.matchAll(ENTRY))
    yield { path, added: Number(added) || 0, deleted: Number(deleted) || 0 }
}
