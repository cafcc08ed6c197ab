// What `doctor` says about the kind of clone, and about the programs that git will start in it.
import { basename } from 'node:path'
import { bytesOf } from '../store/files'
import { programOf } from '../system/missing-program'
import type { Git } from './git'
import { hookFiles, hooksFolder, settingsIn } from './hooks'
import { UNKNOWN_OPTION } from './process'
import type { Repository } from './repository'
import { shallowEdge } from './shallow'

export interface NeededProgram {
  program: string
  neededBy: string
  /** Without it git fails. Otherwise git goes on, with the files as they are stored. */
  isRequired: boolean
}

const HOOKS_THAT_RUN = ['post-checkout', 'pre-commit', 'prepare-commit-msg', 'commit-msg', 'pre-push']

// `hook list` exits so when an event has none. Git before 2.54 lacks that command, and runs no hook from its settings.
const NONE_LISTED = [1, UNKNOWN_OPTION]

const programIn = (command: string): string | undefined => programOf(command.replace(/^"([^"\s]+)"/, '$1'))

const isOn = async (git: Git, key: string): Promise<boolean> =>
  (await git.lookUp(['config', '--type=bool', '--get', key])) === 'true'

export async function describeClone(repository: Repository): Promise<string[]> {
  const { git } = repository
  const isPartial = await git.lookUp(['config', '--get-regexp', '^(remote\\..*\\.promisor|extensions\\.partialclone)$'])
  return [
    ...(shallowEdge(repository).length > 0 ? ['shallow, and deepened when a review needs it'] : []),
    ...(isPartial ? ['partial, so a new worktree fetches its files'] : []),
    ...((await isOn(git, 'core.sparseCheckout')) ? ["sparse, though a change's worktree has every file"] : []),
  ]
}

async function filterPrograms(git: Git): Promise<NeededProgram[]> {
  const settings = await git.lookUp(['config', '--get-regexp', '^filter\\..*\\.(process|smudge|clean)$'])
  const found = new Map<string, NeededProgram>()
  for (const [, name = '', command = ''] of settings?.matchAll(/^filter\.([\w-]+)\.\w+ (.*)$/gm) ?? []) {
    const program = programIn(command)
    const key = `${name} ${program}`
    if (!program || found.has(key) || !(await git.text(['ls-files', '--', `:(attr:filter=${name})`]))) continue
    found.set(key, { program, neededBy: `the ${name} filter`, isRequired: await isOn(git, `filter.${name}.required`) })
  }
  return [...found.values()]
}

async function hookPrograms(git: Git): Promise<NeededProgram[]> {
  return hookFiles(await hooksFolder(git)).flatMap(({ name, path, mayRun }) => {
    if (!HOOKS_THAT_RUN.includes(name) || !mayRun) return []
    const [, first, second] = /^#! *(\S+)(?: +(?:-S +)?(\S+))?/.exec(bytesOf(path).toString('latin1')) ?? []
    const program = first && basename(first) === 'env' ? second : first
    return program ? [{ program, neededBy: `the ${name} hook`, isRequired: true }] : []
  })
}

/** Git says which of them an event runs. It lists one that is turned off under another name, which has no command. */
async function configuredHookPrograms(git: Git): Promise<NeededProgram[]> {
  const settings = await settingsIn(git, 'hook')
  if (settings.length === 0) return []
  const lists = await Promise.all(
    HOOKS_THAT_RUN.map((event) => git.text(['hook', 'list', '-z', event], { expect: NONE_LISTED })),
  )
  return [...new Set(lists.flatMap((list) => list.split('\0')))].flatMap((name) => {
    const key = `hook.${name}.command\n`
    const program = programIn(settings.findLast((each) => each.startsWith(key))?.slice(key.length) ?? '')
    return program ? [{ program, neededBy: `the configured ${name} hook`, isRequired: true }] : []
  })
}

/** Git's own shell does the looking, since it adds folders to PATH. None of the programs is run. */
export async function missingPrograms(git: Git): Promise<NeededProgram[]> {
  const missing: NeededProgram[] = []
  const kinds = await Promise.all([filterPrograms(git), hookPrograms(git), configuredHookPrograms(git)])
  for (const needed of kinds.flat()) {
    const options = { config: ['alias.slipway-find=!command -v --'], expect: [1, 127] }
    if ((await git.run(['slipway-find', needed.program], options)).exitCode !== 0) missing.push(needed)
  }
  return missing
}
