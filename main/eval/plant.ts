// Builds the app and its dependency. Dates and authors are fixed, so the commits are the same on every machine.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import type { KeptReview, Pin } from '../../contract/kept-review'
import { Git } from '../git/git'
import { Repository } from '../git/repository'
import { addLink } from '../review/linked/links'
import { makeFolder } from '../store/files'
import { Places } from '../store/places'
import { DEPENDENCY, plantedFiles, type Side } from './sources'

const APP = 'moorings'
const BRANCH = 'visitor-season'
const COMMITS: { side: Side; branch: string; seconds: number; subject: string }[] = [
  { side: 'old', branch: 'main', seconds: 1_714_557_600, subject: 'Take bookings for berths' },
  { side: 'new', branch: BRANCH, seconds: 1_715_162_400, subject: 'Prepare for the visitor season' },
]

const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`

/** With `fast-import`, no hook, filter or signing setting of the person's has a say. */
async function build(folder: string, repo: string | null, env: NodeJS.ProcessEnv): Promise<Pin> {
  makeFolder(folder)
  const git = new Git(folder, env)
  await git.run(['init', '--quiet', '--initial-branch=main'], { env: { GIT_DEFAULT_HASH: 'sha1' } })
  const stream = COMMITS.flatMap(({ side, branch, seconds, subject }) => [
    `commit refs/heads/${branch}\ncommitter Moorings <moorings@localhost> ${seconds} +0000\n`,
    data(subject),
    side === 'new' ? 'from refs/heads/main\ndeleteall\n' : '',
    ...[...plantedFiles(repo, side)].map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`),
  ])
  await git.run(['fast-import', '--quiet'], { input: stream.join('') })
  const [base = '', head = ''] = (await git.text(['rev-parse', 'main', BRANCH])).split('\n')
  return { repo, branch: BRANCH, into: 'main', head, base }
}

const appIn = (folder: string): string => join(folder, APP)
const homeIn = (folder: string): string => join(folder, 'work')

/** For a look at its review that starts no git process. */
export const placesOfApp = (folder: string): Places =>
  new Places(appIn(folder), join(appIn(folder), '.git'), { SLIPWAY_HOME: homeIn(folder) })

/** All that Slipway keeps about the app goes in the folder too, so that nothing is left once that is removed. */
export async function openApp(folder: string, env: NodeJS.ProcessEnv): Promise<Repository> {
  return (await Repository.open(appIn(folder), env)).keptIn(homeIn(folder))
}

/** Replaces whatever is in the folder. */
export async function plant(
  folder: string,
  env: NodeJS.ProcessEnv,
): Promise<{ app: Repository; pins: KeptReview['pins'] }> {
  rmSync(folder, { recursive: true, force: true })
  const path = join(folder, DEPENDENCY.name)
  const pins = await Promise.all([build(appIn(folder), null, env), build(path, DEPENDENCY.name, env)])
  const app = await openApp(folder, env)
  await addLink(app, { ...DEPENDENCY, path })
  return { app, pins }
}
