import { homedir } from 'node:os'
import { join } from 'node:path'
import type { ChangeBench } from '../workers/workbench'
import { withoutLeaks } from './leaks'
import { keysAmong, secretsInEnvironment, secretsInFiles, withoutSecrets } from './secrets'

/** Words that may quote a command's output lose every known value. Prose loses only what can be no word of its own. */
export type Words = 'quoting' | 'prose'

/** What must not reach GitHub from the machine that runs a change. */
export interface Privacy {
  secrets: string[]
  /** False where the copied files could not all be read, and so may hold others. */
  isComplete: boolean
  /** Each with what is written in its place. */
  folders: [folder: string, shown: string][]
}

export function privacyOf({ repository, worktree, record, work }: ChangeBench, words: Words = 'quoting'): Privacy {
  const { root, env, places } = repository
  // A command may have changed or removed the worktree's copy after it printed it.
  const inFiles = secretsInFiles(record.data.copied.flatMap((path) => [join(root, path), join(worktree.path, path)]))
  const folders: Privacy['folders'] = [
    [worktree.path, '.'],
    [places.jobs(work), '…'],
    [root, '…'],
    [env.HOME ?? homedir(), '~'],
  ]
  return {
    secrets: words === 'prose' ? keysAmong(inFiles ?? [], env) : [...(inFiles ?? []), ...secretsInEnvironment(env)],
    isComplete: inFiles !== null,
    folders: folders.filter(([folder]) => folder.length > 1),
  }
}

export const withoutPrivate = (text: string, { secrets, folders }: Privacy): string =>
  folders.reduce((rest, [folder, shown]) => rest.replaceAll(folder, shown), withoutSecrets(text, secrets))

/** For whatever a model wrote, on its way to GitHub. It reads no file until it is first used. */
export function hiderOf(run: ChangeBench, words: Words = 'quoting'): (text: string) => string {
  let privacy: Privacy | undefined
  return (text) => withoutLeaks(withoutPrivate(text, (privacy ??= privacyOf(run, words))))
}

/** In a commit's message, such a tag keeps the repository's workflows from running. */
export const withoutSkipTags = (text: string): string =>
  text.replace(/\[((?:skip|no) (?:ci|actions)|(?:ci|actions) skip)\]/gi, '($1)')
