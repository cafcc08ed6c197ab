import { randomUUID } from 'node:crypto'
import { mkdtempSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { stringify } from 'yaml'
import { call } from '../../contract/transport'
import { AFTER, BEFORE, BRANCH, PULL } from '../demo/branch-story'
import { startStandIn } from '../demo/stand-in'
import { PROJECT, SENTENCE, TEST_FILE } from '../demo/story'
import { Git } from '../git/git'
import { Repository } from '../git/repository'
import { SETTINGS_FILE } from '../settings/settings'
import { makeFolder, writeText } from '../store/files'
import { builtProgram, slipwayHome } from '../store/places'
import { withoutGitHubToken } from '../system/environment'
import { Session } from './session'

export const DEMO_CHANGE = { sentence: SENTENCE }

export interface Demo {
  session: Session
  close: () => Promise<void>
}

const NAMES = { owner: 'scripted-demo', repo: 'uploader' }

/** A small real repository, a scripted agent and a stand-in for GitHub, behind the real engine. */
export async function openDemo(inherited: NodeJS.ProcessEnv): Promise<Demo> {
  const demos = join(slipwayHome(inherited), 'demos')
  makeFolder(demos)
  const folder = mkdtempSync(join(demos, 'demo-'))
  const token = randomUUID()
  const standIn = await startStandIn({ ...NAMES, token, bare: join(folder, `${NAMES.repo}.git`) })

  const gitConfig = join(folder, 'gitconfig')
  writeText(gitConfig, '[user]\n\tname = Slipway demo\n\temail = demo@localhost\n')
  const env = {
    ...withoutGitHubToken(inherited),
    SLIPWAY_HOME: join(folder, 'data'),
    GH_TOKEN: token,
    GITHUB_API_URL: standIn.url,
    // The user's own hooks and signing keys have no part in the demo.
    GIT_CONFIG_GLOBAL: gitConfig,
    GIT_CONFIG_NOSYSTEM: '1',
    // The stand-in reads the remote's refs as files.
    GIT_DEFAULT_REF_FORMAT: 'files',
    PATH: [lendNode(join(folder, 'bin')), inherited.PATH].join(delimiter),
    DEMO_NODE: process.execPath,
  }

  const root = join(folder, NAMES.repo)
  await makeRepository(root, `${standIn.url}/${NAMES.owner}/${NAMES.repo}.git`, env)
  standIn.repository.openPull({ ...PULL, head: BRANCH, base: 'main' }, PULL.number)
  const session = new Session(await Repository.open(root, env), true)
  const { trust } = await call(session, 'repository.get', {})
  if (trust) await call(session, 'repository.trust', { digest: trust.digest })
  return { session, close: () => standIn.close() }
}

/** A newcomer may have no Node, so the demo's `node` is whatever runs Slipway, Electron included. */
function lendNode(folder: string): string {
  writeText(join(folder, 'node'), '#!/bin/sh\nELECTRON_RUN_AS_NODE=1 exec "$DEMO_NODE" "$@"\n', 0o755)
  writeText(join(folder, 'node.cmd'), '@set ELECTRON_RUN_AS_NODE=1\r\n@"%DEMO_NODE%" %*\r\n')
  return folder
}

async function makeRepository(root: string, remoteUrl: string, env: NodeJS.ProcessEnv): Promise<void> {
  const settings = {
    agent: { workers: 'scripted-agent' },
    providers: { 'scripted-agent': { headless_command: `node "${builtProgram('demo-agent')}"` } },
    true_impact_exclude: ['fab/', 'docs/'],
    slipway: { verify: [`node ${TEST_FILE}`], models: { 'scripted-agent': { window: 200_000 } } },
  }
  const write = (files: Record<string, string>): void => {
    for (const [path, text] of Object.entries(files)) writeText(join(root, path), text)
  }
  write({ ...PROJECT, ...BEFORE, [SETTINGS_FILE]: stringify(settings) })

  const git = new Git(root, env)
  const bare = `${root}.git`
  await git.run(['init', '--initial-branch=main'])
  await git.run(['add', '--all', '--verbose'])
  await git.run(['commit', '--message=Add the uploader'])
  await git.run(['switch', '--create', BRANCH])
  write(AFTER)
  await git.run(['add', '--all', '--verbose'])
  await git.run(['commit', `--message=${PULL.title}`])
  await git.run(['switch', 'main'])
  await git.run(['clone', '--bare', root, bare])
  await git.run(['push', bare, `${BRANCH}:refs/pull/${PULL.number}/head`])
  await git.run(['remote', 'add', 'origin', remoteUrl])
  await git.run(['config', `url.${bare}.insteadOf`, remoteUrl])
}
