// How Slipway's own folders are known by their paths alone, under whichever home.
const SEPARATOR = String.raw`[\\/]`
const NAME = String.raw`[^\\/]+`
/** The repository's name, and the start of its path's digest. */
const REPOSITORY = String.raw`[\w.-]+-[\da-f]{8}`

const oneOfItsOwn = (kind: string): RegExp =>
  new RegExp(['', 'repositories', REPOSITORY, kind, `${NAME}$`].join(SEPARATOR))

export const REPOSITORY_FOLDER_NAME = new RegExp(`^${REPOSITORY}$`)
export const OWN_WORKTREE = oneOfItsOwn('worktrees')
/** A worktree, or the folder of its jobs. */
export const WORK_FOLDER = oneOfItsOwn('(worktrees|jobs)')
